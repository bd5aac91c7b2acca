//! Runs that acquire constraints.

pub mod config;
mod problem;
pub mod report;
mod solutions;
pub mod verify;

use querent_acquisition::{Learner, Problem, Progress, Settings, acquire};
use querent_oracle::{Cached, Counted, Kind, Limited, Oracle};
use querent_plugin::host::Subject;

use crate::config::Config;
use crate::session::Session;
use crate::{ConstraintsReport, Error, Source};
use config::ConstraintsSpec;

#[derive(Debug)]
pub struct Constraints {
    problem: Problem,
    settings: Settings,
}

impl Constraints {
    pub fn new(spec: &ConstraintsSpec, config: &Config, source: &Source) -> Result<Self, Error> {
        let settings = config.settings(&source.text).map_err(|mistake| source.error(mistake))?;
        let problem = problem::build(spec, source)?;
        let widest = problem
            .bias
            .scope_ids()
            .map(|scope| problem.bias.scope(scope).len())
            .max()
            .unwrap_or(1);
        if let Some(size) = config.limits.question_size.as_ref().filter(|size| ***size < widest) {
            let cause = format!("a question needs {widest} variables to test this language");
            return Err(source.error(size.mistake(&source.text, cause)));
        }
        Ok(Self { problem, settings })
    }

    pub fn run(
        &self,
        session: &Session,
        mut watch: impl FnMut(Progress),
    ) -> Result<ConstraintsReport, Error> {
        let (Self { problem, settings }, limits) = (self, &session.limits);
        let subject = Subject { vocabulary: &problem.vocabulary, ontology: &[] };
        let default = default_generator(settings.learner);
        let (mut generator, generator_used) = session.generator(default, subject)?;
        let (mut oracle, oracle_used) = session.oracle(subject)?;
        self.check_accepts(&oracle.accepts()).map_err(|cause| session.unsuited_oracle(cause))?;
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
        let run = session.finish(&counted, generator_used, oracle_used);
        let verdict =
            oracle.finish().map(|reference| verify::verify(problem, &learned, &reference));
        Ok(ConstraintsReport::new(problem, settings, learned, run, verdict))
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String> {
        let Self { problem, settings } = self;
        if !accepts.contains(&Kind::Membership) {
            Err("constraints are learned by asking about assignments; add `Membership` to `accepts`".into())
        } else if accepts.contains(&Kind::Partial) {
            Ok(())
        } else if settings.question_size.is_some_and(|size| size < problem.vocabulary.len()) {
            Err("`question_size` needs partial questions; add `accepts: [Membership, Partial]` to the options".into())
        } else if settings.learner != Learner::Guided {
            Err(format!(
                "`{}` asks about partial assignments, which this oracle does not accept; if it can \
                 judge them, add `accepts: [Membership, Partial]` to its options",
                settings.learner.name()
            ))
        } else {
            Ok(())
        }
    }
}

fn default_generator(learner: Learner) -> &'static str {
    match learner {
        Learner::Guided => "even-odds",
        Learner::QuAcq => "max",
        _ => "max-b",
    }
}
