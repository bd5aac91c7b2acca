//! The languages that concepts are fitted in.

use serde::{Deserialize, Serialize};

/// What a concept may be built from. All but EL also have `value`, and tests on data values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// `and` and `some`.
    #[default]
    EL,
    /// EL with `inverse`.
    ELI,
    /// EL with `or`.
    ELU,
    /// ELU with `not` and `only`.
    ALC,
    /// ALC with `inverse`.
    ALCI,
    /// ALC with `min` and `max`.
    ALCQ,
    /// All of these.
    ALCQI,
}

impl Language {
    /// Whether it has `value`, and tests on data.
    pub fn has_values(self) -> bool {
        self != Self::EL
    }

    /// `min` and `max` go up to this.
    pub const MOST: u32 = 255;

    /// The part of it that can tell classes apart. No axiom of EL says how many there are of a
    /// relation, or what leads to a class.
    pub fn among_classes(self) -> Self {
        match self {
            Self::EL | Self::ELI => Self::EL,
            Self::ELU => Self::ELU,
            Self::ALC | Self::ALCI | Self::ALCQ | Self::ALCQI => Self::ALC,
        }
    }

    /// Whether it has `inverse`.
    pub fn has_inverses(self) -> bool {
        matches!(self, Self::ELI | Self::ALCI | Self::ALCQI)
    }

    /// Whether it has `or`.
    pub fn has_unions(self) -> bool {
        !matches!(self, Self::EL | Self::ELI)
    }

    /// Whether it has `not` and `only`, and so reads the data as a closed world.
    pub fn has_negation(self) -> bool {
        !matches!(self, Self::EL | Self::ELI | Self::ELU)
    }

    /// Whether it has `min` and `max`.
    pub fn has_counting(self) -> bool {
        matches!(self, Self::ALCQ | Self::ALCQI)
    }
}
