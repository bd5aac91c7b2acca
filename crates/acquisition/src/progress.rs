//! How far a run is, and the guess at how many questions are left.

use querent_oracle::Halt;

use crate::claims::Claims;
use crate::settings::{Learner, Settings};

/// About how many closing checks `guided` asks, and how many the published learners do.
const GUIDED_CHECKS: usize = 20;
const CLASSIC_CHECKS: usize = 10;
/// If answers may be wrong, one more check is expected for every so many scopes.
const SCOPES_PER_RECHECK: usize = 20;
/// The pace starts as if so many questions had settled so many scopes, which steadies it early on.
const ASSUMED_QUESTIONS: f64 = 10.0;
const ASSUMED_SETTLED: f64 = 15.0;

/// How far a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The questions so far.
    pub questions: u64,
    /// The scopes about which all is known.
    pub settled: usize,
    /// About how many questions are left.
    pub left: usize,
    /// All scopes.
    pub scopes: usize,
}

/// Gives the constraints so far.
pub type SoFar<'a> = dyn Fn() -> Claims + 'a;

/// Hears of a run's progress, can ask for the constraints so far, and may stop it.
pub type Watch<'a> = dyn FnMut(Progress, &SoFar) -> Result<(), Halt> + 'a;

/// Estimates the progress of a run within a language.
pub struct Pace {
    scopes: usize,
    /// The most scopes that have been open.
    most_open: usize,
    /// About how many closing checks are left.
    checks_left: usize,
}

impl Pace {
    pub fn new(settings: &Settings, scopes: usize) -> Self {
        let checks =
            if settings.learner == Learner::Guided { GUIDED_CHECKS } else { CLASSIC_CHECKS };
        let rechecks = if settings.error_rate > 0.0 { scopes / SCOPES_PER_RECHECK } else { 0 };
        Self { scopes, most_open: 0, checks_left: checks + rechecks }
    }

    pub fn count_a_check(&mut self) {
        self.checks_left = self.checks_left.saturating_sub(1);
    }

    /// The `open` scopes go at the pace so far, and then come the closing checks.
    pub fn progress(&mut self, questions: u64, open: usize) -> Progress {
        self.most_open = self.most_open.max(open);
        let settled_by_asking = (self.most_open - open) as f64;
        let questions_per_scope =
            (questions as f64 + ASSUMED_QUESTIONS) / (settled_by_asking + ASSUMED_SETTLED);
        Progress {
            questions,
            settled: self.scopes - open,
            left: (questions_per_scope * open as f64) as usize + self.checks_left.max(1),
            scopes: self.scopes,
        }
    }
}
