//! What a run ends with, and what interrupts it.

use querent_ontology::Graph;
use querent_oracle::Halt;

use crate::settings::Guarantee;

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The answers prove the result, if the target is in the language.
    Converged,
    /// It rests on samples, or on answers that may be wrong.
    Probable {
        /// The chance that it is wrong, or worse than the guarantee.
        risk: f64,
        /// If it rests on samples.
        guarantee: Option<Guarantee>,
    },
    /// It ended early.
    Halted(Halt),
    /// Nothing in the language agrees with the answers.
    Collapsed(String),
}

/// What a run learned.
#[derive(Clone, Debug)]
pub struct Learned {
    /// How it ended.
    pub ending: Ending,
    /// The result, or the hypothesis so far. `None` if nothing is known, or nothing seems to be an answer.
    pub query: Option<Graph>,
    /// Whether it ended before the first hypothesis was whole. Then `query` is too general, if anything.
    pub is_fragment: bool,
    /// How many answers were taken back.
    pub overruled: usize,
}

/// Why a learner cannot go on as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// A limit, or a failure.
    #[error(transparent)]
    Halt(#[from] Halt),
    /// No target in the language agrees with the answers.
    #[error("{0}")]
    Collapse(String),
    /// An answer was taken back. Learning starts again, with the others remembered.
    #[error("an answer was taken back")]
    Retraction,
}

impl Trouble {
    pub(crate) fn stopped(reason: impl Into<String>) -> Self {
        Self::Halt(Halt::Stopped(reason.into()))
    }
}
