//! An experiment's config, as it is written.

use querent_dl_learning::Learner;
use querent_oracle::Kind;
use querent_settings::{Located, Mistake, Raw, unknown_name};
use serde::Deserialize;

use crate::concepts::ConceptSpec;
use crate::constraints::config::{ConstraintsSpec, LearnerOptions};
use crate::{FitTask, Interface, Plugins};

/// Near one half, answers tell nothing.
const MOST_ERRORS: f64 = 0.3;
/// The share of a person's answers that is taken to be wrong, by default.
const SLIPS: f64 = 0.01;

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
    Concept(ConceptSpec),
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

/// Through what a person is asked, and which kinds of question they take.
pub type PersonSpec = (Interface, Option<Vec<Kind>>);

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct PersonOptions {
    accepts: Option<Vec<Kind>>,
    port: u16,
}

impl Config {
    /// The one of `all` that is named, or else the first. `text` is what the config was read from.
    pub fn learner<L: Copy>(
        &self,
        text: &str,
        all: &[L],
        name: fn(L) -> &'static str,
    ) -> Result<L, Mistake> {
        let Some(wanted) = &self.learner else { return Ok(all[0]) };
        let found = all.iter().copied().find(|&learner| name(learner) == **wanted);
        found.ok_or_else(|| {
            wanted.mistake(text, unknown_name("learner", wanted, all.iter().copied().map(name)))
        })
    }

    pub fn error_rate(&self, text: &str) -> Result<f64, Mistake> {
        match &self.error_rate {
            Some(rate) if !(0.0..=MOST_ERRORS).contains(&**rate) => {
                Err(rate.mistake(text, format!("`error_rate` is a share, from 0 to {MOST_ERRORS}")))
            }
            Some(rate) => Ok(**rate),
            None => Ok(self.person(text)?.map_or(0.0, |_| SLIPS)),
        }
    }

    pub fn oracle_name(&self) -> &str {
        self.oracle.as_ref().map_or("terminal", |spec| &spec.plugin)
    }

    /// `None` if the oracle is no person.
    pub fn person(&self, text: &str) -> Result<Option<PersonSpec>, Mistake> {
        let name = self.oracle_name();
        if !["terminal", "web"].contains(&name) || matches!(self.problem, ProblemSpec::Fitting(_)) {
            return Ok(None);
        }
        let options = self.oracle.as_ref().and_then(|spec| spec.options.as_ref());
        let options =
            options.map(|raw| querent_settings::parse(raw).map_err(|it| raw.relocate(text, it)));
        let PersonOptions { accepts, port } = options.transpose()?.unwrap_or_default();
        Ok(Some((if name == "web" { Interface::Web(port) } else { Interface::Terminal }, accepts)))
    }

    pub fn check_unattended(&self, text: &str, plugins: &Plugins) -> Result<(), Mistake> {
        if self.person(text)?.is_some() {
            return Err(Mistake::new(
                text.find("oracle").unwrap_or(0),
                "this would ask a person; name an `oracle` that is a program",
            ));
        }
        match self.problem {
            ProblemSpec::Constraints(_) => self.settings(text).map(drop)?,
            _ => self.learner(text, &Learner::ALL, Learner::name).map(drop)?,
        }
        let mut names = self.oracle.iter().chain(&self.generator).map(|spec| &spec.plugin);
        names.try_for_each(|name| {
            plugins.check_name(name).map_err(|cause| name.mistake(text, cause))
        })
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(crate::SEED)
    }
}
