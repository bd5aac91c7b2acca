//! The fields that reports share.

use querent_oracle::{Halt, Tally};
use serde::Serialize;

use crate::plugins::PluginUsed;

/// How a run ended. Every report has one, and dereferences to it.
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

/// Who asked whom, and how much.
#[derive(Clone, Debug, Serialize)]
pub struct Interview {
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

/// Lets the fields of a report's summary be read as the report's own, as they are in JSON.
macro_rules! summarised {
    ($report:ty, $status:ty) => {
        impl std::ops::Deref for $report {
            type Target = $crate::summary::Summary<$status>;

            fn deref(&self) -> &Self::Target {
                &self.summary
            }
        }
    };
}
pub(crate) use summarised;
