//! How large a concept is.

use std::ops::Add;

use querent_ontology::Concept;
use serde::{Deserialize, Serialize};

/// The counts that sizes are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Size {
    /// Restrictions on roles.
    pub existentials: usize,
    /// Occurrences of class names, of individuals, and of tests on values.
    pub names: usize,
}

/// What "smallest" means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// The fewest existential restrictions, and then the fewest class names.
    #[default]
    Existentials,
    /// The fewest of both together.
    Total,
}

/// A size as a [`Measure`] sees it. Lower is smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// What is minimised first.
    pub primary: usize,
    /// The class names, if they break a tie, and otherwise 0.
    pub names: usize,
}

impl Size {
    pub(crate) const NAME: Self = Self { existentials: 0, names: 1 };
    pub(crate) const EXISTENTIAL: Self = Self { existentials: 1, names: 0 };

    /// The size of `concept`.
    pub fn of(concept: &Concept) -> Self {
        let sizes = concept.walk().map(|part| match part {
            Concept::Class(_) | Concept::Individual(_) | Concept::Data(..) => Self::NAME,
            _ if part.role().is_some() => Self::EXISTENTIAL,
            _ => Self::default(),
        });
        sizes.fold(Self::default(), Add::add)
    }

    /// Both counts together.
    pub fn total(self) -> usize {
        self.existentials + self.names
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            existentials: self.existentials + other.existentials,
            names: self.names + other.names,
        }
    }
}

impl Measure {
    /// Orders sizes.
    pub fn rank(self, size: Size) -> Rank {
        match self {
            Self::Existentials => Rank { primary: size.existentials, names: size.names },
            Self::Total => Rank { primary: size.total(), names: 0 },
        }
    }
}

/// How many negations, inverses and individuals it has. In a tie a person would write the fewest.
pub fn oddity(concept: &Concept) -> usize {
    let of_part = |part: &Concept| {
        let is_negative = matches!(part, Concept::Not(_) | Concept::Only(..) | Concept::AtMost(..));
        let is_inverse = part.role().is_some_and(|role| role.is_inverse());
        let is_individual = matches!(part, Concept::Individual(_));
        usize::from(is_negative) + usize::from(is_inverse) + usize::from(is_individual)
    };
    concept.walk().map(of_part).sum()
}
