//! The edges of one role from the nodes of a context, and the restrictions along them.

use querent_ontology::Role;

use crate::bits::{self, Bits};
use crate::enumeration::Quantifier;
use crate::language::Language;

/// One role's edges from the nodes of a context, to positions in another.
pub struct Step {
    pub role: Role,
    /// The number of the context that they lead to.
    pub onward: usize,
    /// Where each node's edges start in `targets`, and one more entry for the end.
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
    /// The most edges from one node.
    pub degree: u32,
}

impl Step {
    /// Those that can tell its nodes apart.
    pub fn quantifiers(&self, language: Language) -> impl Iterator<Item = Quantifier> + use<> {
        let only = language.has_negation().then_some(Quantifier::ONLY);
        let most = if language.has_counting() { self.degree.min(Language::MOST) } else { 0 };
        let counting = (1..=most)
            .flat_map(|least| [Quantifier::at_least(least), Quantifier::fewer_than(least)]);
        // The first of those is `SOME` again.
        [Quantifier::SOME].into_iter().chain(only).chain(counting.skip(1))
    }

    /// The instances of a restriction, from those of its filler.
    pub fn apply(&self, quantifier: Quantifier, filler: &[u64]) -> Bits {
        bits::of(self.sources(), |at| {
            let inside = self.count(at, filler);
            let outside = self.from(at).len() as u32 - inside;
            let counted = if quantifier.counts_others { outside } else { inside };
            (counted >= quantifier.least) != quantifier.is_negated
        })
    }

    /// How many nodes the context has.
    pub fn sources(&self) -> usize {
        self.starts.len() - 1
    }

    /// The successors of one node.
    #[inline]
    pub fn from(&self, at: usize) -> &[u32] {
        &self.targets[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// How many of those are in `filler`.
    #[inline]
    pub fn count(&self, at: usize, filler: &[u64]) -> u32 {
        self.from(at).iter().map(|&to| u32::from(bits::has(filler, to as usize))).sum()
    }

    /// What it takes to apply a quantifier.
    pub fn cost(&self) -> usize {
        (self.starts.len() + self.targets.len()) / 8 + 2
    }
}
