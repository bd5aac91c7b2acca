//! The hierarchies that a knowledge base states, as far as a query can follow them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{ClassId, PropertyId, RoleId};
use crate::reason::{Inclusion, Roles, reachable};
use crate::value::Test;

/// Among classes, a query has a subquery for each step along a transitive role. It has no more than
/// this many, which stores still plan at once.
pub const MAX_STEPS: usize = 16;

pub struct Hierarchies<'a> {
    knowledge: &'a KnowledgeBase,
    roles: Roles,
    /// Each in both directions.
    transitive: Vec<Role>,
    /// Sorted, and turned around: each leads to a property below.
    subproperties: Vec<Inclusion<PropertyId>>,
    subclasses: FxHashMap<ClassId, Vec<ClassId>>,
    domains: Vec<(Owned, ClassId)>,
}

/// What a domain is of. A range is the domain of the inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owned {
    Role(Role),
    Value(PropertyId),
}

impl Owned {
    /// If `premise` is just having it.
    pub fn of(premise: &Concept) -> Option<Self> {
        match premise {
            Concept::Some(role, filler) if **filler == Concept::Top => Some(Self::Role(*role)),
            Concept::Data(property, Test::Any) => Some(Self::Value(*property)),
            _ => None,
        }
    }
}

impl<'a> Hierarchies<'a> {
    pub fn of(knowledge: &'a KnowledgeBase) -> Self {
        let mut stated = Self {
            knowledge,
            roles: Roles::new(knowledge),
            transitive: Vec::new(),
            subproperties: Vec::new(),
            subclasses: FxHashMap::default(),
            domains: Vec::new(),
        };
        for axiom in &knowledge.axioms {
            if let Some(role) = axiom.transitive_role() {
                stated.transitive.extend([role, !role]);
            }
            if let Axiom::SubProperty(sub, sup) = *axiom {
                stated.subproperties.push(Inclusion { sub: sup, sup: sub });
            }
            for (premise, conclusion) in inclusions(axiom) {
                stated.add(premise, conclusion);
            }
        }
        stated.subproperties.sort_unstable();
        stated
    }

    /// With `role` itself.
    pub fn roles_below(&self, role: Role) -> Vec<Role> {
        let named = self.knowledge.names.all::<RoleId>().map(Role::from);
        named.flat_map(|it| [it, !it]).filter(|&it| self.roles.is_below(it, role)).collect()
    }

    /// The transitive roles below `role` that are below no other of them.
    pub fn transitive_below(&self, role: Role) -> Vec<Role> {
        let mut highest = Vec::new();
        for &next in self.transitive.iter().filter(|&&it| self.roles.is_below(it, role)) {
            if !highest.iter().any(|&it| self.roles.is_below(next, it)) {
                highest.retain(|&it| !self.roles.is_below(it, next));
                highest.push(next);
            }
        }
        highest
    }

    /// Whether it is, or is equivalent to one that is.
    pub fn is_transitive(&self, role: Role) -> bool {
        self.transitive_below(role).iter().any(|&other| self.roles.is_below(role, other))
    }

    /// With `property` itself.
    pub fn properties_below(&self, property: PropertyId) -> Vec<PropertyId> {
        reachable(property, &self.subproperties)
    }

    /// With `classes` themselves.
    pub fn classes_below(&self, classes: impl IntoIterator<Item = ClassId>) -> FxHashSet<ClassId> {
        let mut below = FxHashSet::default();
        let mut pending = classes.into_iter().collect_vec();
        while let Some(class) = pending.pop() {
            if below.insert(class) {
                pending.extend(self.subclasses.get(&class).into_iter().flatten());
            }
        }
        below
    }

    /// All that has a domain among `classes`, or is below something that has.
    pub fn with_domain_in(&self, classes: &FxHashSet<ClassId>) -> Vec<Owned> {
        let direct = self.domains.iter().filter(|(_, class)| classes.contains(class));
        let below = direct.flat_map(|&(owned, _)| match owned {
            Owned::Role(role) => self.roles_below(role).into_iter().map(Owned::Role).collect_vec(),
            Owned::Value(property) => {
                self.properties_below(property).into_iter().map(Owned::Value).collect()
            }
        });
        below.unique().collect()
    }

    /// The most restrictions on `role` that follow each other from a class, through the filler of each.
    /// It stops counting just above [`MAX_STEPS`].
    pub fn longest_walk(&self, role: Role) -> usize {
        let roles = self.roles_below(role);
        let all = self.knowledge.axioms.iter().flat_map(inclusions);
        let restrictions = all.filter_map(|(premise, conclusion)| match (premise, conclusion) {
            (Concept::Class(class), Concept::Some(role, _)) if roles.contains(role) => {
                Some((*class, conclusion))
            }
            _ => None,
        });
        let restrictions = restrictions.collect_vec();

        // By class, as far as is known so far.
        let mut lengths = FxHashMap::default();
        for steps in 1..=MAX_STEPS + 1 {
            let is_long = |concept| walk_from(concept, &roles, &lengths) >= steps;
            let long = restrictions.iter().filter(|(_, restriction)| is_long(restriction));
            let starts = self.classes_below(long.map(|&(class, _)| class));
            if starts.is_empty() {
                return steps - 1;
            }
            lengths.extend(starts.into_iter().map(|class| (class, steps)));
        }
        MAX_STEPS + 1
    }

    fn add(&mut self, premise: &Concept, conclusion: &Concept) {
        let Concept::Class(class) = *conclusion else { return };
        if let Concept::Class(sub) = *premise {
            self.subclasses.entry(class).or_default().push(sub);
        } else if let Some(owned) = Owned::of(premise) {
            self.domains.push((owned, class));
        }
    }
}

/// What `axiom` says of classes, with each union on the left and each intersection on the right taken
/// apart.
pub fn inclusions(axiom: &Axiom) -> Vec<(&Concept, &Concept)> {
    let whole = match axiom {
        Axiom::SubClass(sub, sup) => vec![(sub, sup)],
        Axiom::Equivalent(all) => {
            all.iter().tuple_windows().flat_map(|(one, next)| [(one, next), (next, one)]).collect()
        }
        _ => Vec::new(),
    };
    let apart = whole.into_iter().flat_map(|(sub, sup)| {
        let premises = if let Concept::Or(parts) = sub { parts } else { std::slice::from_ref(sub) };
        premises.iter().cartesian_product(sup.conjuncts())
    });
    apart.collect()
}

fn walk_from(concept: &Concept, roles: &[Role], lengths: &FxHashMap<ClassId, usize>) -> usize {
    let from_conjunct = |conjunct| match conjunct {
        &Concept::Class(class) => lengths.get(&class).copied().unwrap_or(0),
        Concept::Some(role, filler) if roles.contains(role) => {
            1 + walk_from(filler, roles, lengths)
        }
        _ => 0,
    };
    concept.conjuncts().into_iter().map(from_conjunct).max().unwrap_or(0)
}
