//! One experiment, from its config to its report.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use querent_oracle::Limits;
use querent_settings::Mistake;
use serde::Serialize;

use crate::concepts::Concepts;
use crate::config::{Config, ProblemSpec};
use crate::constraints::Constraints;
use crate::session::Session;
use crate::{ConceptReport, ConstraintsReport, Error, FitReport, FitTask, Plugins, Source};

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

    /// Runs until it ends, or `interrupted` is set. `watch` hears how far it is.
    pub fn run(
        &self,
        plugins: &Plugins,
        interrupted: Arc<AtomicBool>,
        mut watch: impl FnMut(Progress),
    ) -> Result<Report, Error> {
        let Self { source, config, preparation, .. } = self;
        let started = Instant::now();
        let time = self.time_limit.map(|limit| (started, limit));
        let limits =
            Limits { questions: config.limits.questions, time, interrupted: interrupted.clone() };
        let session =
            Session { source, config, plugins, limits, started, preparation: *preparation };
        Ok(match &self.problem {
            Problem::Constraints(problem) => Report::Constraints(
                problem.run(&session, |it| watch(Progress::Constraints(it)))?.into(),
            ),
            Problem::Concept(problem) => Report::Concept(problem.run(&session)?.into()),
            Problem::Fitting(task) => {
                let watch = |progress| watch(Progress::Fitting(progress));
                Report::Fitting(
                    task.run(config.seed(), self.time_limit, interrupted, watch)?.into(),
                )
            }
        })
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
