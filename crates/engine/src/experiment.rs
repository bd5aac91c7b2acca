//! One experiment, from its config to its report.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use querent_acquisition::{Learner, Problem, Progress, Settings, acquire};
use querent_oracle::{Cached, Counted, Kind, Limited, Limits, Oracle};
use querent_plugin::host::{Launch, Module, Refusal, Role};
use querent_settings::Mistake;

use crate::config::{Config, PluginSpec, ProblemSpec};
use crate::report::Run;
use crate::{Error, PluginUsed, Plugins, Report, Source, problem, verify};

/// A config that has been read and checked. It can be run any number of times.
#[derive(Debug)]
pub struct Experiment {
    source: Source,
    config: Config,
    problem: Problem,
    settings: Settings,
    time_limit: Option<Duration>,
    /// How long it took to build the problem, which counts towards each run.
    preparation: Duration,
}

impl Experiment {
    /// Reads the config, and builds its problem.
    pub fn new(source: Source) -> Result<Self, Error> {
        let (started, text) = (Instant::now(), &source.text);
        let config: Config =
            querent_settings::parse(text).map_err(|mistake| source.error(mistake))?;
        let settings = config.settings(text).map_err(|mistake| source.error(mistake))?;
        let time_limit = config.limits.seconds.as_ref().map(|seconds| {
            Duration::try_from_secs_f64(**seconds).map_err(|_| {
                source.error(seconds.mistake(text, "expected a number of seconds, 0 or more"))
            })
        });
        let time_limit = time_limit.transpose()?;
        let ProblemSpec::Constraints(spec) = &config.problem;
        let problem = problem::build(spec, &source)?;
        let widest = problem
            .bias
            .scope_ids()
            .map(|scope| problem.bias.scope(scope).len())
            .max()
            .unwrap_or(1);
        if let Some(size) = config.limits.question_size.as_ref().filter(|size| ***size < widest) {
            let cause = format!("a question needs {widest} variables to test this language");
            return Err(source.error(size.mistake(text, cause)));
        }
        Ok(Self { source, config, problem, settings, time_limit, preparation: started.elapsed() })
    }

    /// Runs the learner until it ends, or `interrupted` is set. `watch` hears how far it is.
    pub fn run(
        &self,
        plugins: &Plugins,
        interrupted: Arc<AtomicBool>,
        mut watch: impl FnMut(Progress),
    ) -> Result<Report, Error> {
        let Self { problem, settings, config, .. } = self;
        let started = Instant::now();
        let time = self.time_limit.map(|limit| (started, limit));
        let limits = Limits { questions: config.limits.questions, time, interrupted };
        let generator = config.generator.as_ref();
        let (mut generator, generator_used) =
            self.start(plugins, Role::Generator, generator, &limits, Module::start_generator)?;
        let (mut oracle, oracle_used) =
            self.start(plugins, Role::Oracle, Some(&config.oracle), &limits, Module::start_oracle)?;
        self.check_accepts(&oracle.accepts())?;
        tracing::info!(
            "{} variables, {} candidates",
            problem.vocabulary.len(),
            problem.bias.size()
        );

        let mut counted = Counted::new(&mut oracle);
        let mut teacher = Cached::new(Limited::new(&mut counted, limits.clone()));
        let learned = acquire(problem, settings, &mut teacher, &mut generator, |progress| {
            watch(progress);
            limits.check()
        });
        let run = Run {
            questions: counted.tally(),
            longest_wait: counted.longest_wait(),
            time: self.preparation + started.elapsed(),
            generator: generator_used,
            oracle: oracle_used,
            verdict: oracle.finish().map(|reference| verify::verify(problem, &learned, &reference)),
        };
        Ok(Report::new(problem, settings, learned, run))
    }

    /// Starts the plugin in `spec`, or else the learner's own generator.
    fn start<T>(
        &self,
        plugins: &Plugins,
        role: Role,
        spec: Option<&PluginSpec>,
        limits: &Limits,
        start: fn(&Module, Launch) -> Result<T, Refusal>,
    ) -> Result<(T, PluginUsed), Error> {
        let (source, text) = (&self.source, &self.source.text);
        let at_name = |cause: String| {
            source.error(
                spec.map_or(Mistake::new(0, &cause), |spec| spec.plugin.mistake(text, &cause)),
            )
        };
        let name = spec.map_or(default_generator(self.settings.learner), |spec| &spec.plugin);
        let options = spec.and_then(|spec| spec.options.as_ref());
        let folder = &std::path::absolute(source.folder())
            .map_err(|error| Error::Failed(error.to_string()))?;
        let (module, origin) = plugins.find(name, role, source.folder()).map_err(at_name)?;
        tracing::info!("starting `{name}` ({origin})");
        let launch = Launch {
            name,
            vocabulary: &self.problem.vocabulary,
            options: options.map_or("()", |options| options),
            folder,
            seed: self.settings.seed,
            limits,
        };
        let running = start(&module, launch).map_err(|refusal| match (refusal, options) {
            (Refusal::Mistake(mistake), Some(options)) => {
                source.error(options.relocate(text, mistake))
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
        Ok((running, PluginUsed { plugin: name.to_owned(), origin }))
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), Error> {
        let cause = if !accepts.contains(&Kind::Membership) {
            "constraints are learned by asking about assignments; add `Membership` to `accepts`"
                .to_owned()
        } else if accepts.contains(&Kind::Partial) {
            return Ok(());
        } else if self
            .settings
            .question_size
            .is_some_and(|size| size < self.problem.vocabulary.len())
        {
            "`question_size` needs partial questions; add `accepts: [Membership, Partial]` to the options".to_owned()
        } else if self.settings.learner != Learner::Guided {
            format!(
                "`{}` asks about partial assignments, which this oracle does not accept; if it can \
                 judge them, add `accepts: [Membership, Partial]` to its options",
                self.settings.learner.name()
            )
        } else {
            return Ok(());
        };
        Err(self.source.error(self.config.oracle.plugin.mistake(&self.source.text, cause)))
    }
}

fn default_generator(learner: Learner) -> &'static str {
    match learner {
        Learner::Guided => "even-odds",
        Learner::QuAcq => "max",
        _ => "max-b",
    }
}
