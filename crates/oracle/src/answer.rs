//! What an oracle says.

use querent_vocabulary::limits::DATUM;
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
    /// With a "no" to a rule or to a question about limits: it is no rule, but it is wished.
    Wish(Wished),
    /// A person gave this label unasked, so it is no slip.
    Volunteered,
}

/// What a teacher would like to hold, though a solution may break it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wished {
    /// What it costs to break one of its constraints, from 1 to [`Self::MOST_WEIGHT`].
    pub weight: i64,
    /// For each quantity that was asked about, in order. A rule has none.
    #[serde(default)]
    pub limits: Vec<Interval>,
}

/// An answer, and what came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Response {
    pub answer: Answer,
    pub grounds: Option<Grounds>,
}

impl Grounds {
    /// If they are a wish.
    pub fn wish(&self) -> Option<&Wished> {
        match self {
            Self::Wish(wished) => Some(wished),
            _ => None,
        }
    }
}

impl Wished {
    /// For a teacher who gives none. It leaves room for wishes that matter less.
    pub const DEFAULT_WEIGHT: i64 = 10;
    /// The same as for any other weight.
    pub const MOST_WEIGHT: i64 = DATUM as i64;
}

impl From<Wished> for Response {
    fn from(wished: Wished) -> Self {
        Self { answer: Answer::No, grounds: Some(Grounds::Wish(wished)) }
    }
}

impl From<Answer> for Response {
    fn from(answer: Answer) -> Self {
        Self { answer, grounds: None }
    }
}
