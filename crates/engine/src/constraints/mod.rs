//! Runs that acquire constraints.

pub mod config;
pub mod model;
mod problem;
pub mod report;
pub mod verify;
mod worded;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use querent_acquisition::{Claims, Ending, Learned, Learner, Problem, Settings, acquire};
use querent_oracle::{Kind, Oracle};
use querent_plugin::Generator;
use querent_plugin::host::Subject;
use querent_vocabulary::Assignment;

use crate::config::Config;
use crate::dialogue::{CONTRADICTORY, Dialogue, FINISHED};
use crate::person::Outlook;
use crate::session::Session;
use crate::{ConstraintsReport, Error, Progress, Source};
use config::ConstraintsSpec;
use model::Part;
use problem::Fallback;
use worded::Worded;

/// The most variables that a person is asked about at once while a rule is searched for, by default.
const FOR_PEOPLE: usize = 12;

#[derive(Debug)]
pub struct Constraints {
    pub problem: Arc<Problem>,
    settings: Settings,
    /// The file of each known solution.
    origins: Vec<PathBuf>,
}

impl Constraints {
    pub fn new(spec: &ConstraintsSpec, config: &Config, source: &Source) -> Result<Self, Error> {
        Self::with(spec, config, source, false)
    }

    /// For a journal of format 1. It was begun when `guided` took the six comparisons by default, and
    /// may have been finished before there were checks beyond the language.
    pub fn for_first_format(
        spec: &ConstraintsSpec,
        config: &Config,
        session: &Session,
    ) -> Result<Self, Error> {
        let mut constraints = Self::with(spec, config, session.source, true)?;
        constraints.settings.may_skip_closing = session.is_read_only;
        Ok(constraints)
    }

    fn with(
        spec: &ConstraintsSpec,
        config: &Config,
        source: &Source,
        wants_language: bool,
    ) -> Result<Self, Error> {
        let mut settings =
            config.settings(&source.text).map_err(|mistake| source.error(mistake))?;
        let is_open = settings.learner == Learner::Guided && !wants_language;
        let fallback = if is_open { Fallback::Nothing } else { Fallback::Comparisons };
        let (problem, origins) = problem::build(spec, source, fallback)?;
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
        if let Some((_, accepts)) =
            config.person(&source.text).map_err(|mistake| source.error(mistake))?
        {
            let judges_parts = accepts.is_none_or(|accepts| accepts.contains(&Kind::Partial));
            settings.search_size = judges_parts.then_some(FOR_PEOPLE);
            settings.is_person = true;
        }
        Ok(Self { problem: problem.into(), settings, origins })
    }

    pub fn run(&self, session: &Session) -> Result<ConstraintsReport, Error> {
        let problem = &self.problem;
        tracing::info!(
            "{} variables, {} candidates",
            problem.vocabulary.len(),
            problem.bias.size()
        );
        let (learned, run, reference) = session.converse(self)?;
        let model = model::Model::new(problem.clone(), learned);
        let verdict = reference.map(|reference| verify::verify(&model, &reference));
        Ok(ConstraintsReport::new(self, model, run, verdict))
    }

    fn in_words(&self, claims: &Claims) -> Vec<String> {
        Part::new(&self.problem, claims, &[]).sentences(&self.problem.vocabulary)
    }
}

impl Dialogue for Constraints {
    type Learned = Learned;

    fn subject(&self) -> Subject<'_> {
        Subject { vocabulary: &self.problem.vocabulary, ontology: &[] }
    }

    fn names(&self) -> Option<&querent_ontology::Names> {
        None
    }

    fn past(&self) -> &[Assignment] {
        &self.problem.solutions
    }

    fn default_generator(&self) -> &'static str {
        match self.settings.learner {
            Learner::Guided => "even-odds",
            Learner::QuAcq => "max",
            _ => "max-b",
        }
    }

    fn for_people(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Partial, Kind::Rule, Kind::Bound]
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String> {
        let Self { problem, settings, .. } = self;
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

    fn learn(
        &self,
        session: &Session,
        oracle: &mut dyn Oracle,
        generator: &mut dyn Generator,
        outlook: Option<&RefCell<Outlook>>,
    ) -> Result<Learned, Error> {
        let oracle = &mut Worded { oracle, problem: &self.problem };
        Ok(acquire(&self.problem, &self.settings, oracle, generator, |progress, so_far| {
            session.watch.borrow_mut()(Progress::Constraints(progress));
            if let Some(outlook) = outlook {
                outlook.replace(Outlook { left: progress.left, model: self.in_words(&so_far()) });
            }
            session.limits.check()
        }))
    }

    fn outcome(&self, learned: &Learned) -> Option<(&'static str, Vec<String>)> {
        let ending = match learned.ending {
            Ending::Complete => FINISHED,
            Ending::Collapsed(_) => CONTRADICTORY,
            Ending::Halted(_) => return None,
        };
        let mut model = learned.confirmed.clone();
        model.extend(&learned.presumed);
        Some((ending, self.in_words(&model)))
    }
}
