//! A whole config, and its RON.

use std::time::Duration;

use querent_acquisition::{FindC, FindScope};
use querent_settings::{FileError, Source, parse, write};
use serde::{Deserialize, Serialize};

use crate::concept::Concept;
use crate::constraints::Constraints;
use crate::error::ConfigError;
use crate::fitting::Fitting;
use crate::inputs::is_default;
use crate::plugin::Plugin;

/// The seed of a run that is given none.
pub const SEED: u64 = 1;

/// What to learn, from whom, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// What to learn.
    pub problem: Problem,
    /// By default `guided`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub learner: Option<String>,
    /// For the constraint learners.
    #[serde(default, skip_serializing_if = "is_default")]
    pub learner_options: LearnerOptions,
    /// What chooses questions. Each learner has a default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub generator: Option<Plugin>,
    /// Who answers. By default a person.
    #[serde(default, skip_serializing_if = "is_default")]
    pub oracle: Option<Plugin>,
    /// With the answers, it fixes the run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The share of answers that may be wrong. By default none are, but for a person's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub error_rate: Option<f64>,
    /// Whether to take well-supported patterns on trust.
    #[serde(default, skip_serializing_if = "is_default")]
    pub presume: Option<bool>,
    /// When to stop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limits: Limits,
}

/// What to learn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Problem {
    Constraints(Constraints),
    Concept(Concept),
    Fitting(Fitting),
}

/// Options of the constraint learners. `guided` takes only the first two.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LearnerOptions {
    /// Whether to end with questions that test whether the language was strong enough.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Option<bool>,
    /// Whether to go beyond a given language, when answers call for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grow: Option<bool>,
    /// How to find the scope of a violated constraint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub find_scope: Option<FindScope>,
    /// How to find the constraints on a scope.
    #[serde(default, skip_serializing_if = "is_default")]
    pub find_c: Option<FindC>,
    /// Whether to ask first about the missing edges of near-cliques.
    #[serde(default, skip_serializing_if = "is_default")]
    pub analyze_and_learn: Option<bool>,
    /// `mquacq2-om1` stops when more than this share of the answers is "I don't know"...
    #[serde(default, skip_serializing_if = "is_default")]
    pub cutoff: Option<f64>,
    /// ...and at least this many questions have been asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cutoff_after: Option<usize>,
}

/// What a run may take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// The most questions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub questions: Option<u64>,
    /// The most time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: Option<f64>,
    /// The most variables in an assignment that is asked about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question_size: Option<usize>,
}

impl Config {
    /// With the default for all else.
    pub fn new(problem: impl Into<Problem>) -> Self {
        Self {
            problem: problem.into(),
            learner: None,
            learner_options: LearnerOptions::default(),
            generator: None,
            oracle: None,
            seed: None,
            error_rate: None,
            presume: None,
            limits: Limits::default(),
        }
    }

    /// From RON. This checks its form; its values are checked where they are used.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        parse(source.text()).map_err(|mistake| source.error(mistake))
    }

    /// As RON, without most fields that have their default. It fails on a path that is not Unicode.
    pub fn to_ron(&self) -> Result<String, ron::Error> {
        /// The config, its problem, and the problem's lists.
        const DEPTH: usize = 3;
        let has_headings = match &self.problem {
            Problem::Constraints(it) => it.variables.iter().any(|it| !it.headings.is_empty()),
            _ => false,
        };
        // A variable with headings is too long for one line.
        Ok(write(self, if has_headings { DEPTH + 1 } else { DEPTH })? + "\n")
    }

    /// Its own, or else [`SEED`].
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(SEED)
    }

    /// `limits.seconds`, checked.
    pub fn time_limit(&self) -> Result<Option<Duration>, ConfigError> {
        let limit = self.limits.seconds.map(Duration::try_from_secs_f64).transpose();
        limit.map_err(|_| {
            ConfigError::new("limits.seconds", "expected a number of seconds, 0 or more")
        })
    }
}

impl From<Constraints> for Problem {
    fn from(problem: Constraints) -> Self {
        Self::Constraints(problem)
    }
}

impl From<Concept> for Problem {
    fn from(problem: Concept) -> Self {
        Self::Concept(problem)
    }
}

impl From<Fitting> for Problem {
    fn from(problem: Fitting) -> Self {
        Self::Fitting(problem)
    }
}
