//! All that the explorer knows and believes.

use itertools::Itertools;
use querent_solver::{Random, Repair};
use querent_vocabulary::{Assignment, Network};

use super::beliefs::{Beliefs, Estimate, Suspect};
use super::evidence::{Evidence, Excess};
use super::requirement::repair;
use crate::catalogue::CandidateId;

pub struct Theory<'a> {
    /// Constraints that are not in question. No question breaks them.
    pub given: &'a Network,
    pub evidence: Evidence<'a>,
    pub beliefs: Beliefs,
}

/// An open candidate, and how likely it is to have a limit that is not known yet.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub candidate: CandidateId,
    pub estimate: Estimate,
}

impl Theory<'_> {
    /// Has the beliefs catch up with the evidence.
    pub fn update(&mut self) {
        self.beliefs.update(&mut self.evidence);
    }

    /// The same, with fresh samples.
    pub fn reconsider(&mut self, random: &mut Random) {
        self.beliefs.reconsider(&mut self.evidence, self.given, random);
    }

    /// A search for solutions of the model so far.
    pub fn repair(&self) -> Repair<'_> {
        repair(&self.evidence, self.given, |_, _| true)
    }

    pub fn suspects(&self, assignment: &Assignment) -> Vec<Suspect> {
        self.beliefs.suspects(&self.evidence, assignment)
    }

    pub fn lead(&self, candidate: CandidateId) -> Lead {
        Lead { candidate, estimate: self.beliefs.chance(&self.evidence, candidate) }
    }

    /// The open candidates with at least this chance, in the order in which to ask about them.
    pub fn leads(&self, least: f32) -> Vec<Lead> {
        let all = self.evidence.open().map(|candidate| self.lead(candidate));
        let ranked = all.filter(|lead| lead.estimate.chance >= least).map(|lead| {
            // A limit that is not yet tight is finished first.
            let has_limit = self.evidence.standing(lead.candidate).limit.is_some();
            (
                lead,
                if has_limit { f32::MAX } else { self.beliefs.rank(lead.candidate, lead.estimate) },
            )
        });
        ranked.sorted_by(|one, other| other.1.total_cmp(&one.1)).map(|(lead, _)| lead).collect()
    }

    /// The reading that is as likely to be too high as not, given that some is.
    pub fn aim(&self, lead: Lead) -> Excess {
        let candidate = lead.candidate;
        let chance =
            |reading| self.beliefs.estimate(&self.evidence, Excess { candidate, reading }).chance;
        self.first_reading(candidate, |reading| chance(reading) >= lead.estimate.chance / 2.0)
    }

    /// The lowest open reading from which `is_enough` holds, or else the highest.
    pub fn first_reading(&self, candidate: CandidateId, is_enough: impl Fn(i64) -> bool) -> Excess {
        let mut low = self.evidence.standing(candidate).accepted + 1;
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
}
