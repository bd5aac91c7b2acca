//! One run, as the thread that does its work sees it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use querent_model::Model;
use querent_ontology::Stop;
use querent_oracle::{Exchange, Halt, Kind, Limits, Question};

use crate::job::Job;
use crate::plugins::Plugins;
use crate::shared::{Outlook, Shared};
use crate::state::Progress;

/// What surrounds a run, beside its config.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where plugins are found. By default only the bundled ones are.
    pub plugins: Plugins,
    /// The file that keeps the answers, and from which the run resumes. For a person it is beside the
    /// config's file by default.
    pub journal: Option<PathBuf>,
    /// Without a journal: the answers to resume from.
    pub answers: Vec<Exchange>,
    /// The kinds of question that the holder answers, if the config's oracle is `caller`. By default,
    /// `Membership`.
    pub accepts: Vec<Kind>,
    /// The most questions to ask, in place of the config's limit.
    pub questions: Option<u64>,
    /// If the config asks a person, nobody is there: the journal is only read, and the run stops at the
    /// first question that it does not answer.
    pub is_unattended: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            plugins: Plugins::bundled(),
            journal: None,
            answers: Vec::new(),
            accepts: vec![Kind::Membership],
            questions: None,
            is_unattended: false,
        }
    }
}

pub struct Session {
    pub job: Arc<Job>,
    pub options: Options,
    pub shared: Arc<Shared>,
    pub started: Instant,
}

/// Tells a learner when to stop, and passes on what it says of its progress.
#[derive(Clone)]
pub struct Monitor {
    pub limits: Limits,
    shared: Arc<Shared>,
    has_person: bool,
}

impl Session {
    pub fn new(job: Arc<Job>, options: Options) -> Self {
        Self { job, options, shared: Arc::default(), started: Instant::now() }
    }

    /// Whether the config asks a person, and there is none.
    pub fn lacks_person(&self) -> bool {
        self.job.respondent.is_person() && self.options.is_unattended
    }

    pub fn has_person(&self) -> bool {
        self.job.respondent.is_person() && !self.options.is_unattended
    }

    pub fn journal_path(&self) -> Option<PathBuf> {
        let default = self.job.default_journal().filter(|it| self.has_person() || it.exists());
        self.options.journal.clone().or(default)
    }

    /// Whether its journal was begun by learners that checked less than these do.
    pub fn has_old_journal(&self) -> bool {
        self.journal_path().is_some_and(|path| querent_journal::predates_checks(&path))
    }

    /// Whether its first answer is a label. `None` if it has none yet.
    pub fn began_with_labels(&self) -> Option<bool> {
        match self.journal_path() {
            Some(path) => querent_journal::began_with_labels(&path),
            None => {
                self.options.answers.first().map(|it| matches!(it.question, Question::Label(_)))
            }
        }
    }

    /// Whether instances are kept small. Work goes on as it began, so that stored answers still fit.
    pub fn wants_small_questions(&self) -> bool {
        let begun =
            self.journal_path().and_then(|it| querent_journal::began_with_small_questions(&it));
        begun.unwrap_or(self.job.respondent.is_person())
    }

    /// For work that may take `time_limit` from `start`.
    pub fn monitor(&self, start: Instant, time_limit: Option<Duration>) -> Monitor {
        let limits = Limits {
            questions: self.options.questions.or(self.job.config.limits.questions),
            time: time_limit.map(|limit| (start, limit)),
            interrupted: self.shared.is_cancelled.clone(),
        };
        Monitor { limits, shared: self.shared.clone(), has_person: self.has_person() }
    }

    /// For the whole run, from the start of loading.
    pub fn timed(&self) -> Monitor {
        self.monitor(self.started, self.job.time_limit)
    }

    /// For work that only cancelling stops.
    pub fn untimed(&self) -> Monitor {
        self.monitor(self.started, None)
    }
}

impl Monitor {
    /// Fails once the learner should not go on.
    pub fn check(&self) -> Result<(), Halt> {
        if self.shared.is_superseded.load(Ordering::Relaxed) {
            return Err(Halt::Superseded);
        }
        self.limits.check()
    }

    /// The same, for work that polls.
    pub fn stop(&self) -> Stop {
        let monitor = self.clone();
        Arc::new(move || monitor.check().is_err())
    }

    /// Why work was stopped, if it was. Work that polls is not told.
    pub fn reason(&self) -> Option<Halt> {
        let holders = self.shared.board().halt.clone();
        holders.or_else(|| self.limits.check().err())
    }

    pub fn report(&self, progress: Progress) {
        let mut board = self.shared.board();
        if board.progress != Some(progress) {
            board.progress = Some(progress);
            board.unheard.push(progress);
        }
    }

    /// The model is only put in words if a person will read it.
    pub fn show(&self, left: usize, model: impl FnOnce() -> Vec<String>) {
        if self.has_person {
            let outlook = Outlook { left, ..Outlook::in_words(model(), Vec::new()) };
            self.shared.board().outlook = outlook;
        }
    }

    /// The same for a model of constraints, which is made from the answers so far.
    pub fn show_model(&self, left: usize, model: impl FnOnce(Vec<Exchange>) -> Model) {
        if self.has_person {
            let answers =
                self.shared.journal().entries().iter().map(|it| it.exchange.clone()).collect();
            let outlook = Outlook { left, ..Outlook::of(model(answers)) };
            self.shared.board().outlook = outlook;
        }
    }
}
