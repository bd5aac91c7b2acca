//! What a user asks to have fitted, on the command line or in a config.

use std::path::PathBuf;
use std::str::FromStr;

use querent_fitting::{Goal, Language, Measure, Method, Schedule, Select};
use serde::Deserialize;

use crate::{Files, Source};

/// A fitting problem.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct FitTask {
    /// The knowledge base, or a folder that holds a whole task.
    pub ontology: Files,
    /// A file that lists the positive examples.
    pub positive: Option<PathBuf>,
    /// A file that lists the negative ones.
    pub negative: Option<PathBuf>,
    /// Which of a folder's learning problems is meant.
    pub task: Option<String>,
    /// Whether to go without the imports that are not among the local files.
    pub skip_missing_imports: bool,
    /// What the concept may be built from.
    pub language: Language,
    /// Symbols that it must not mention. They still take part in reasoning.
    pub exclude: Vec<String>,
    /// Which of the fitting concepts is wanted.
    pub method: Method,
    /// What "smallest" means.
    pub measure: Measure,
    /// The bounds of the rounds.
    pub schedule: Schedule,
    /// How the size is chosen if nothing small fits. By default `Accuracy` in EL, and else `Occam`.
    pub select: Option<Select>,
    /// What a concept that does not fit is judged by.
    pub goal: Goal,
    /// The most symbols.
    pub max_size: Option<usize>,
    /// If nothing fits, whether the concept still has to cover every positive example.
    pub cover_positives: bool,
    /// Where the product method cuts.
    pub depth: Option<usize>,
    /// The share of the examples to keep for testing.
    pub holdout: Option<Share>,
    /// The number of folds for cross-validation.
    pub folds: Option<usize>,
    /// The error for which the report gives the sample size.
    pub epsilon: Option<Share>,
    /// The chance that the guarantee fails.
    pub delta: Option<Share>,
}

/// A number between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Share(f64);

impl FitTask {
    /// Whether it is for the search that knows only EL, and only accuracy.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(
            self,
            Self {
                language: Language::EL,
                select: None | Some(Select::Training),
                goal: Goal::Accuracy,
                max_size: None,
                ..
            }
        )
    }

    pub(crate) fn beside(mut self, source: &Source) -> Self {
        let paths = self.ontology.0.iter_mut().chain(&mut self.positive).chain(&mut self.negative);
        paths.for_each(|path| *path = source.beside(path));
        self
    }
}

impl Share {
    /// The default error.
    pub const EPSILON: Self = Self(0.1);
    /// The default chance that a guarantee fails.
    pub const DELTA: Self = Self(0.05);

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Share {
    type Error = &'static str;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        (1e-9..1.0)
            .contains(&share)
            .then_some(Self(share))
            .ok_or("expected a number from 1e-9 to below 1")
    }
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}
