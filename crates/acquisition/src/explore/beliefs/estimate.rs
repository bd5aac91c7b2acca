//! The chance of one reading, and its weight among the others of an assignment.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::catalogue::{CandidateId, GroupId};
use crate::chance::cost;
use crate::explore::limit::Excess;

/// From this chance on, a candidate is asked about alone: two such would take a question past even odds.
pub const LIKELY: f32 = 0.35;
/// From this chance on, a run does not end without a test of it.
pub const WORTH_A_TEST: f32 = 0.1;
/// No suspect weighs as if it were surer than this, so that every weight is finite.
const SUREST: f32 = 0.999;

/// The chance that a candidate's limit is below some reading.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub chance: f32,
    /// The group that this comes from.
    pub group: Option<GroupId>,
    /// Whether all members of that group stand or fall together, so that its chance counts once.
    pub is_shared: bool,
}

/// A reading that an assignment may be rejected for.
#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub excess: Excess,
    pub estimate: Estimate,
    /// Its part of the [`cost`] of the assignment.
    pub weight: f32,
}

impl Estimate {
    /// One that no group has a part in.
    pub fn alone(chance: f32) -> Self {
        Self { chance, ..Self::default() }
    }

    /// Its group, if members have begun to show the limit one by one.
    pub fn established_group(self) -> Option<GroupId> {
        if self.is_shared { None } else { self.group }
    }
}

impl Suspect {
    pub fn candidate(&self) -> CandidateId {
        self.excess.candidate
    }

    /// Weighs the readings of one assignment. The weightiest come first.
    pub fn weigh_all(estimates: Vec<(Excess, Estimate)>) -> Vec<Self> {
        let mut sharers = FxHashMap::<_, f32>::default();
        for (_, estimate) in estimates.iter().filter(|(_, estimate)| estimate.is_shared) {
            *sharers.entry(estimate.group).or_default() += 1.0;
        }
        let weigh = |(excess, estimate): (Excess, Estimate)| {
            let share = if estimate.is_shared { 1.0 / sharers[&estimate.group] } else { 1.0 };
            Self { excess, estimate, weight: cost(estimate.chance.min(SUREST)) * share }
        };
        let mut suspects = estimates.into_iter().map(weigh).collect_vec();
        Self::sort(&mut suspects);
        suspects
    }

    /// Puts the weightiest first.
    pub fn sort(suspects: &mut [Self]) {
        suspects.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    }
}

/// The total weight. The chance of a "no" is about `1 - exp(-mass)`.
pub fn mass(suspects: &[Suspect]) -> f32 {
    suspects.iter().map(|suspect| suspect.weight).sum()
}
