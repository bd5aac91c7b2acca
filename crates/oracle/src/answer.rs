//! What an oracle says.

use querent_vocabulary::{Interval, VarId};
use serde::{Deserialize, Serialize};

use crate::instance::Instance;

/// What an oracle says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// It is acceptable, or it holds.
    Yes,
    /// It is not, or it does not.
    No,
    /// "I don't know", which is also called an omission.
    Unknown,
}

/// What comes with an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grounds {
    /// An instance on which the hypothesis and the target differ.
    Counterexample(Instance),
    /// Some variables of the assignment that would get a "no" by themselves.
    Culprits(Vec<VarId>),
    /// For each quantity that was asked about, in order.
    Limits(Vec<Interval>),
}

/// An answer, and what came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Response {
    pub answer: Answer,
    pub grounds: Option<Grounds>,
}

impl From<Answer> for Response {
    fn from(answer: Answer) -> Self {
        Self { answer, grounds: None }
    }
}
