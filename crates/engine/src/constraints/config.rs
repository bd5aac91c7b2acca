//! The parts of a config that are about constraints.

use querent_acquisition::{FindC, FindScope, Learner, Settings};
use querent_settings::{Located, Mistake};
use querent_vocabulary::DomainSpec;
use serde::Deserialize;

use crate::Files;
use crate::config::Config;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConstraintsSpec {
    pub variables: Vec<VariableSpec>,
    pub language: Option<Vec<Located<String>>>,
    #[serde(default)]
    pub candidates: Vec<Located<String>>,
    #[serde(default)]
    pub known: Vec<Located<String>>,
    pub solutions: Option<Located<Files>>,
    #[serde(default)]
    pub data: Vec<DataSpec>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DataSpec {
    pub name: Located<String>,
    pub of: Option<String>,
    pub along: Option<String>,
    pub numbers: Vec<i64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VariableSpec {
    pub name: Located<String>,
    #[serde(default)]
    pub shape: Vec<usize>,
    #[serde(default)]
    pub axes: Vec<String>,
    #[serde(default)]
    pub headings: Vec<Vec<String>>,
    pub domain: DomainSpec,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LearnerOptions {
    checks: Option<bool>,
    grow: Option<bool>,
    find_scope: Option<FindScope>,
    find_c: Option<FindC>,
    analyze_and_learn: Option<bool>,
    cutoff: Option<Located<f64>>,
    cutoff_after: Option<usize>,
}

impl ConstraintsSpec {
    /// Whether it says which constraints to look for.
    pub fn has_language(&self) -> bool {
        self.language.is_some() || !self.candidates.is_empty()
    }
}

impl Config {
    /// The learner's settings. `text` is what the config was read from.
    pub fn settings(&self, text: &str) -> Result<Settings, Mistake> {
        let learner = self.learner(text, &Learner::ALL, Learner::name)?;
        let (default, options) = (Settings::new(learner), &self.learner_options);
        if let Some(cutoff) =
            options.cutoff.as_ref().filter(|cutoff| !(0.0..=1.0).contains(&***cutoff))
        {
            return Err(cutoff.mistake(text, "`cutoff` is a share, from 0 to 1"));
        }
        let error_rate = self.error_rate(text)?;
        let rate = self.error_rate.as_ref().filter(|rate| ***rate != 0.0);
        let presume = self.presume.as_ref().filter(|presume| ***presume);
        match (rate, presume) {
            _ if learner == Learner::Guided => {}
            (Some(rate), _) => {
                return Err(rate.mistake(text, "only the `guided` learner takes wrong answers"));
            }
            (_, Some(presume)) => {
                return Err(presume.mistake(text, "only the `guided` learner presumes"));
            }
            _ => {}
        }
        let is_set = [
            options.find_scope.is_some(),
            options.find_c.is_some(),
            options.analyze_and_learn.is_some(),
            options.cutoff.is_some(),
            options.cutoff_after.is_some(),
        ];
        if learner == Learner::Guided && is_set.contains(&true) {
            tracing::warn!("`guided` ignores all `learner_options` but `checks` and `grow`");
        }
        Ok(Settings {
            error_rate: if learner == Learner::Guided { error_rate } else { 0.0 },
            grow: learner == Learner::Guided && options.grow.unwrap_or(default.grow),
            presume: presume.is_some(),
            learner,
            seed: self.seed(),
            question_size: self.limits.question_size.as_deref().copied(),
            checks: options.checks.unwrap_or(default.checks),
            find_scope: options.find_scope,
            find_c: options.find_c.unwrap_or(default.find_c),
            analyze_and_learn: options.analyze_and_learn.unwrap_or(default.analyze_and_learn),
            cutoff: options.cutoff.as_deref().copied().unwrap_or(default.cutoff),
            cutoff_after: options.cutoff_after.unwrap_or(default.cutoff_after),
            ..default
        })
    }
}
