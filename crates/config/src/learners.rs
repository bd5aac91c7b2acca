//! The learners' settings, from a config's fields.

use querent_acquisition::{self as acquisition, Learner};
use querent_dl_learning::{self as dl_learning, Guarantee};
use querent_oracle::Kind;
use querent_settings::unknown_name;

use crate::concept::Concept;
use crate::config::Config;
use crate::error::ConfigError;
use crate::respondent::Respondent;
use crate::share::Share;

/// The most variables that a person is asked about at once while a rule is searched for: what can be
/// judged at a glance.
const SEARCH_SIZE_FOR_PEOPLE: usize = 12;

impl Config {
    /// For a problem of `Constraints`.
    pub fn acquisition_settings(&self) -> Result<acquisition::Settings, ConfigError> {
        let learner = self.named_learner(&Learner::ALL, Learner::name)?;
        let is_guided = learner == Learner::Guided;
        let default = acquisition::Settings::new(learner);
        let options = &self.learner_options;
        if options.cutoff.is_some_and(|cutoff| !(0.0..=1.0).contains(&cutoff)) {
            let cause = "`cutoff` is a share, from 0 to 1";
            return Err(ConfigError::new("learner_options.cutoff", cause));
        }
        let error_rate = self.error_rate()?;
        if !is_guided {
            self.check_suits_published_learner()?;
        }

        let respondent = self.respondent()?;
        let search_size = match &respondent {
            Respondent::Person { accepts: Some(kinds), .. } if !kinds.contains(&Kind::Partial) => {
                None
            }
            Respondent::Person { .. } => Some(SEARCH_SIZE_FOR_PEOPLE),
            _ => None,
        };
        Ok(acquisition::Settings {
            learner,
            seed: self.seed(),
            error_rate: if is_guided { error_rate } else { 0.0 },
            is_person: respondent.is_person(),
            presume: self.presume == Some(true),
            question_size: self.limits.question_size,
            search_size,
            grow: is_guided && options.grow.unwrap_or(default.grow),
            checks: options.checks.unwrap_or(default.checks),
            find_scope: options.find_scope,
            find_c: options.find_c.unwrap_or(default.find_c),
            analyze_and_learn: options.analyze_and_learn.unwrap_or(default.analyze_and_learn),
            cutoff: options.cutoff.unwrap_or(default.cutoff),
            cutoff_after: options.cutoff_after.unwrap_or(default.cutoff_after),
            ..default
        })
    }

    /// For its `problem`, which is this `Concept`.
    pub fn concept_settings(
        &self,
        problem: &Concept,
    ) -> Result<dl_learning::Settings, ConfigError> {
        problem.suits(self)?;
        if self.presume == Some(true) {
            return Err(ConfigError::new("presume", "`presume` is for constraints"));
        }
        if self.limits.question_size.is_some() {
            let cause = "`question_size` is for constraints";
            return Err(ConfigError::new("limits.question_size", cause));
        }
        let takes_samples = problem.epsilon.is_some() || problem.delta.is_some();
        let guarantee = Guarantee {
            epsilon: problem.epsilon.unwrap_or(Share::EPSILON).get(),
            delta: problem.delta.unwrap_or(Share::DELTA).get(),
        };
        Ok(dl_learning::Settings {
            learner: self.named_learner(&dl_learning::Learner::ALL, dl_learning::Learner::name)?,
            guarantee: takes_samples.then_some(guarantee),
            is_exhaustive: problem.exhaustive,
            error_rate: self.error_rate()?,
            seed: self.seed(),
            may_skip_closing: false,
            wants_small_questions: false,
        })
    }

    /// The one of `all` that is named, or else the first.
    fn named_learner<L: Copy>(
        &self,
        all: &[L],
        name: fn(L) -> &'static str,
    ) -> Result<L, ConfigError> {
        let Some(wanted) = &self.learner else { return Ok(all[0]) };
        all.iter().copied().find(|&learner| name(learner) == wanted).ok_or_else(|| {
            let cause = unknown_name("learner", wanted, all.iter().copied().map(name));
            ConfigError::new("learner", cause)
        })
    }

    fn check_suits_published_learner(&self) -> Result<(), ConfigError> {
        if self.error_rate.is_some_and(|rate| rate != 0.0) {
            let cause = "only the `guided` learner takes wrong answers";
            return Err(ConfigError::new("error_rate", cause));
        }
        if self.presume == Some(true) {
            return Err(ConfigError::new("presume", "only the `guided` learner presumes"));
        }
        Ok(())
    }
}
