//! What the holder of a run can see of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use querent_journal::JournalError;
use querent_oracle::Question;
use querent_wording::scene::{Ending, Scene};
use serde::{Deserialize, Serialize};

/// A run at one moment.
#[derive(Clone, Debug)]
pub struct State {
    /// What it is doing.
    pub phase: Phase,
    /// How far the learner last said that it is.
    pub progress: Option<Progress>,
    /// What to show, if a person is asked and the problem is loaded.
    pub scene: Option<Scene>,
}

/// What a run is doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    /// It reads and prepares the problem.
    #[default]
    Loading,
    /// The learner works, or a plugin is asked.
    Thinking,
    /// It waits for its holder's answer.
    Asking {
        /// An answer has to name this.
        turn: Turn,
        /// What is asked.
        question: Arc<Question>,
    },
    /// The questions are over. It waits for a person to change an answer, or to leave.
    Reviewing {
        /// Tells this review from an earlier one.
        turn: Turn,
        /// How the questions ended.
        ending: Ending,
    },
    /// Its report or its error is ready.
    Ended,
}

/// One showing of a question. It keeps a second click, or a second tab, from answering the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Turn(u64);

/// How far a run is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Progress {
    Constraints(querent_acquisition::Progress),
    Fitting(querent_fitting::Progress),
}

/// Why a run did not take an answer or a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The turn is over.
    #[error("that question is no longer open")]
    Stale,
    /// A person's reply cannot be right. The question is open again in a new turn. A form shows this.
    #[error("{0}")]
    Objection(String),
    /// A reply is to a card, and only a person is shown those.
    #[error("this run does not ask a person")]
    NoPerson,
    /// No answer that counts has this number.
    #[error("there is no answer number {0}")]
    NoSuchAnswer(u64),
    /// It is loading, or has its result.
    #[error("the answers of this run cannot be changed now")]
    Closed,
    /// The change could not be stored, which ends the run.
    #[error(transparent)]
    Journal(JournalError),
}

impl Phase {
    /// Whether it goes on without its holder.
    pub fn is_working(&self) -> bool {
        matches!(self, Self::Loading | Self::Thinking)
    }

    /// If it waits for its holder.
    pub fn turn(&self) -> Option<Turn> {
        match self {
            Self::Asking { turn, .. } | Self::Reviewing { turn, .. } => Some(*turn),
            _ => None,
        }
    }
}

impl Turn {
    /// No other turn of any run is the same, so a reply does not outlive its run either.
    pub(crate) fn new() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}
