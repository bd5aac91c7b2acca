//! One experiment, from its config to its report.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use querent_oracle::{Limits, Oracle};
use querent_settings::Mistake;
use querent_vocabulary::Vocabulary;
use serde::Serialize;

use crate::concepts::Concepts;
use crate::config::{Config, ProblemSpec};
use crate::constraints::Constraints;
use crate::session::Session;
use crate::{
    ConceptReport, Conditions, ConstraintsReport, Error, Finding, FitReport, FitTask, Interface,
    Person, Plugins, Reply, Role, Scene, Source, contract, journal,
};

/// A config that has been read and checked. It can be run any number of times.
#[derive(Debug)]
pub struct Experiment {
    source: Source,
    config: Config,
    problem: Problem,
    time_limit: Option<Duration>,
    /// How long it took to build the problem, which counts towards each run.
    preparation: Duration,
}

#[derive(Debug)]
enum Problem {
    Constraints(Box<Constraints>),
    Concept(Box<Concepts>),
    Fitting(Box<FitTask>),
}

/// The result of a run. It serialises as the JSON that `--json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Report {
    Constraints(Box<ConstraintsReport>),
    Concept(Box<ConceptReport>),
    Fitting(Box<FitReport>),
}

/// How far a run is.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Progress {
    Constraints(querent_acquisition::Progress),
    Fitting(querent_fitting::Progress),
}

impl Experiment {
    /// Reads the config, and builds its problem.
    pub fn new(source: Source) -> Result<Self, Error> {
        let (started, text) = (Instant::now(), &source.text);
        let config: Config =
            querent_settings::parse(text).map_err(|mistake| source.error(mistake))?;
        let time_limit = config.limits.seconds.as_ref().map(|seconds| {
            Duration::try_from_secs_f64(**seconds).map_err(|_| {
                source.error(seconds.mistake(text, "expected a number of seconds, 0 or more"))
            })
        });
        let time_limit = time_limit.transpose()?;
        let problem = match &config.problem {
            ProblemSpec::Constraints(spec) => {
                Problem::Constraints(Constraints::new(spec, &config, &source)?.into())
            }
            ProblemSpec::Concept(spec) => {
                Problem::Concept(Concepts::new(spec, &config, &source)?.into())
            }
            ProblemSpec::Fitting(task) => {
                check_asks_nothing(&config, text).map_err(|mistake| source.error(mistake))?;
                Problem::Fitting(task.clone().beside(&source).into())
            }
        };
        Ok(Self { source, config, problem, time_limit, preparation: started.elapsed() })
    }

    /// Checks the form and the names of a config that is to run without a person. It reads no other file.
    pub fn check_unattended(source: &Source, plugins: &Plugins) -> Result<(), Error> {
        let config = querent_settings::parse::<Config>(&source.text);
        config
            .and_then(|config| config.check_unattended(&source.text, plugins))
            .map_err(|it| source.error(it))
    }

    /// The names of the variables and the labels in its questions. It is empty unless it is about constraints.
    pub fn vocabulary(&self) -> Vocabulary {
        match &self.problem {
            Problem::Constraints(it) => it.problem.vocabulary.clone(),
            _ => Vocabulary::default(),
        }
    }

    /// Through what a person is asked, if one is the oracle.
    pub fn interface(&self) -> Option<Interface> {
        self.config.person(&self.source.text).ok().flatten().map(|(interface, _)| interface)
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

    /// Runs with a journal or a person. For a person the journal is beside the config, by default.
    pub fn run_with(&self, conditions: Conditions) -> Result<Report, Error> {
        let interrupted = conditions.interrupted.clone();
        self.in_session(conditions, |session| {
            Ok(match &self.problem {
                Problem::Constraints(_)
                    if let ProblemSpec::Constraints(spec) = &self.config.problem
                        && session.journal.as_deref().is_some_and(journal::has_first_format) =>
                {
                    let problem = Constraints::for_first_format(spec, &self.config, session)?;
                    Report::Constraints(problem.run(session)?.into())
                }
                Problem::Constraints(problem) => Report::Constraints(problem.run(session)?.into()),
                Problem::Concept(problem) => Report::Concept(problem.run(session)?.into()),
                Problem::Fitting(task) => {
                    let watch = |progress| session.watch.borrow_mut()(Progress::Fitting(progress));
                    Report::Fitting(
                        task.run(self.config.seed(), self.time_limit, interrupted, watch)?.into(),
                    )
                }
            })
        })
    }

    pub(crate) fn examine(
        &self,
        conditions: Conditions,
        role: Role,
    ) -> Result<Vec<Finding>, Error> {
        self.in_session(conditions, |session| match &self.problem {
            Problem::Constraints(problem) => contract::examine(session, &**problem, role),
            Problem::Concept(problem) => contract::examine(session, &**problem, role),
            Problem::Fitting(_) => Err(Error::BadInput("fitting takes no plugins".into())),
        })
    }

    fn in_session<T>(&self, conditions: Conditions, work: impl FnOnce(&Session) -> T) -> T {
        let Self { source, config, preparation, .. } = self;
        let Conditions { plugins, interrupted, journal, person, oracle, answers, watch, questions } =
            conditions;
        let (started, mut nobody, mut unwatched) = (Instant::now(), Nobody, |_| {});
        let time = self.time_limit.map(|limit| (started, limit));
        let limits = Limits { questions: questions.or(config.limits.questions), time, interrupted };
        let (needs_person, beside) =
            (self.interface().is_some(), source.path.with_extension("journal"));
        let is_read_only = needs_person && person.is_none();
        let session = Session {
            source,
            config,
            plugins,
            limits,
            started,
            preparation: *preparation,
            journal: journal
                .or((needs_person && (!is_read_only || beside.exists())).then_some(beside)),
            is_read_only,
            caller: oracle.map(|oracle| RefCell::new(oracle as &mut dyn Oracle)),
            answers: answers.map(RefCell::new),
            person: needs_person
                .then(|| RefCell::new(person.map_or(&mut nobody as &mut dyn Person, |it| it))),
            watch: RefCell::new(watch.map_or(&mut unwatched as &mut dyn FnMut(Progress), |it| it)),
        };
        work(&session)
    }

    /// Does all that comes before the first question, and gives the sizes of the problem.
    pub fn check(&self, plugins: &Plugins) -> Result<Vec<(&'static str, usize)>, Error> {
        let start = || self.run_with(Conditions { questions: Some(0), ..Conditions::new(plugins) });
        Ok(match &self.problem {
            Problem::Constraints(constraints) => {
                let querent_acquisition::Problem { vocabulary, bias, known, solutions } =
                    &*constraints.problem;
                let sizes = [
                    ("variables", vocabulary.len()),
                    ("candidates", bias.size()),
                    ("scopes", bias.scope_ids().len()),
                ];
                start().map(|_| {
                    [&sizes[..], &[("known", known.len()), ("solutions", solutions.len())]].concat()
                })?
            }
            Problem::Concept(concepts) => {
                let signature = &concepts.background.signature;
                start().map(|_| {
                    vec![("classes", signature.classes.len()), ("roles", signature.roles.len())]
                })?
            }
            Problem::Fitting(task) => task.sizes()?,
        })
    }
}

struct Nobody;

impl Person for Nobody {
    fn ask(&mut self, _: &Scene, _: &dyn Fn() -> bool) -> Result<Reply, String> {
        Ok(Reply::Quit)
    }
}

impl Report {
    /// 0 if it finished, 1 if it failed, and 3 if it stopped with a partial result.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Constraints(report) => report.exit_code(),
            Self::Concept(report) => report.exit_code(),
            Self::Fitting(report) => report.exit_code(),
        }
    }

    /// What broke, if anything did.
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Constraints(report) => report.error.as_deref(),
            Self::Concept(report) => report.error.as_deref(),
            Self::Fitting(_) => None,
        }
    }
}

fn check_asks_nothing(config: &Config, text: &str) -> Result<(), Mistake> {
    let plugins = config.oracle.iter().chain(&config.generator).map(|spec| &spec.plugin);
    let cause = "fitting asks no questions, so it takes no oracle, generator or learner";
    plugins.chain(&config.learner).next().map_or(Ok(()), |name| Err(name.mistake(text, cause)))
}
