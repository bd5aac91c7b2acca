//! A config that can be run, and the simplest way to hold a run: one call that waits for its report.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use querent_config::{Config, ConfigError, Interface, Problem, Respondent, Source};
use querent_oracle::{Oracle, Response};
use querent_vocabulary::Vocabulary;

use crate::error::Error;
use crate::job::{Job, check_settings};
use crate::knowledge::Ontology;
use crate::plugins::Plugins;
use crate::problem::Loaded;
use crate::report::Report;
use crate::run::Run;
use crate::session::{Options, Session};
use crate::shared::TICK;
use crate::state::{Phase, Progress};

/// A config whose settings have been checked. Each run reads its sheets and its ontology anew.
#[derive(Clone, Debug)]
pub struct Experiment {
    job: Arc<Job>,
}

/// What surrounds a run that [`Experiment::run_with`] holds.
pub struct Conditions<'a> {
    /// Where plugins are found.
    pub plugins: &'a Plugins,
    /// Set from anywhere to cancel the run.
    pub interrupted: Arc<AtomicBool>,
    /// The file that keeps the answers, and from which the run resumes.
    pub journal: Option<PathBuf>,
    /// Who is asked, if the config's oracle is `caller`.
    pub oracle: Option<&'a mut dyn Oracle>,
    /// Hears how far the run is.
    pub watch: Option<&'a mut dyn FnMut(Progress)>,
    /// The most questions to ask, in place of the config's limit.
    pub questions: Option<u64>,
}

impl Experiment {
    /// From values. Its paths are relative to the working folder.
    pub fn of(config: Config) -> Result<Self, Error> {
        Ok(Self { job: Job::new(config, None)?.into() })
    }

    /// From RON. Its paths are relative to the file, and its errors point into that.
    pub fn new(source: Source) -> Result<Self, Error> {
        Ok(Self { job: Job::new(Config::read(&source)?, Some(source))?.into() })
    }

    /// Starts a run, and returns at once.
    pub fn start(&self, options: Options) -> Run {
        Run::start(self.session(options))
    }

    /// Runs until it ends, or `interrupted` is set. `watch` hears how far it is.
    pub fn run(
        &self,
        plugins: &Plugins,
        interrupted: Arc<AtomicBool>,
        mut watch: impl FnMut(Progress),
    ) -> Result<Report, Error> {
        self.run_with(Conditions {
            interrupted,
            watch: Some(&mut watch),
            ..Conditions::new(plugins)
        })
    }

    /// The same, with a journal or an oracle of the caller's. No person is asked: their journal is replayed.
    pub fn run_with(&self, mut conditions: Conditions) -> Result<Report, Error> {
        if self.job.respondent == Respondent::Caller && conditions.oracle.is_none() {
            return Err(self.job.placed(needs_caller().into()));
        }
        let run = self.start(conditions.options());
        while conditions.attend(&run) != Phase::Ended {}
        run.finish()
    }

    /// Does all that comes before the first question, and gives the sizes of the problem.
    pub fn check(&self, plugins: &Plugins) -> Result<Vec<(&'static str, usize)>, Error> {
        let conditions = Conditions { questions: Some(0), ..Conditions::new(plugins) };
        let session = self.session(conditions.options());
        let loaded = Loaded::new(&session).map_err(|error| self.job.placed(error))?;
        let sizes = loaded.sizes();
        if self.job.respondent != Respondent::Nobody {
            loaded.run(&session).map_err(|error| self.job.placed(error))?;
        }
        Ok(sizes)
    }

    /// Checks the form and the names of a config that is to run by itself. It reads no other file.
    pub fn check_unattended(source: &Source, plugins: &Plugins) -> Result<(), Error> {
        check_unattended(&Config::read(source)?, plugins).map_err(|it| it.placed_in(source).into())
    }

    /// The names of the variables and the labels in its questions. It is empty unless it is about constraints.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.job.vocabulary
    }

    /// What it was made from.
    pub fn config(&self) -> &Config {
        &self.job.config
    }

    /// That of a concept that is taught, with its paths resolved.
    pub fn ontology(&self) -> Option<Ontology> {
        let Problem::Concept(spec) = &self.job.config.problem else { return None };
        Some(self.job.ontology_of(spec))
    }

    /// Where the model that a person teaches is kept by default: beside the config's file.
    pub fn default_model(&self) -> Option<PathBuf> {
        let journal = self.job.default_journal().filter(|_| !self.job.vocabulary.is_empty())?;
        Some(journal.with_extension("model.ron"))
    }

    /// Through what a person is asked, if one is the oracle.
    pub fn interface(&self) -> Option<Interface> {
        match self.job.respondent {
            Respondent::Person { interface, .. } => Some(interface),
            _ => None,
        }
    }

    pub(crate) fn session(&self, options: Options) -> Session {
        Session::new(self.job.clone(), options)
    }
}

impl<'a> Conditions<'a> {
    /// Nothing but the plugins.
    pub fn new(plugins: &'a Plugins) -> Self {
        Self {
            plugins,
            interrupted: Arc::default(),
            journal: None,
            oracle: None,
            watch: None,
            questions: None,
        }
    }

    fn options(&self) -> Options {
        let default = Options::default();
        Options {
            plugins: self.plugins.clone(),
            journal: self.journal.clone(),
            accepts: self.oracle.as_ref().map_or(default.accepts, |oracle| oracle.accepts()),
            questions: self.questions,
            is_unattended: true,
            ..default
        }
    }

    /// Waits a moment, and does what the run needs. Gives the phase that it was in.
    fn attend(&mut self, run: &Run) -> Phase {
        let phase = run.wait_at_most(TICK).phase;
        for progress in run.take_progress() {
            if let Some(watch) = &mut self.watch {
                watch(progress);
            }
        }

        if !self.interrupted.load(Ordering::Relaxed)
            && let Phase::Asking { turn, question } = &phase
            && let Some(oracle) = &mut self.oracle
        {
            match Response::of(&mut **oracle, question) {
                // It is refused only if the time limit has ended the run.
                Ok(response) => run.answer(*turn, response).unwrap_or_default(),
                Err(halt) => run.stop(halt),
            }
        }
        if self.interrupted.load(Ordering::Relaxed) {
            run.cancel();
        }
        phase
    }
}

fn check_unattended(config: &Config, plugins: &Plugins) -> Result<(), ConfigError> {
    match config.respondent()? {
        Respondent::Person { .. } => {
            let cause = "this would ask a person; name an `oracle` that is a program";
            return Err(ConfigError::new("oracle", cause));
        }
        Respondent::Caller => return Err(needs_caller()),
        Respondent::Plugin(_) | Respondent::Nobody => check_settings(config)?,
    }
    for (field, plugin) in
        [("oracle.plugin", &config.oracle), ("generator.plugin", &config.generator)]
    {
        if let Some(plugin) = plugin {
            plugins.check_name(&plugin.plugin).map_err(|cause| ConfigError::new(field, cause))?;
        }
    }
    Ok(())
}

fn needs_caller() -> ConfigError {
    let cause = "`caller` is for a Rust or Python program that answers by itself; name a plugin";
    ConfigError::new("oracle.plugin", cause)
}
