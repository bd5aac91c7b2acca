//! The axioms that a query on raw data does not follow, and that bear on its answers.
//!
//! If the query misses a fact, then some step in its derivation is not followed, and the last such step
//! concludes something that the query looks for. So only the axioms with such a conclusion count.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::hierarchies::{Hierarchies, MAX_STEPS, Owned, inclusions};
use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, Incomplete, KnowledgeBase};
use crate::names::{Among, ClassId, PropertyId};
use crate::value::Test;

type Kinds = BTreeSet<&'static str>;

/// What the query looks for.
struct Sought {
    among: Among,
    classes: FxHashSet<ClassId>,
    roles: FxHashSet<Role>,
    properties: FxHashSet<PropertyId>,
}

pub fn of(
    concept: &Concept,
    knowledge: &KnowledgeBase,
    stated: &Hierarchies,
    among: Among,
) -> Incomplete {
    let sought = Sought::new(concept, knowledge, stated, among);
    let mut gaps = Incomplete::default();
    for kind in knowledge.axioms.iter().flat_map(|axiom| sought.missed_of(axiom)) {
        gaps.note(kind);
    }
    for kind in concept.walk().filter_map(|part| beyond_sparql(part, knowledge, stated, among)) {
        gaps.note(kind);
    }
    gaps
}

/// A part of the concept that the query does not render exactly.
fn beyond_sparql(
    part: &Concept,
    knowledge: &KnowledgeBase,
    stated: &Hierarchies,
    among: Among,
) -> Option<&'static str> {
    match part {
        Concept::Individual(it) if knowledge.names.iri(*it).starts_with("_:") => {
            Some("blank individual")
        }
        Concept::Data(property, test) if has_negation(test) => {
            let below = stated.properties_below(*property);
            let mut values = knowledge.values.iter().filter(|(_, own, _)| below.contains(own));
            let is_unclear = values.any(|(.., value)| test.verdict(value).is_none());
            is_unclear.then_some("unknown or ill-typed literal")
        }
        _ if among == Among::Individuals => None,
        _ if part.needs_individuals() => Some("counting, `inverse` or `Self` among classes"),
        _ => {
            let role = part.role()?;
            if stated.is_transitive(role) {
                (stated.longest_walk(role) > MAX_STEPS)
                    .then_some("long or circular transitive path")
            } else {
                (!stated.transitive_below(role).is_empty()).then_some("transitive subproperty")
            }
        }
    }
}

fn has_negation(test: &Test) -> bool {
    match test {
        Test::Not(_) => true,
        Test::And(tests) | Test::Or(tests) => tests.iter().any(has_negation),
        _ => false,
    }
}

impl Sought {
    fn new(
        concept: &Concept,
        knowledge: &KnowledgeBase,
        stated: &Hierarchies,
        among: Among,
    ) -> Self {
        let mut classes = Vec::new();
        let mut roles = FxHashSet::default();
        let mut properties = FxHashSet::default();
        for part in concept.walk() {
            match *part {
                Concept::Class(class) => classes.push(class),
                Concept::Data(property, _) => properties.extend(stated.properties_below(property)),
                _ => roles.extend(part.role().into_iter().flat_map(|it| stated.roles_below(it))),
            }
        }
        let mut sought = Self { among, classes: FxHashSet::default(), roles, properties };

        // A class inherits its links and values, so those that have them are looked for too.
        if among == Among::Classes {
            for (premise, conclusion) in knowledge.axioms.iter().flat_map(inclusions) {
                if let Concept::Class(class) = *premise
                    && sought.includes(conclusion)
                {
                    classes.push(class);
                }
            }
        }
        sought.classes = stated.classes_below(classes);

        if among == Among::Individuals {
            for owned in stated.with_domain_in(&sought.classes) {
                match owned {
                    Owned::Role(role) => sought.roles.insert(role),
                    Owned::Value(property) => sought.properties.insert(property),
                };
            }
        }
        sought
    }

    fn missed_of(&self, axiom: &Axiom) -> Kinds {
        let mut kinds = Kinds::new();
        match axiom {
            Axiom::Same(_) if self.among == Among::Individuals => {
                kinds.insert("SameIndividual");
            }
            Axiom::Reflexive(role) if self.has_either_way(*role) => {
                kinds.insert("ReflexiveObjectProperty");
            }
            Axiom::SubRole(chain, role)
                if chain.len() > 1
                    && axiom.transitive_role().is_none()
                    && self.has_either_way(*role) =>
            {
                kinds.insert("ObjectPropertyChain");
            }
            Axiom::Instance(_, concept) if self.among == Among::Individuals => {
                for conclusion in concept.conjuncts() {
                    self.note_conclusion(conclusion, true, &mut kinds);
                }
            }
            _ => {}
        }
        for (premise, conclusion) in inclusions(axiom) {
            if self.includes(conclusion) {
                kinds.extend(self.missed_premise(premise));
            }
            self.note_conclusion(conclusion, true, &mut kinds);
        }
        kinds
    }

    fn missed_premise(&self, premise: &Concept) -> Option<&'static str> {
        match premise {
            Concept::Class(_) | Concept::Bottom => None,
            _ if Owned::of(premise).is_none() => Some("class definition or general inclusion"),
            _ => (self.among == Among::Classes).then_some("domain or range"),
        }
    }

    /// `is_seen` says whether the query can get to whatever `conclusion` is about.
    fn note_conclusion(&self, conclusion: &Concept, is_seen: bool, kinds: &mut Kinds) {
        let is_sought = is_seen && self.includes(conclusion);
        let is_among_classes = self.among == Among::Classes;
        let fillers = || conclusion.parts().iter().flat_map(Concept::conjuncts);
        kinds.extend(match conclusion {
            Concept::Some(role, filler) if matches!(**filler, Concept::Individual(_)) => {
                self.has_either_way(*role).then_some("ObjectHasValue")
            }
            Concept::Some(role, _) if is_among_classes && !role.is_inverse() => None,
            Concept::Some(..) => is_sought.then_some("ObjectSomeValuesFrom"),
            Concept::AtLeast(..) => is_sought.then_some("ObjectMinCardinality"),
            Concept::HasSelf(_) => is_sought.then_some("ObjectHasSelf"),
            Concept::Only(..) => {
                fillers().any(|filler| self.includes(filler)).then_some("ObjectAllValuesFrom")
            }
            Concept::Data(_, Test::Is(_)) if is_among_classes => None,
            Concept::Data(_, Test::Is(_)) => is_sought.then_some("DataHasValue"),
            Concept::Data(..) => is_sought.then_some("DataSomeValuesFrom"),
            _ => return,
        });
        for filler in fillers() {
            self.note_conclusion(filler, is_sought && is_among_classes, kinds);
        }
    }

    /// Whether `conclusion` gives a class, a link or a value that is looked for.
    fn includes(&self, conclusion: &Concept) -> bool {
        match conclusion {
            Concept::Class(class) => self.classes.contains(class),
            Concept::Data(property, _) => self.properties.contains(property),
            Concept::Some(role, _) | Concept::AtLeast(_, role, _) | Concept::HasSelf(role) => {
                self.roles.contains(role)
            }
            _ => false,
        }
    }

    fn has_either_way(&self, role: Role) -> bool {
        self.roles.contains(&role) || self.roles.contains(&!role)
    }
}
