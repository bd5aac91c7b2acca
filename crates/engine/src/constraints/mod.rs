//! Runs that acquire constraints.

pub mod config;
pub mod model;
mod problem;
pub mod report;
pub mod verify;

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use querent_acquisition::{Ending, Learned, Learner, Problem, Settings, acquire, stated};
use querent_oracle::{Kind, Oracle, Rule};
use querent_plugin::Generator;
use querent_plugin::host::Subject;
use querent_vocabulary::Constraint;

use crate::config::Config;
use crate::dialogue::{CONTRADICTORY, Dialogue, FINISHED};
use crate::person::{Outlook, condition};
use crate::session::Session;
use crate::{ConstraintsReport, Error, Progress, Source};
use config::ConstraintsSpec;

/// The most variables that a person is asked about at once, by default.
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
        let mut settings =
            config.settings(&source.text).map_err(|mistake| source.error(mistake))?;
        let (problem, origins) = problem::build(spec, source)?;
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
            settings.question_size = settings.question_size.or(judges_parts.then_some(FOR_PEOPLE));
            settings.repeats_rules = false;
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
        let verdict = reference.map(|reference| verify::verify(problem, &learned, &reference));
        Ok(ConstraintsReport::new(self, learned, run, verdict))
    }

    /// The rules that still hold, and then the constraints that are in none of them.
    fn in_words(&self, constraints: &[Constraint], rules: &[Rule]) -> Vec<String> {
        let Problem { vocabulary, bias, .. } = &*self.problem;
        let held: HashSet<_> = constraints.iter().map(|&it| stated(bias, it)).collect();
        let rules = rules
            .iter()
            .filter(|rule| rule.constraints.iter().any(|it| held.contains(it)))
            .collect_vec();
        let covered: HashSet<_> = rules.iter().flat_map(|rule| &rule.constraints).collect();
        let rest = constraints
            .iter()
            .copied()
            .filter(|&it| !covered.contains(&stated(bias, it)))
            .collect_vec();
        let rest = bias.network(vocabulary, &rest);
        rules
            .iter()
            .map(|rule| rule.text.clone())
            .chain(rest.conditions().map(|it| condition(vocabulary, it)))
            .collect()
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

    fn default_generator(&self) -> &'static str {
        match self.settings.learner {
            Learner::Guided => "even-odds",
            Learner::QuAcq => "max",
            _ => "max-b",
        }
    }

    fn for_people(&self) -> Vec<Kind> {
        vec![Kind::Membership, Kind::Partial, Kind::Rule]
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
        Ok(acquire(&self.problem, &self.settings, oracle, generator, |progress, so_far| {
            session.watch.borrow_mut()(Progress::Constraints(progress));
            outlook.into_iter().for_each(|outlook| {
                let (constraints, rules) = so_far();
                outlook.replace(Outlook {
                    left: progress.left,
                    model: self.in_words(&constraints, rules),
                });
            });
            session.limits.check()
        }))
    }

    fn outcome(&self, learned: &Learned) -> Option<(&'static str, Vec<String>)> {
        let ending = match learned.ending {
            Ending::Complete => FINISHED,
            Ending::Collapsed(_) => CONTRADICTORY,
            Ending::Halted(_) => return None,
        };
        Some((
            ending,
            self.in_words(&[&learned.constraints[..], &learned.presumed].concat(), &learned.rules),
        ))
    }
}
