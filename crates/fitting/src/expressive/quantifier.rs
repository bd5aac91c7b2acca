//! Restrictions on a role. Each is a count, with a negation before it or after it.

use querent_ontology::{Concept, Role};

use super::bits::{self, Bits};
use crate::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantifier {
    /// Whether the successors outside the filler are counted.
    pub counts_others: bool,
    pub least: u32,
    /// Whether it holds where the count is not reached.
    pub is_negated: bool,
}

/// One role's edges from the nodes of a context, to positions in another.
pub struct Step {
    pub role: Role,
    pub onward: usize,
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
    /// The most edges from one node.
    pub degree: u32,
}

impl Quantifier {
    pub const SOME: Self = Self::at_least(1);
    pub const ONLY: Self = Self { counts_others: true, least: 1, is_negated: true };

    pub const fn at_least(least: u32) -> Self {
        Self { counts_others: false, least, is_negated: false }
    }

    pub const fn fewer_than(least: u32) -> Self {
        Self { counts_others: false, least, is_negated: true }
    }

    /// Those that can tell the nodes of `step` apart.
    pub fn all(language: Language, step: &Step) -> impl Iterator<Item = Self> + use<> {
        let counts = 1..=if language.has_counting() { step.degree.min(Language::MOST) } else { 0 };
        let counting =
            counts.flat_map(|least| [Self::at_least(least), Self::fewer_than(least)]).skip(1);
        [Self::SOME]
            .into_iter()
            .chain(language.has_negation().then_some(Self::ONLY))
            .chain(counting)
    }

    pub fn of(concept: &Concept) -> Option<Self> {
        match *concept {
            Concept::Some(..) => Some(Self::SOME),
            Concept::Only(..) => Some(Self::ONLY),
            Concept::AtLeast(least, ..) => Some(Self::at_least(least)),
            Concept::AtMost(most, ..) => Some(Self::fewer_than(most + 1)),
            _ => None,
        }
    }

    pub fn concept(self, role: Role, filler: Concept) -> Concept {
        match self {
            Self::ONLY => Concept::only(role, filler),
            Self { is_negated: true, least, .. } => Concept::AtMost(least - 1, role, filler.into()),
            Self { least, .. } => Concept::at_least(least, role, filler),
        }
    }

    #[inline]
    pub fn holds(self, successors: &[u32], mut is_in: impl FnMut(usize) -> bool) -> bool {
        let mut counted = successors.iter().filter(|&&to| is_in(to as usize) != self.counts_others);
        counted.nth(self.least as usize - 1).is_some() != self.is_negated
    }

    pub fn apply(self, step: &Step, filler: &[u64]) -> Bits {
        let holds = |at| {
            let inside = step.count(at, filler);
            let counted =
                if self.counts_others { step.from(at).len() as u32 - inside } else { inside };
            (counted >= self.least) != self.is_negated
        };
        bits::of(step.sources(), holds)
    }
}

impl Step {
    pub fn sources(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn from(&self, at: usize) -> &[u32] {
        &self.targets[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// The successors in `filler`.
    #[inline]
    pub fn count(&self, at: usize, filler: &[u64]) -> u32 {
        self.from(at).iter().map(|&to| u32::from(bits::has(filler, to as usize))).sum()
    }

    /// What it takes to apply a quantifier.
    pub fn cost(&self) -> usize {
        (self.starts.len() + self.targets.len()) / 8 + 2
    }
}
