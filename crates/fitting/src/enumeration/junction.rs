//! The two ways to join concepts.

use querent_ontology::Concept;

use crate::bits::{self, Bits};
use crate::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junction {
    And,
    Or,
}

impl Junction {
    /// Those that `language` has.
    pub fn all(language: Language) -> &'static [Self] {
        if language.has_unions() { &[Self::And, Self::Or] } else { &[Self::And] }
    }

    /// The one at the top of `concept`.
    pub fn of(concept: &Concept) -> Option<Self> {
        match concept {
            Concept::And(_) => Some(Self::And),
            Concept::Or(_) => Some(Self::Or),
            _ => None,
        }
    }

    /// What `concept` is such a join of. That is itself alone, if it is none.
    pub fn operands(self, concept: &Concept) -> &[Concept] {
        if Self::of(concept) == Some(self) {
            concept.parts()
        } else {
            std::slice::from_ref(concept)
        }
    }

    /// The join of `operands`. With none, that is ⊤ or ⊥.
    pub fn concept(self, operands: impl IntoIterator<Item = Concept>) -> Concept {
        match self {
            Self::And => Concept::and(operands),
            Self::Or => Concept::or(operands),
        }
    }

    /// The instances of the join, from those of two operands.
    pub fn apply(self, one: &[u64], other: &[u64]) -> Bits {
        match self {
            Self::And => bits::and(one, other),
            Self::Or => bits::or(one, other),
        }
    }

    /// The same as [`Self::apply`], with no allocation.
    #[inline]
    pub fn apply_into(self, joined: &mut [u64], one: &[u64], other: &[u64]) {
        for ((word, one), other) in joined.iter_mut().zip(one).zip(other) {
            *word = if self == Self::And { one & other } else { one | other };
        }
    }
}
