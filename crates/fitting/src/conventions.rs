//! How an ontology's own definitions are written.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_ontology::{Axiom, ClassId, Concept, KnowledgeBase, Role};

/// How often its definitions narrow each genus by each role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conventions(BTreeMap<(ClassId, Role), usize>);

impl Conventions {
    /// Read off the equivalences in `knowledge`.
    pub fn of(knowledge: &KnowledgeBase) -> Self {
        let mut uses = BTreeMap::new();
        for axiom in &knowledge.axioms {
            let Axiom::Equivalent(sides) = axiom else { continue };
            for pattern in sides.iter().flat_map(patterns) {
                *uses.entry(pattern).or_default() += 1;
            }
        }
        Self(uses)
    }

    /// How many definitions have the rarest pairing of a genus and a role in `definition`.
    pub(crate) fn precedents(&self, definition: &Concept) -> usize {
        let uses = |pattern| self.0.get(&pattern).copied().unwrap_or(0);
        patterns(definition).into_iter().map(uses).min().unwrap_or(0)
    }
}

fn patterns(definition: &Concept) -> Vec<(ClassId, Role)> {
    let Concept::And(parts) = definition else { return Vec::new() };
    let genera = parts.iter().filter_map(|part| match part {
        Concept::Class(genus) => Some(*genus),
        _ => None,
    });
    genera.cartesian_product(parts.iter().filter_map(Concept::role)).collect()
}
