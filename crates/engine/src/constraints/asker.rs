//! A loaded problem of constraints, and its learner.

use std::sync::Arc;

use querent_acquisition::{self as acquisition, Learned, Learner, Problem, Settings};
use querent_config::{self as config, ConfigError, Document, LearnerOptions};
use querent_journal::{Entry, Subject};
use querent_ontology::Stop;
use querent_oracle::{Halt, Kind, Oracle};
use querent_plugin::Generator;
use querent_vocabulary::Vocabulary;
use querent_wording::scene::{Ending, Presenter};

use super::build::{self, Built, Fallback, Origin};
use super::model::Modeller;
use super::report::ConstraintsReport;
use super::start::Start;
use super::verify::verify;
use super::wishes;
use super::worded::Worded;
use crate::dialogue::{Asker, Conversation, converse};
use crate::error::Error;
use crate::session::{Monitor, Session};
use crate::shared::Outlook;
use crate::state::Progress;

pub struct Constraints {
    problem: Arc<Problem>,
    vocabulary: Arc<Vocabulary>,
    start: Arc<Start>,
    settings: Settings,
    /// For each known solution.
    origins: Vec<Origin>,
}

impl Constraints {
    pub fn new(spec: &config::Constraints, session: &Session, stop: &Stop) -> Result<Self, Error> {
        let job = &session.job;
        let mut settings = job.config.acquisition_settings()?;
        if settings.learner == Learner::Guided {
            warn_of_ignored(&job.config.learner_options);
        }

        // An old journal was begun when `guided` took the six comparisons by default, and may have been
        // finished before there were checks beyond the language.
        let has_old_journal = session.has_old_journal();
        settings.may_skip_closing = has_old_journal && session.lacks_person();
        settings.takes_first_word = has_old_journal;
        let fallback = if settings.learner == Learner::Guided && !has_old_journal {
            Fallback::Nothing
        } else {
            Fallback::Comparisons
        };

        let Built { problem, start, origins } = build::problem(spec, job, fallback, stop)?;
        check_question_size(&problem, &settings)?;
        let vocabulary = job.vocabulary.clone();
        Ok(Self { problem: problem.into(), vocabulary, start: start.into(), settings, origins })
    }

    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        let Problem { vocabulary, bias, known, solutions, .. } = &*self.problem;
        vec![
            ("variables", vocabulary.len()),
            ("candidates", bias.size()),
            ("scopes", bias.scope_ids().len()),
            ("known", known.len()),
            ("solutions", solutions.len()),
        ]
    }

    pub fn run(&self, session: &Session) -> Result<ConstraintsReport, Error> {
        tracing::info!(
            "{} variables, {} candidates",
            self.vocabulary.len(),
            self.problem.bias.size()
        );
        let Conversation { mut learned, answers, interview, reference } =
            converse(session, self, None)?;
        learned.uncertain.bounds.extend(self.start.unanswered(&answers));
        let model = self.modeller().at_the_end(&learned, &answers);

        let verdict = reference.map(|it| verify(&model, &it, &session.timed().stop()));
        let report = ConstraintsReport::new(
            &self.problem,
            &learned,
            model,
            interview,
            verdict,
            &self.origins,
        );
        Ok(ConstraintsReport { notes: self.start.notes.clone(), ..report })
    }

    fn modeller(&self) -> Modeller {
        let Self { vocabulary, problem, start, .. } = self;
        Modeller { vocabulary: vocabulary.clone(), problem: problem.clone(), start: start.clone() }
    }
}

impl Asker for Constraints {
    type Learned = Learned;

    const FOR_PEOPLE: &[Kind] = &[Kind::Membership, Kind::Partial, Kind::Rule, Kind::Bound];

    fn learner(&self) -> &'static str {
        self.settings.learner.name()
    }

    fn default_generator(&self) -> Option<&'static str> {
        Some(match self.settings.learner {
            Learner::Guided => "even-odds",
            Learner::QuAcq => "max",
            _ => "max-b",
        })
    }

    fn ontology(&self) -> &[Document] {
        &[]
    }

    fn subject(&self) -> Subject {
        Subject {
            vocabulary: self.vocabulary.clone(),
            expects_bounds: self.problem.bias.size() == 0,
            ..Subject::default()
        }
    }

    fn presenter(&self, accepts: &[Kind]) -> Presenter {
        Presenter {
            vocabulary: self.vocabulary.clone(),
            past: self.problem.solutions.clone(),
            past_names: self.origins.iter().map(Origin::name).collect(),
            judges_parts: accepts.contains(&Kind::Partial),
            ..Presenter::default()
        }
    }

    fn check_accepts(&self, accepts: &[Kind]) -> Result<(), String> {
        if !accepts.contains(&Kind::Membership) {
            return Err(
                "constraints are learned by asking about assignments; add `Membership` to \
                `accepts`"
                    .into(),
            );
        }
        if accepts.contains(&Kind::Partial) {
            return Ok(());
        }
        if self.settings.question_size.is_some_and(|size| size < self.vocabulary.len()) {
            return Err("`question_size` needs partial questions; add `accepts: [Membership, \
                Partial]` to the options"
                .into());
        }
        if self.settings.learner != Learner::Guided {
            return Err(format!(
                "`{}` asks about partial assignments, which this oracle does not accept; if it can \
                 judge them, add `accepts: [Membership, Partial]` to its options",
                self.learner()
            ));
        }
        Ok(())
    }

    fn learn(
        &self,
        oracle: &mut dyn Oracle,
        generator: &mut dyn Generator,
        monitor: &Monitor,
    ) -> Result<Learned, Error> {
        let oracle = &mut Worded { oracle, problem: &self.problem };
        let learned = acquisition::acquire(
            &self.problem,
            &self.settings,
            oracle,
            generator,
            |progress, so_far| {
                monitor.report(Progress::Constraints(progress));
                monitor.show_model(progress.left, |answers| {
                    self.modeller().meanwhile(so_far(), answers.into_iter().collect())
                });
                monitor.check()
            },
        );
        Ok(self.start.completed(&self.vocabulary, learned))
    }

    fn ending(learned: &Learned) -> Result<Ending, Halt> {
        match &learned.ending {
            acquisition::Ending::Complete => Ok(Ending::Finished),
            acquisition::Ending::Collapsed(_) => Ok(Ending::Contradictory),
            acquisition::Ending::Halted(halt) => Err(halt.clone()),
        }
    }

    fn outlook(&self, learned: &Learned, answers: &[Entry]) -> Outlook {
        let mut learned = learned.clone();
        learned.uncertain.bounds.extend(self.start.unanswered(answers));
        let model = self.modeller().at_the_end(&learned, answers);
        let caveats = [self.start.notes.clone(), model.all_caveats()].concat();
        Outlook { caveats, ..Outlook::of(model) }
    }

    fn outdated(&self, learned: &Learned, answers: &[Entry]) -> Vec<u64> {
        wishes::outdated(&self.problem, learned, answers)
    }
}

fn warn_of_ignored(options: &LearnerOptions) {
    let others = LearnerOptions { checks: None, grow: None, ..options.clone() };
    if others != LearnerOptions::default() {
        tracing::warn!("`guided` ignores all `learner_options` but `checks` and `grow`");
    }
}

fn check_question_size(
    Problem { bias, .. }: &Problem,
    settings: &Settings,
) -> Result<(), ConfigError> {
    let Some(size) = settings.question_size else { return Ok(()) };
    let widest = bias.scope_ids().map(|scope| bias.scope(scope).len()).max().unwrap_or(1);
    if size < widest {
        let cause = format!("a question needs {widest} variables to test this language");
        return Err(ConfigError::new("limits.question_size", cause));
    }
    Ok(())
}
