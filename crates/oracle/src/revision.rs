//! A teacher's second thoughts about an answer.

use crate::answer::{Answer, Grounds, Response, Wished};
use crate::question::Exchange;

/// What is to become of an answer. An `Option<Answer>` converts to it, with `None` for taking it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revision {
    /// It no longer counts.
    TakeBack,
    /// This one takes its place.
    Answer(Answer),
    /// It is only a wish, with any limits that it gave.
    Wish {
        /// What it costs to break.
        weight: i64,
    },
}

impl Revision {
    /// What takes the place of the `old` answer. `None` if it is taken back, or if the question has to be
    /// put again, since the new answer lacks its limits or its counterexample.
    pub fn of(self, old: &Exchange) -> Option<Response> {
        match self {
            Self::TakeBack => None,
            Self::Answer(answer) => (!old.question.needs_grounds(answer)).then(|| answer.into()),
            Self::Wish { weight } => {
                let limits = match &old.grounds {
                    Some(Grounds::Limits(limits) | Grounds::Wish(Wished { limits, .. })) => {
                        limits.clone()
                    }
                    _ => Vec::new(),
                };
                let wished = Wished { weight, limits };
                old.question.check_wish(Answer::No, &wished).is_ok().then(|| wished.into())
            }
        }
    }

    /// Fails with why the `old` answer cannot be revised so.
    pub fn check(self, old: &Exchange) -> Result<(), String> {
        let Self::Wish { weight } = self else { return Ok(()) };
        old.question.check_weight(weight)
    }
}

impl From<Option<Answer>> for Revision {
    fn from(answer: Option<Answer>) -> Self {
        answer.map_or(Self::TakeBack, Self::Answer)
    }
}
