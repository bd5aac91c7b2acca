//! What every run with an oracle needs: its limits, and its plugins started.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use querent_oracle::{Counted, Exchange, Kind, Limits, Oracle, Tally};
use querent_plugin::host::{
    Launch, Module, Refusal, Role, RunningGenerator, RunningOracle, Subject,
};
use querent_settings::Mistake;
use serde::Serialize;

use crate::config::{Config, PluginSpec};
use crate::{Error, Origin, Person, Plugins, Progress, Source};

pub struct Session<'a> {
    pub source: &'a Source,
    pub config: &'a Config,
    pub plugins: &'a Plugins,
    pub limits: Limits,
    pub started: Instant,
    pub preparation: Duration,
    pub journal: Option<PathBuf>,
    pub is_read_only: bool,
    pub person: Option<RefCell<&'a mut dyn Person>>,
    pub caller: Option<RefCell<&'a mut dyn Oracle>>,
    pub answers: Option<RefCell<&'a mut Vec<Exchange>>>,
    pub watch: RefCell<&'a mut dyn FnMut(Progress)>,
}

/// A plugin that took part in a run.
#[derive(Clone, Debug, Serialize)]
pub struct PluginUsed {
    /// Its name in the config.
    pub plugin: String,
    /// Where it came from.
    pub origin: Origin,
    /// What it has measured.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub figures: BTreeMap<String, f64>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The answers prove the model within a given language, and the closing checks found nothing beyond it.
    Converged,
    /// The model is complete, but answers may be wrong, or it rests on samples.
    Probable,
    /// The model is complete, given the patterns that were taken on trust.
    Presumed,
    /// It ended early; the model is what was confirmed by then.
    Stopped,
    /// The answers contradict each other, or the language of a learner that does not grow.
    Collapsed,
}

/// What the engine saw of a run.
pub struct Run {
    pub questions: Tally,
    pub longest_wait: Duration,
    pub time: Duration,
    pub generator: PluginUsed,
    pub oracle: PluginUsed,
}

impl Status {
    pub(crate) fn exit_code(self, has_failed: bool) -> u8 {
        match self {
            _ if has_failed => 1,
            Self::Collapsed => 1,
            Self::Stopped => 3,
            Self::Converged | Self::Probable | Self::Presumed => 0,
        }
    }
}

impl Session<'_> {
    pub fn finish<O>(
        &self,
        counted: &Counted<O>,
        generator: PluginUsed,
        oracle: PluginUsed,
    ) -> Run {
        let time = self.preparation + self.started.elapsed();
        Run {
            questions: counted.tally(),
            longest_wait: counted.longest_wait(),
            time,
            generator,
            oracle,
        }
    }

    pub fn oracle(&self, subject: Subject) -> Result<(RunningOracle, PluginUsed), Error> {
        self.start(Role::Oracle, self.config.oracle.as_ref(), "", subject, Module::start_oracle)
    }

    pub fn generator(
        &self,
        default: &str,
        subject: Subject,
    ) -> Result<(RunningGenerator, PluginUsed), Error> {
        self.start(
            Role::Generator,
            self.config.generator.as_ref(),
            default,
            subject,
            Module::start_generator,
        )
    }

    pub fn person_accepts(&self) -> Result<Option<Vec<Kind>>, Error> {
        let person =
            self.config.person(&self.source.text).map_err(|mistake| self.source.error(mistake))?;
        Ok(person.and_then(|(_, accepts)| accepts))
    }

    /// For an oracle that is no plugin.
    pub fn built_in(&self) -> PluginUsed {
        let plugin = self.config.oracle_name().to_owned();
        PluginUsed { plugin, origin: Origin::Bundled, figures: BTreeMap::new() }
    }

    /// An error at the name of the oracle.
    pub fn unsuited_oracle(&self, cause: String) -> Error {
        self.error_at(self.config.oracle.as_ref(), cause)
    }

    fn error_at(&self, spec: Option<&PluginSpec>, cause: String) -> Error {
        let text = &self.source.text;
        self.source
            .error(spec.map_or(Mistake::new(0, &cause), |spec| spec.plugin.mistake(text, &cause)))
    }

    fn start<T>(
        &self,
        role: Role,
        spec: Option<&PluginSpec>,
        default: &str,
        subject: Subject,
        start: fn(&Module, Launch) -> Result<T, Refusal>,
    ) -> Result<(T, PluginUsed), Error> {
        let (Self { source, plugins, limits, .. }, at_name) =
            (self, |cause| self.error_at(spec, cause));
        let name = spec.map_or(default, |spec| &spec.plugin);
        let options = spec.and_then(|spec| spec.options.as_ref());
        let folder = &std::path::absolute(source.folder())
            .map_err(|error| Error::Failed(error.to_string()))?;
        let (module, origin) = plugins.find(name, role, source.folder()).map_err(at_name)?;
        tracing::info!("starting `{name}` ({origin})");
        let seed = self.config.seed();
        let launch =
            Launch { name, subject, options: options.map_or("()", |it| it), folder, seed, limits };
        let running = start(&module, launch).map_err(|refusal| match (refusal, options) {
            (Refusal::Mistake(mistake), Some(options)) => {
                source.error(options.relocate(&source.text, mistake))
            }
            (Refusal::Mistake(mistake), None) => {
                at_name(format!("`{name}` needs `options`: {mistake}"))
            }
            (Refusal::Role, _) if role == Role::Oracle => {
                at_name(format!("`{name}` is a generator, not an oracle"))
            }
            (Refusal::Role, _) => at_name(format!("`{name}` is an oracle, not a generator")),
            (Refusal::Failed(cause), _) => {
                Error::Failed(format!("the plugin `{name}` did not start: {cause}"))
            }
        })?;
        Ok((running, PluginUsed { plugin: name.to_owned(), origin, figures: BTreeMap::new() }))
    }
}
