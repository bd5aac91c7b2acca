//! All that is known and believed about the candidates.

use itertools::Itertools;
use querent_solver::{Random, Repair};
use querent_vocabulary::{Assignment, Network};

use super::beliefs::{Beliefs, Estimate, Suspect};
use super::evidence::Evidence;
use super::limit::{Basis, Excess, Limit};
use super::requirement::repair;
use crate::catalogue::CandidateId;
use crate::slips::Slips;

pub struct Theory<'a> {
    /// Constraints that are not in question. No question breaks them.
    pub given: &'a Network,
    pub evidence: Evidence<'a>,
    pub beliefs: Beliefs,
    /// The number of limits when samples were last drawn.
    sampled_at: Option<usize>,
}

/// That an open candidate has a limit which is not known yet.
#[derive(Clone, Copy, Debug)]
pub struct Conjecture {
    pub candidate: CandidateId,
    pub estimate: Estimate,
}

impl<'a> Theory<'a> {
    /// It has no beliefs until it is first updated or sampled.
    pub fn new(given: &'a Network, evidence: Evidence<'a>, slips: Slips) -> Self {
        Self { given, evidence, beliefs: Beliefs::new(slips), sampled_at: None }
    }

    /// Has the beliefs catch up with the evidence.
    pub fn update(&mut self) {
        self.beliefs.update(&mut self.evidence);
    }

    /// The same, with fresh samples.
    pub fn sample(&mut self, random: &mut Random) {
        self.sampled_at = Some(self.evidence.limit_count());
        self.beliefs.reconsider(&mut self.evidence, self.given, random);
    }

    /// Draws fresh samples if the number of limits has changed.
    pub fn resample(&mut self, random: &mut Random) {
        if self.sampled_at != Some(self.evidence.limit_count()) {
            self.sample(random);
        }
    }

    /// Draws samples if there have been none.
    pub fn sample_once(&mut self, random: &mut Random) {
        if self.sampled_at.is_none() {
            self.sample(random);
        }
    }

    /// Takes the candidate for the reason why `witness` was rejected.
    pub fn convict(&mut self, candidate: CandidateId, witness: Assignment) {
        let at = self.evidence.read(candidate, &witness) - 1;
        self.evidence.limit(candidate, Limit { at, basis: Basis::Witness(witness) });
        self.update();
    }

    /// A search for solutions of the model so far.
    pub fn repair(&self) -> Repair<'_> {
        repair(&self.evidence, self.given, |_, _| true)
    }

    pub fn suspects(&self, assignment: &Assignment) -> Vec<Suspect> {
        self.beliefs.suspects(&self.evidence, assignment)
    }

    /// The chance that a reading is too high.
    pub fn chance(&self, excess: Excess) -> f32 {
        self.beliefs.estimate(&self.evidence, excess).chance
    }

    pub fn conjecture(&self, candidate: CandidateId) -> Conjecture {
        let highest = Excess { candidate, reading: self.evidence.highest(candidate) };
        Conjecture { candidate, estimate: self.beliefs.estimate(&self.evidence, highest) }
    }

    /// Those with at least this chance, in the order in which to ask about them.
    pub fn conjectures(&self, least: f32) -> Vec<Conjecture> {
        self.evidence
            .open()
            .map(|candidate| self.conjecture(candidate))
            .filter(|conjecture| conjecture.estimate.chance >= least)
            .map(|conjecture| (self.rank(conjecture), conjecture))
            .sorted_by(|(one, _), (other, _)| other.total_cmp(one))
            .map(|(_, conjecture)| conjecture)
            .collect()
    }

    /// The reading that is as likely to be too high as not, given that some is.
    pub fn aim(&self, Conjecture { candidate, estimate }: Conjecture) -> Excess {
        self.first_reading(candidate, |reading| {
            self.chance(Excess { candidate, reading }) >= estimate.chance / 2.0
        })
    }

    /// The lowest open reading from which `is_enough` holds, or else the highest.
    pub fn first_reading(&self, candidate: CandidateId, is_enough: impl Fn(i64) -> bool) -> Excess {
        let mut low = self.evidence.nearest_excess(candidate).reading;
        let mut high = self.evidence.highest(candidate);
        while low < high {
            let middle = low + (high - low) / 2;
            if is_enough(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Excess { candidate, reading: high }
    }

    /// A limit that is not yet tight is finished first.
    fn rank(&self, Conjecture { candidate, estimate }: Conjecture) -> f32 {
        let has_limit = self.evidence.standing(candidate).limit.is_some();
        if has_limit { f32::MAX } else { self.beliefs.rank(candidate, estimate) }
    }
}
