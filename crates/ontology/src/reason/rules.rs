//! The axioms in normal form, indexed by the concept that fires each.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::roles::Roles;
use crate::concept::{Concept, Role};
use crate::knowledge::Incomplete;
use crate::names::{ClassId, Entity, IndividualId, PropertyId};
use crate::statement::Statement;
use crate::value::Test;

/// ⊤, ⊥, a class, or a fresh name for an expression on one side of an axiom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConceptId(u32);

pub const TOP: ConceptId = ConceptId(0);
pub const BOTTOM: ConceptId = ConceptId(1);
/// The classes come next, and then the fresh names.
const FIRST_CLASS: u32 = 2;

/// What a fresh name stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// The expression is on the left of an inclusion, and implies the name.
    Negative(Concept),
    /// The expression is on the right, and the name implies it.
    Positive(Concept),
    /// It marks what is in a member of the disjointness axiom with this index.
    Disjointness(usize),
}

/// An axiom about the concept `D` that fires it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// `D ⊑ concept`
    Superclass(ConceptId),
    /// `D ⊑ ∃role.concept`
    Existential(Restriction),
    /// `D ⊑ ∃role.{individual}`
    HasValue(Role, IndividualId),
    /// `D ⊑ ∀role.concept`
    Universal(Restriction),
    /// `∃role.D ⊑ concept`
    Propagation(Restriction),
    /// `D` is a member of the disjointness axiom that has this marker.
    Disjoint(ConceptId),
}

/// The role and the other concept of a [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Restriction {
    pub role: Role,
    pub concept: ConceptId,
}

/// `D ⊓ other ⊑ result`, for the concept `D` that it is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conjunction {
    pub other: ConceptId,
    pub result: ConceptId,
}

/// `∃role.filler ⊑ result`, which is also `filler ⊑ ∀role⁻.result`.
#[derive(Clone, Copy, Debug)]
pub struct NegativeExistential {
    pub role: Role,
    pub filler: ConceptId,
    pub result: ConceptId,
    /// The first axiom that has it, unless it is built in.
    pub source: Option<Statement>,
}

/// A concept, and having a value of `property` that passes `test`. One implies the other.
#[derive(Clone, Debug)]
pub struct DataRule {
    pub concept: ConceptId,
    pub property: PropertyId,
    pub test: Test,
}

#[derive(Debug)]
pub struct Rules {
    pub roles: Roles,
    /// By concept.
    pub fired: Vec<Vec<Rule>>,
    /// By concept, sorted.
    pub conjunctions: Vec<Vec<Conjunction>>,
    /// By role: the concepts of whatever has it. A range is the domain of the inverse.
    pub domains: Vec<Vec<ConceptId>>,
    /// By data property, and with itself.
    pub properties_above: Vec<Vec<PropertyId>>,
    /// By property: where the value implies the concept.
    pub negative_data: FxHashMap<PropertyId, Vec<DataRule>>,
    /// Where the concept calls for the value.
    pub positive_data: Vec<DataRule>,
    /// The concepts that individuals are in, apart from their classes.
    pub asserted: Vec<(IndividualId, ConceptId)>,
    pub disjoint_roles: Vec<[Role; 2]>,
    pub irreflexive: Vec<Role>,
    pub has_nominals: bool,
    pub incomplete: Incomplete,
    /// The statements that `incomplete` counts, each with its kind.
    pub unused: Vec<(&'static str, Statement)>,
    classes: usize,
    /// By fresh name.
    meanings: IndexSet<Meaning, FxBuildHasher>,
}

impl ConceptId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<ClassId> for ConceptId {
    fn from(class: ClassId) -> Self {
        Self(FIRST_CLASS + class.0)
    }
}

impl Rules {
    /// None yet, for so many classes.
    pub fn new(roles: Roles, classes: usize) -> Self {
        let concepts = FIRST_CLASS as usize + classes;
        Self {
            fired: vec![Vec::new(); concepts],
            conjunctions: vec![Vec::new(); concepts],
            domains: vec![Vec::new(); roles.count()],
            roles,
            properties_above: Vec::new(),
            negative_data: FxHashMap::default(),
            positive_data: Vec::new(),
            asserted: Vec::new(),
            disjoint_roles: Vec::new(),
            irreflexive: Vec::new(),
            has_nominals: false,
            incomplete: Incomplete::default(),
            unused: Vec::new(),
            classes,
            meanings: IndexSet::default(),
        }
    }

    /// The name for `meaning`, and whether it is new.
    pub fn name(&mut self, meaning: Meaning) -> (ConceptId, bool) {
        let (index, is_new) = self.meanings.insert_full(meaning);
        if is_new {
            self.fired.push(Vec::new());
            self.conjunctions.push(Vec::new());
        }
        (ConceptId(FIRST_CLASS + (self.classes + index) as u32), is_new)
    }

    pub fn add(&mut self, premise: ConceptId, rule: Rule) {
        self.fired[premise.index()].push(rule);
    }

    /// Counts something that is not fully used.
    pub fn note(&mut self, kind: &'static str, source: Option<Statement>) {
        self.incomplete.note(kind);
        self.unused.extend(source.map(|statement| (kind, statement)));
    }

    /// `one ⊓ other ⊑ result`
    pub fn add_conjunction(&mut self, one: ConceptId, other: ConceptId, result: ConceptId) {
        self.conjunctions[one.index()].push(Conjunction { other, result });
        self.conjunctions[other.index()].push(Conjunction { other: one, result });
    }

    /// `None` for ⊤, ⊥ and the fresh names.
    pub fn class(&self, id: ConceptId) -> Option<ClassId> {
        let class = ClassId(id.0.checked_sub(FIRST_CLASS)?);
        (class.index() < self.classes).then_some(class)
    }

    /// What `id` stands for.
    pub fn concept(&self, id: ConceptId) -> Concept {
        match id {
            TOP => Concept::Top,
            BOTTOM => Concept::Bottom,
            _ if let Some(class) = self.class(id) => Concept::Class(class),
            _ => match &self.meanings[id.index() - FIRST_CLASS as usize - self.classes] {
                Meaning::Negative(concept) | Meaning::Positive(concept) => concept.clone(),
                Meaning::Disjointness(_) => Concept::Top,
            },
        }
    }

    /// The concepts of whatever `role` leads to.
    pub fn ranges(&self, role: Role) -> &[ConceptId] {
        &self.domains[(!role).index()]
    }

    /// The tests that a value of `property` may pass.
    pub fn tests_on(&self, property: PropertyId) -> impl Iterator<Item = &DataRule> {
        let above = self.properties_above[property.index()].iter();
        above.filter_map(|above| self.negative_data.get(above)).flatten()
    }

    /// Whether nothing can clash, and all that holds of an individual follows from what it leads to.
    pub fn looks_only_ahead(&self) -> bool {
        let is_harmless = |rule: &Rule| match *rule {
            Rule::Superclass(concept)
            | Rule::Existential(Restriction { concept, .. })
            | Rule::Propagation(Restriction { concept, .. }) => concept != BOTTOM,
            Rule::HasValue(..) | Rule::Universal(_) | Rule::Disjoint(_) => false,
        };
        let has_range = |role: Role| !role.is_inverse() && !self.ranges(role).is_empty();
        !self.has_nominals
            && !self.roles.has_inverses
            && self.disjoint_roles.is_empty()
            && self.irreflexive.is_empty()
            && self.fired.iter().flatten().all(is_harmless)
            && !self.roles.all().any(has_range)
            && !self.domains.iter().flatten().contains(&BOTTOM)
            && self.conjunctions.iter().flatten().all(|conjunction| conjunction.result != BOTTOM)
            && self.asserted.iter().all(|&(_, concept)| concept != BOTTOM)
    }
}
