//! What the user can choose about a fit.

use serde::{Deserialize, Serialize};

use crate::conventions::Conventions;
use crate::language::Language;
use crate::sample::Sample;
use crate::size::Measure;

/// The most symbols in a concept that does not fit, by default.
const READABLE: usize = 15;

/// How to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// What the concept is for.
    pub aim: Aim,
    /// What the concept may be built from. Beyond EL, the sample needs a world.
    pub language: Language,
    /// What a concept that does not fit is judged by.
    pub goal: Goal,
    /// With a world: how its size is chosen.
    pub select: Select,
    /// With a world: the most symbols. By default 15, and more for a concept that fits.
    pub max_size: Option<usize>,
    /// Which of the fitting concepts is wanted.
    pub method: Method,
    /// What "smallest" means.
    pub measure: Measure,
    /// The bounds of the rounds.
    pub schedule: Schedule,
    /// If nothing fits, whether the concept still has to cover every positive example.
    pub covers_positives: bool,
    /// If nothing fits, whether to search on when that has stopped paying.
    pub is_patient: bool,
    /// For the product method: the depth at which to cut. By default only an infinite one is cut.
    pub depth: Option<usize>,
    /// Fixes the random choices of the search for an accurate concept.
    pub seed: u64,
}

/// What a concept is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// To tell the positive examples from the negative ones.
    #[default]
    Separate,
    /// To say what the positive examples are. The others of the sample have no label.
    Describe,
    /// To define the class whose members are the positive examples, in an ontology with these habits.
    Define(Conventions),
}

/// Which of the fitting concepts is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// The smallest, which generalises.
    #[default]
    Bounded,
    /// The most specific: all that the positive examples have in common.
    Product,
}

/// What a concept that does not fit is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// The accuracy; but where one label is rare, the F1 of that label.
    #[default]
    Auto,
    /// The share of examples that it gets right.
    Accuracy,
    /// The harmonic mean of precision and recall.
    F1,
    /// The same for the negative label.
    #[serde(alias = "Negative-f1")]
    NegativeF1,
}

/// How the size of a concept that does not fit is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Select {
    /// As large as the examples can justify.
    #[default]
    Occam,
    /// Whichever is best on the examples.
    #[serde(rename = "Accuracy")]
    Training,
}

/// How the bound on the size grows. The result is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Schedule {
    /// 1, 2, 3, 4, …, as published, with no branch and bound before.
    Linear,
    /// 1, 2, 4, 8, …, and then down from the first fit.
    #[default]
    Doubling,
}

impl Settings {
    /// The most symbols in a concept that does not fit.
    pub(crate) fn largest(&self) -> usize {
        self.max_size.unwrap_or(READABLE)
    }
}

impl Goal {
    /// What it comes to on `sample`, which is never [`Self::Auto`].
    pub fn on(self, sample: &Sample) -> Self {
        match (self, sample.rare_label()) {
            (Self::Auto, Some(true)) => Self::F1,
            (Self::Auto, Some(false)) => Self::NegativeF1,
            (Self::Auto, None) => Self::Accuracy,
            (given, _) => given,
        }
    }
}
