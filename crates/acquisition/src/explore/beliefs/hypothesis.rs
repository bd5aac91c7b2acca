//! The odds that some candidates have a limit, and where it would then lie.

use crate::catalogue::{Candidate, Form, Measure};
use crate::explore::evidence::Evidence;

/// The most that is left of a hypothesis when the teacher has denied it. That proves nothing: the
/// rule may have been forgotten, or follow from others. It is just short of being worth a test.
const DENIED: f32 = 0.08;
/// No hypothesis is surer than this before an answer has shown it.
const UNSEEN: f32 = 0.97;
/// The surprise that chance alone gives, in nats. A hypothesis has to beat that.
const USUAL_SURPRISE: f32 = 1.5;
/// Whatever follows from a rule is as surprising as the rule. Past this, the prior decides.
const MOST_SURPRISE: f32 = 7.5;
/// This share of limits lie at what the known solutions reach, or a few steps beyond. The rest lie anywhere.
const NEAR_THE_PAST: f32 = 0.75;
/// A wide range is taken in so many steps.
const STEPS_IN_A_RANGE: f32 = 16.0;

#[derive(Clone, Copy, Default)]
pub struct Hypothesis {
    pub odds: f32,
    /// Plausible and surprising rules come first, since the others often follow from them.
    pub rank: f32,
    pub is_denied: bool,
}

/// How far some candidates have been seen to go.
#[derive(Clone, Copy)]
pub struct Seen {
    /// In the known solutions.
    pub past: i64,
    /// In anything that was accepted.
    pub accepted: i64,
}

impl Hypothesis {
    /// `surprise` is that of the known solutions without the limit, in nats.
    pub fn weigh(&mut self, evidence: &Evidence, prior: f32, surprise: f32) {
        let usual = if evidence.known_solutions().is_empty() { 0.0 } else { USUAL_SURPRISE };
        self.odds = prior * libm::expf(surprise.min(MOST_SURPRISE) - usual);
        self.rank = libm::logf(prior) + libm::log1pf(surprise);
    }

    /// The most chance that it may be given.
    pub fn cap(self) -> f32 {
        if self.is_denied { DENIED } else { UNSEEN }
    }

    /// The chance of a limit below `reading`, for candidates like this one.
    pub fn chance(
        self,
        evidence: &Evidence,
        candidate: &Candidate,
        seen: Seen,
        reading: i64,
    ) -> f32 {
        let of_any_limit = to_chance(self.odds).min(self.cap());
        if candidate.is_plain() {
            return of_any_limit;
        }
        let below = |reading| of_any_limit * share_below(evidence, candidate, seen.past, reading);
        given_none_below(below(reading), below(seen.accepted))
    }
}

/// The chance of a limit below some reading, once a part of that chance has been `ruled_out`.
pub fn given_none_below(chance: f32, ruled_out: f32) -> f32 {
    (chance - ruled_out) / (1.0 - ruled_out)
}

pub fn to_chance(odds: f32) -> f32 {
    odds / (1.0 + odds)
}

/// If there is a limit: the chance that it is below `reading`.
fn share_below(evidence: &Evidence, candidate: &Candidate, past: i64, reading: i64) -> f32 {
    let ruled_out = prior_share_below(candidate, past);
    let anywhere = (prior_share_below(candidate, reading) - ruled_out).max(0.0)
        / (1.0 - ruled_out).max(f32::EPSILON);
    if evidence.known_solutions().is_empty() {
        return anywhere;
    }
    let step = ((candidate.ceiling - candidate.floor) as f32 / STEPS_IN_A_RANGE).max(1.0);
    let steps = (reading - past).max(0) as f32 / step;
    let near_the_past = 1.0 - 1.0 / ((1.0 + steps) * (1.0 + steps));
    NEAR_THE_PAST * near_the_past + (1.0 - NEAR_THE_PAST) * anywhere
}

/// The same before any solution is seen.
fn prior_share_below(candidate: &Candidate, reading: i64) -> f32 {
    match &candidate.measure {
        // Comparisons mostly have a small constant, or none.
        Measure::Relation(Form::Linear(_), scope) if scope.len() > 1 => {
            let reading = reading as f32;
            0.5 + 0.5 * reading / (1.0 + reading.abs())
        }
        Measure::Relation(Form::Closeness { .. }, _) => -1.0 / reading.min(-1) as f32,
        _ => {
            let range = (candidate.ceiling - candidate.floor) as f32;
            ((reading - candidate.floor) as f32 / range).clamp(0.0, 1.0)
        }
    }
}
