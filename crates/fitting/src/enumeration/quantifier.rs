//! Restrictions on a role. Each is a count, with a negation before it or after it.

use querent_ontology::{Concept, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantifier {
    /// Whether the successors outside the filler are counted.
    pub counts_others: bool,
    /// The count to reach, which is at least 1.
    pub least: u32,
    /// Whether it holds where the count is not reached.
    pub is_negated: bool,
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

    /// The one at the top of `concept`.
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

    /// Whether a larger filler gives it fewer instances.
    pub fn is_antitone(self) -> bool {
        self.counts_others != self.is_negated
    }

    /// Whether it holds at a node with these `successors`. It asks about no more than it needs.
    #[inline]
    pub fn holds(self, successors: &[u32], mut is_in: impl FnMut(usize) -> bool) -> bool {
        let mut counted = successors.iter().filter(|&&to| is_in(to as usize) != self.counts_others);
        counted.nth(self.least as usize - 1).is_some() != self.is_negated
    }
}
