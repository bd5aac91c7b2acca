//! The axioms in normal form, indexed by the atom that fires each.
//!
//! An *atom* is a class, or stands for an expression on one side of an axiom. On the left, the
//! expression implies its atom. On the right, the atom implies its expression.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::roles::Roles;
use crate::*;

pub type Atom = u32;

pub const TOP: Atom = 0;
pub const BOTTOM: Atom = 1;
const FIRST_CLASS: Atom = 2;

/// What follows once something has an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It has this one too.
    Implies(Atom),
    /// It has such a successor.
    Some(Role, Atom),
    /// It has this successor.
    Value(Role, IndividualId),
    /// Its successors by the role have the atom.
    Only(Role, Atom),
    /// Whatever leads to it by the role has the atom.
    Back(Role, Atom),
    /// It is in one of a group of disjoint classes, which this atom marks.
    Apart(Atom),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Meaning {
    Left(Concept),
    Right(Concept),
    /// The marker of the disjointness axiom with this index.
    Group(usize),
}

#[derive(Debug)]
pub struct Rules {
    pub roles: Roles,
    classes: usize,
    meanings: IndexSet<Meaning, FxBuildHasher>,
    /// By atom.
    pub fired: Vec<Vec<Rule>>,
    /// By atom, sorted: the other conjunct, and the result.
    pub conjunctions: Vec<Vec<(Atom, Atom)>>,
    /// By role: the atoms of whatever has it. A range is the domain of the inverse.
    pub domains: Vec<Vec<Atom>>,
    /// By data property, and with itself.
    pub properties_above: Vec<Vec<PropertyId>>,
    tests: FxHashMap<PropertyId, Vec<(Test, Atom)>>,
    /// The atoms that individuals have, apart from their classes.
    pub asserted: Vec<(IndividualId, Atom)>,
    pub disjoint_roles: Vec<[Role; 2]>,
    pub irreflexive: Vec<Role>,
    pub has_nominals: bool,
    pub incomplete: Incomplete,
    /// The kinds of expression that the current axiom has lost.
    lost: BTreeSet<&'static str>,
    /// `∃role.filler ⊑ result`, which is also `filler ⊑ ∀role⁻.result`.
    pub(super) existentials: Vec<(Role, Atom, Atom)>,
    /// An atom, and a value that it calls for.
    pub(super) data: Vec<(Atom, PropertyId, Test)>,
}

impl Rules {
    pub fn new(knowledge: &KnowledgeBase) -> Self {
        let (roles, classes) = (Roles::new(knowledge), knowledge.names.count::<ClassId>());
        let atoms = FIRST_CLASS as usize + classes;
        let mut rules = Self {
            domains: vec![Vec::new(); roles.all().count()],
            roles,
            classes,
            meanings: IndexSet::default(),
            fired: vec![Vec::new(); atoms],
            conjunctions: vec![Vec::new(); atoms],
            properties_above: Vec::new(),
            tests: FxHashMap::default(),
            asserted: Vec::new(),
            disjoint_roles: Vec::new(),
            irreflexive: Vec::new(),
            has_nominals: false,
            incomplete: knowledge.unread.clone(),
            lost: BTreeSet::new(),
            existentials: Vec::new(),
            data: Vec::new(),
        };
        for (index, axiom) in knowledge.axioms.iter().enumerate() {
            rules.add(index, axiom);
            std::mem::take(&mut rules.lost)
                .into_iter()
                .for_each(|kind| rules.incomplete.note(kind));
        }
        rules.finish(knowledge);
        rules
    }

    pub fn atom(class: ClassId) -> Atom {
        class.0 + FIRST_CLASS
    }

    pub fn class(&self, atom: Atom) -> Option<ClassId> {
        atom.checked_sub(FIRST_CLASS).filter(|&it| (it as usize) < self.classes).map(ClassId)
    }

    pub fn concept(&self, atom: Atom) -> Concept {
        let meaning = (atom as usize).checked_sub(FIRST_CLASS as usize + self.classes);
        match meaning.map(|index| &self.meanings[index]) {
            Some(Meaning::Left(concept) | Meaning::Right(concept)) => concept.clone(),
            _ if atom == BOTTOM => Concept::Bottom,
            _ => self.class(atom).map_or(Concept::Top, Concept::Class),
        }
    }

    /// The tests that a value of `property` may pass, and their atoms.
    pub fn tests_on(&self, property: PropertyId) -> impl Iterator<Item = &(Test, Atom)> {
        self.properties_above[property.index()].iter().filter_map(|it| self.tests.get(it)).flatten()
    }

    fn add(&mut self, index: usize, axiom: &Axiom) {
        match axiom {
            Axiom::SubClass(sub, sup) => self.include(sub, sup),
            Axiom::Equivalent(all) => {
                for other in all.iter().skip(1) {
                    self.include(&all[0], other);
                    self.include(other, &all[0]);
                }
            }
            Axiom::Disjoint(all) => {
                let (marker, _) = self.intern(Meaning::Group(index));
                for member in all {
                    self.left(member).into_iter().for_each(|it| self.fire(it, Rule::Apart(marker)));
                }
            }
            Axiom::Instance(individual, concept) => {
                let atom = self.right_atom(concept);
                self.asserted.push((*individual, atom));
            }
            Axiom::DisjointRoles(all) => {
                for (position, &role) in all.iter().enumerate() {
                    let pairs = all[..position].iter().flat_map(|&it| [[role, it], [!role, !it]]);
                    self.disjoint_roles.extend(pairs);
                }
            }
            Axiom::Irreflexive(role) => self.irreflexive.extend([*role, !*role]),
            _ => {}
        }
    }

    fn include(&mut self, sub: &Concept, sup: &Concept) {
        match sub {
            // Without an atom in between, a domain is as cheap as a range.
            Concept::Some(role, filler) if **filler == Concept::Top => {
                let result = self.right_atom(sup);
                self.existentials.push((*role, TOP, result));
            }
            _ => self.left(sub).into_iter().for_each(|atom| self.right(atom, sup)),
        }
    }

    /// An atom that `concept` implies, unless the concept is beyond us.
    fn left(&mut self, concept: &Concept) -> Option<Atom> {
        let parts = match concept {
            Concept::Top | Concept::Bottom | Concept::Class(_) => {
                return Some(self.right_atom(concept));
            }
            Concept::Or(parts) => parts.iter().filter_map(|part| self.left(part)).collect(),
            Concept::And(parts) if parts.len() > 2 => {
                let (some, others) = parts.split_at(parts.len() / 2);
                let [some, others] =
                    [some, others].map(|half| self.left(&Concept::and(half.to_vec())));
                vec![some?, others?]
            }
            Concept::And(_) | Concept::Some(..) | Concept::Data(..) | Concept::Individual(_) => {
                concept.parts().iter().map(|part| self.left(part)).collect::<Option<Vec<_>>>()?
            }
            other => {
                self.lose(other);
                return None;
            }
        };
        let (atom, is_new) = self.intern(Meaning::Left(concept.clone()));
        match (concept, &parts[..]) {
            (Concept::Data(_, test), _) if !test.is_understood() => self.lose(concept),
            (Concept::Individual(_), _) => self.has_nominals = true,
            _ => {}
        }
        match (concept, &parts[..]) {
            _ if !is_new => {}
            (Concept::And(_), &[one, other]) => {
                self.conjunctions[one as usize].push((other, atom));
                self.conjunctions[other as usize].push((one, atom));
            }
            (Concept::Some(role, _), &[filler]) => self.existentials.push((*role, filler, atom)),
            (Concept::Individual(individual), _) => self.asserted.push((*individual, atom)),
            (Concept::Data(property, test), _) => {
                self.tests.entry(*property).or_default().push((test.clone(), atom));
            }
            (Concept::And(_), []) => self.fire(TOP, Rule::Implies(atom)),
            _ => parts.iter().for_each(|&part| self.fire(part, Rule::Implies(atom))),
        }
        Some(atom)
    }

    /// Makes `atom` imply as much of `concept` as we can use.
    fn right(&mut self, atom: Atom, concept: &Concept) {
        match concept {
            Concept::Top => {}
            Concept::Bottom | Concept::Class(_) => {
                let implied = self.right_atom(concept);
                self.fire(atom, Rule::Implies(implied));
            }
            Concept::And(parts) => parts.iter().for_each(|part| self.right(atom, part)),
            Concept::Not(other) => {
                if let Some(other) = self.left(other) {
                    self.conjunctions[atom as usize].push((other, BOTTOM));
                    self.conjunctions[other as usize].push((atom, BOTTOM));
                }
            }
            Concept::Some(role, filler) => {
                let rule = match **filler {
                    Concept::Individual(individual) => Rule::Value(*role, individual),
                    _ => Rule::Some(*role, self.right_atom(filler)),
                };
                self.has_nominals |= matches!(rule, Rule::Value(..));
                self.fire(atom, rule);
            }
            Concept::Only(role, filler) => {
                let result = self.right_atom(filler);
                self.existentials.push((!*role, atom, result));
            }
            Concept::AtMost(0, role, filler) => {
                self.right(atom, &!Concept::Some(*role, filler.clone()))
            }
            Concept::Data(property, test) => {
                self.data.push((atom, *property, test.clone()));
                if !test.is_understood() {
                    self.lose(concept);
                }
            }
            Concept::AtLeast(_, role, _) | Concept::HasSelf(role) => {
                self.lose(concept);
                let filler = concept.parts().first().cloned().unwrap_or(Concept::Top);
                self.right(atom, &Concept::some(*role, filler));
            }
            other => self.lose(other),
        }
    }

    /// An atom that implies `concept`.
    fn right_atom(&mut self, concept: &Concept) -> Atom {
        match concept {
            Concept::Top => TOP,
            Concept::Bottom => BOTTOM,
            Concept::Class(class) => Self::atom(*class),
            _ => {
                let (atom, is_new) = self.intern(Meaning::Right(concept.clone()));
                if is_new {
                    self.right(atom, concept);
                }
                atom
            }
        }
    }

    fn intern(&mut self, meaning: Meaning) -> (Atom, bool) {
        let (index, is_new) = self.meanings.insert_full(meaning);
        if is_new {
            self.fired.push(Vec::new());
            self.conjunctions.push(Vec::new());
        }
        (FIRST_CLASS + (self.classes + index) as Atom, is_new)
    }

    pub(super) fn fire(&mut self, atom: Atom, rule: Rule) {
        self.fired[atom as usize].push(rule);
    }

    fn lose(&mut self, concept: &Concept) {
        self.lost.insert(match concept {
            Concept::Or(_) => "ObjectUnionOf",
            Concept::Not(_) => "ObjectComplementOf",
            Concept::Only(..) => "ObjectAllValuesFrom",
            Concept::AtLeast(..) => "ObjectMinCardinality",
            Concept::AtMost(..) => "ObjectMaxCardinality",
            Concept::Individual(_) => "ObjectOneOf",
            Concept::HasSelf(_) => "ObjectHasSelf",
            Concept::Opaque(kind) => kind,
            _ => "data restriction",
        });
    }
}
