//! An experiment's config, as it is written.

use querent_settings::{Located, Raw};
use serde::Deserialize;

use crate::FitTask;
use crate::constraints::config::{ConstraintsSpec, LearnerOptions};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub problem: ProblemSpec,
    pub learner: Option<Located<String>>,
    #[serde(default)]
    pub learner_options: LearnerOptions,
    pub generator: Option<PluginSpec>,
    pub oracle: Option<PluginSpec>,
    pub seed: Option<u64>,
    pub error_rate: Option<Located<f64>>,
    pub presume: Option<Located<bool>>,
    #[serde(default)]
    pub limits: LimitsSpec,
}

#[derive(Debug, Deserialize)]
pub enum ProblemSpec {
    Constraints(ConstraintsSpec),
    Fitting(FitTask),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PluginSpec {
    pub plugin: Located<String>,
    #[serde(default, deserialize_with = "Raw::keep")]
    pub options: Option<Raw>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitsSpec {
    pub questions: Option<u64>,
    pub seconds: Option<Located<f64>>,
    pub question_size: Option<Located<usize>>,
}

impl Config {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(crate::SEED)
    }
}
