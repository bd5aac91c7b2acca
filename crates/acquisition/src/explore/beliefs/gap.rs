//! A least gap between two values. Its chance hangs on whether they may be equal.

use super::hypothesis::given_none_below;
use crate::catalogue::{Candidate, Form, Measure};
use crate::explore::evidence::Evidence;
use crate::explore::limit::Limit;

/// The chance of a least gap between two values that may be equal, which would be an odd rule.
const IF_MAY_BE_EQUAL: f32 = 1e-4;
/// If they may not be, the chance that a gap of 1 is too small as well...
const IF_MUST_DIFFER: f32 = 0.5;
/// ...and what each further unit multiplies that by, since small gaps are common.
const DECAY: f32 = 0.7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    MayBeEqual,
    MustDiffer,
}

impl Gap {
    /// `None` if the candidate is no gap, or neither is known.
    pub fn of(evidence: &Evidence, candidate: &Candidate) -> Option<Self> {
        let Measure::Relation(Form::Closeness { .. }, scope) = candidate.measure else {
            return None;
        };
        let equality = evidence.standing(evidence.catalogue().relation(Form::Equal, scope)?);
        if equality.accepted > 0 {
            Some(Self::MayBeEqual)
        } else if equality.limit.as_ref().and_then(Limit::witness).is_some() {
            Some(Self::MustDiffer)
        } else {
            None
        }
    }

    /// The chance that a gap of `-reading` is too small, when one of `-accepted` is not.
    pub fn chance(self, accepted: i64, reading: i64) -> f32 {
        let too_small = |reading: i64| IF_MUST_DIFFER * libm::powf(DECAY, (-1 - reading) as f32);
        match self {
            Self::MayBeEqual => IF_MAY_BE_EQUAL,
            Self::MustDiffer => given_none_below(too_small(reading), too_small(accepted)),
        }
    }
}
