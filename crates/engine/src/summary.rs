//! The fields that reports share. A report dereferences to them, so they read as its own, as in JSON.

use std::ops::Deref;

use querent_oracle::{Halt, Tally};
use serde::Serialize;

use crate::plugins::PluginUsed;

/// How a run ended. Every report has this.
#[derive(Clone, Debug, Serialize)]
pub struct Summary<S = Status> {
    /// In a word.
    pub status: S,
    /// Why it ended early: at a limit, at the user's wish, or since nothing agrees with the answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why it stopped, if something broke.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The seed.
    pub seed: u64,
    /// From the start of loading to the result, with the oracle's time.
    pub seconds: f64,
}

/// How a run that asks questions ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The answers prove the model within a given language, and the closing checks found nothing beyond it.
    Converged,
    /// The model is complete, but answers may be wrong, or it rests on samples.
    Probable,
    /// The model is complete, given the patterns that were taken on trust.
    Presumed,
    /// It ended early; the model is what was confirmed by then.
    Stopped,
    /// The answers contradict each other, or the language of a learner that does not grow.
    Collapsed,
}

/// What every run that asks questions reports.
#[derive(Clone, Debug, Serialize)]
pub struct Interview {
    /// How it ended.
    #[serde(flatten)]
    pub summary: Summary,
    /// If answers may be wrong, or samples stood in for some: the estimated chance that the result is
    /// wrong, or worse than its guarantee.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<f64>,
    /// The questions that reached the oracle.
    pub questions: Tally,
    /// The learner's name.
    pub learner: &'static str,
    /// The generator that ran.
    pub generator: PluginUsed,
    /// The oracle that ran.
    pub oracle: PluginUsed,
    /// The longest that the oracle waited for a question, in seconds.
    pub longest_wait: f64,
}

impl<S> Summary<S> {
    /// With `halt` as its reason, or as its error.
    pub(crate) fn halted_by(self, halt: Option<Halt>) -> Self {
        match halt {
            Some(Halt::Failed(error)) => Self { error: Some(error), ..self },
            Some(other) => Self { reason: Some(other.to_string()), ..self },
            None => self,
        }
    }
}

impl Status {
    pub(crate) fn exit_code(self, has_failed: bool) -> u8 {
        match self {
            _ if has_failed => 1,
            Self::Collapsed => 1,
            Self::Stopped => 3,
            Self::Converged | Self::Probable | Self::Presumed => 0,
        }
    }
}

impl Deref for Interview {
    type Target = Summary;

    fn deref(&self) -> &Summary {
        &self.summary
    }
}
