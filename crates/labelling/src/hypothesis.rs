//! A candidate for the class: a conjunction of clauses, each a disjunction of features.

use fixedbitset::FixedBitSet;
use querent_ontology::Concept;

use crate::features::{FeatureId, Features};
use crate::labels::Marks;

/// Sorted.
pub type Clause = Vec<FeatureId>;

/// Its clauses are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hypothesis {
    pub clauses: Vec<Clause>,
}

impl Hypothesis {
    pub fn features(&self) -> impl Iterator<Item = FeatureId> {
        self.clauses.iter().flatten().copied()
    }

    pub fn with(&self, mut clause: Clause) -> Self {
        clause.sort_unstable();
        let mut clauses = self.clauses.clone();
        clauses.push(clause);
        clauses.sort_unstable();
        Self { clauses }
    }

    pub fn without(&self, clause: usize) -> Self {
        let mut clauses = self.clauses.clone();
        clauses.remove(clause);
        Self { clauses }
    }

    /// All that have one feature fewer.
    pub fn shortened(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for (at, clause) in self.clauses.iter().enumerate() {
            let others = self.without(at);
            if clause.len() == 1 {
                all.push(others);
            } else {
                all.extend(clause.iter().map(|&gone| others.with(all_but(clause, gone))));
            }
        }
        all
    }

    /// Which labels' things it holds of.
    pub fn row(&self, marks: &Marks) -> Vec<u64> {
        let word = |at: usize| {
            let clauses = self.clauses.iter().map(|clause| word_of(clause, marks, at));
            clauses.fold(marks.everything[at], |all, clause| all & clause)
        };
        (0..marks.words).map(word).collect()
    }

    /// The things that it holds of.
    pub fn members(&self, features: &Features) -> FixedBitSet {
        let mut members = features.universe.things.clone();
        for clause in &self.clauses {
            let first = &features[clause[0]].extension;
            if clause.len() == 1 {
                members.intersect_with(first);
                continue;
            }
            let mut union = first.clone();
            for &other in &clause[1..] {
                union.union_with(&features[other].extension);
            }
            members.intersect_with(&union);
        }
        members
    }

    /// One that has a feature fewer and the same members, if there is any.
    pub fn simpler(&self, features: &Features) -> Option<Self> {
        let members = self.members(features);
        self.shortened().into_iter().find(|shorter| shorter.members(features) == members)
    }

    pub fn concept(&self, features: &Features) -> Concept {
        let clause = |it: &Clause| Concept::or(it.iter().map(|&id| features[id].concept.clone()));
        Concept::and(self.clauses.iter().map(clause))
    }

    /// It does not depend on the order of the clauses or of their features, so it can be had before a
    /// hypothesis is built: it is the sum of [`clause_key`] over them.
    pub fn key(&self) -> u64 {
        self.clauses.iter().fold(0, |sum, clause| sum.wrapping_add(clause_key(clause)))
    }
}

pub fn clause_key(clause: &[FeatureId]) -> u64 {
    mix(clause.iter().fold(0, |sum, id| sum.wrapping_add(mix(u64::from(id.0) + 1))))
}

/// One word of a clause's row.
pub fn word_of(clause: &[FeatureId], marks: &Marks, at: usize) -> u64 {
    clause.iter().fold(0, |any, &feature| any | marks.of(feature)[at])
}

pub fn all_but(clause: &[FeatureId], gone: FeatureId) -> Clause {
    clause.iter().copied().filter(|&feature| feature != gone).collect()
}

/// Spreads each bit over the whole word.
fn mix(word: u64) -> u64 {
    let wide = u128::from(word ^ 0x9e37_79b9_7f4a_7c15) * 0xd6e8_feb8_6659_fd93;
    let folded = (wide >> 64) as u64 ^ wide as u64;
    folded.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}
