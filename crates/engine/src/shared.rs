//! What a run's thread and its holder share. Whoever locks both takes the board before the journal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use querent_journal::Journal;
use querent_model::{Model, Standing};
use querent_oracle::{Halt, Response};
use querent_wording::scene::Presenter;

use crate::state::{Phase, Progress};

/// How often a wait looks at what cannot wake it, such as the clock or Ctrl-C. Nobody notices this delay.
pub const TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Shared {
    board: Mutex<Board>,
    changed: Condvar,
    pub journal: Mutex<Journal>,
    /// Work polls these two, so they take no lock.
    pub is_cancelled: Arc<AtomicBool>,
    pub is_superseded: AtomicBool,
}

/// What each side leaves for the other.
#[derive(Default)]
pub struct Board {
    pub phase: Phase,
    /// What the learner has said, and the holder has not taken.
    pub unheard: Vec<Progress>,
    pub progress: Option<Progress>,
    /// For a person.
    pub presenter: Option<Presenter>,
    pub outlook: Outlook,
    /// To the person's last reply.
    pub objection: Option<String>,
    /// What the last change did.
    pub notice: Option<String>,
    /// From when the journal is open until a result stands.
    pub takes_changes: bool,
    /// From the holder, to the open question.
    pub response: Option<Response>,
    /// Why the holder has stopped the run.
    pub halt: Option<Halt>,
}

/// What the learner last said of its run, for a person.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    pub left: usize,
    pub model: Vec<String>,
    pub caveats: Vec<String>,
    /// What `model` says, if that is about constraints.
    pub rules: Option<Arc<Model>>,
}

impl Outlook {
    /// With no questions left.
    pub fn in_words(model: Vec<String>, caveats: Vec<String>) -> Self {
        Self { model, caveats, ..Self::default() }
    }

    /// The same for rules.
    pub fn of(rules: Model) -> Self {
        let with = |prefix: &'static str, all: Vec<String>| {
            all.into_iter().map(move |it| format!("{prefix}{it}"))
        };
        let model = with("Given: ", rules.sentences(Standing::Known))
            .chain(rules.sentences(Standing::Confirmed))
            .chain(with("Presumed: ", rules.sentences(Standing::Presumed)))
            .chain(with("Unsure: ", rules.sentences(Standing::Uncertain)))
            .chain(with("A wish: ", rules.wish_sentences()));
        Self { model: model.collect(), rules: Some(rules.into()), ..Self::default() }
    }
}

impl Shared {
    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes whoever waits.
    pub fn enter(&self, board: &mut Board, phase: Phase) {
        board.phase = phase;
        self.changed.notify_all();
    }

    /// Lets go of the board until its phase is one that `is_awaited`, or for `patience`.
    pub fn wait<'a>(
        &self,
        board: MutexGuard<'a, Board>,
        patience: Duration,
        is_awaited: impl Fn(&Phase) -> bool,
    ) -> MutexGuard<'a, Board> {
        let waited = self.changed.wait_timeout_while(board, patience, |it| !is_awaited(&it.phase));
        let (board, _) = waited.unwrap_or_else(PoisonError::into_inner);
        board
    }

    /// Ends the run with `halt` as the reason. A learner that waits for an answer is given that in its
    /// place, and can round off its result. One that works is cancelled.
    pub fn stop(&self, board: &mut Board, halt: Halt) {
        board.halt.get_or_insert(halt);
        if board.phase.turn().is_some() {
            self.enter(board, Phase::Thinking);
        } else {
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
    }
}
