//! How likely each limit is.
//!
//! A candidate may have a limit of its own, or share one with a group. Each such hypothesis starts
//! from its prior, gains by how surprising the known solutions would be without it, and gains again
//! with each member that turns out to have the limit.

mod estimate;
mod gap;
mod group;
mod hypothesis;

use itertools::Itertools;
use querent_solver::Random;
use querent_vocabulary::{Assignment, Network};

use super::evidence::Evidence;
use super::limit::{Basis, Excess, Limit};
use super::samples::Samples;
use crate::catalogue::{CandidateId, GroupId};
use crate::slips::Slips;
pub use estimate::{Estimate, LIKELY, Suspect, WORTH_A_TEST, mass};
use gap::Gap;
use group::{GroupBelief, Precedent};
use hypothesis::{Hypothesis, Seen, to_chance};

/// More rank than any prior or surprise adds: a rule that has begun to show is followed through.
const RANK_OF_THE_BEGUN: f32 = 20.0;
/// The known solutions may lower the odds of one more one-off by no more than this factor.
const LEAST_BOOST: f32 = 0.5;
/// Others with the same limit suggest that it is tight, and divide the chance of a tighter one. It
/// still has to be seen once, so they divide by no more than leaves an even chance worth a test.
const MOST_DISCOUNT: f32 = 0.45 / WORTH_A_TEST;

pub struct Beliefs {
    samples: Samples,
    groups: Vec<GroupBelief>,
    /// By candidate: that it has a limit of its own.
    own: Vec<Hypothesis>,
    error_rate: f32,
}

impl Beliefs {
    pub fn new(slips: Slips) -> Self {
        Self {
            samples: Samples::default(),
            groups: Vec::new(),
            own: Vec::new(),
            error_rate: slips.rate as f32,
        }
    }

    /// Draws samples of the model as it is now, and weighs everything anew.
    pub fn reconsider(&mut self, evidence: &mut Evidence, given: &Network, random: &mut Random) {
        if !evidence.known_solutions().is_empty() {
            self.samples.update(evidence, given, random);
        }
        evidence.take_changed();
        self.weigh(evidence, (0..evidence.catalogue().candidates.len()).collect());
    }

    /// Catches up with the evidence.
    pub fn update(&mut self, evidence: &mut Evidence) {
        let changed = evidence.take_changed();
        self.weigh(evidence, changed);
    }

    /// The teacher has no rule about this candidate, or about any group of it.
    pub fn deny(&mut self, evidence: &Evidence, id: CandidateId) {
        self.own[id].is_denied = true;
        for &group in &evidence.candidate(id).groups {
            self.deny_group(group);
        }
    }

    pub fn deny_group(&mut self, group: GroupId) {
        self.groups[group].hypothesis.is_denied = true;
    }

    /// What `assignment` may be rejected for, the weightiest first.
    pub fn suspects(&self, evidence: &Evidence, assignment: &Assignment) -> Vec<Suspect> {
        let excesses = evidence.excesses(assignment).into_iter();
        Suspect::weigh_all(
            excesses.map(|excess| (excess, self.estimate(evidence, excess))).collect(),
        )
    }

    /// The chance that a reading is too high: the greatest that any hypothesis gives it.
    pub fn estimate(&self, evidence: &Evidence, excess: Excess) -> Estimate {
        let mut best = self.individual_estimate(evidence, excess);
        let candidate = evidence.candidate(excess.candidate);
        if evidence.standing(excess.candidate).limit.is_some()
            || Gap::of(evidence, candidate) == Some(Gap::MayBeEqual)
        {
            return best;
        }
        for &group in &candidate.groups {
            let chance = self.group_chance(evidence, group, excess.reading);
            if chance > best.chance {
                best = Estimate {
                    chance,
                    group: Some(group),
                    is_shared: !self.groups[group].has_begun(),
                };
            }
        }
        best
    }

    /// The chance that all members of a group have one limit below `reading`, whatever they have shown of it.
    pub fn group_chance(&self, evidence: &Evidence, group: GroupId, reading: i64) -> f32 {
        let belief = &self.groups[group];
        if reading <= belief.top() {
            return 0.0;
        }
        let member = evidence.candidate(evidence.catalogue().groups[group].members[0]);
        belief.hypothesis.chance(evidence, member, belief.seen(), reading)
    }

    /// The chance that a reading is too high by the candidate's own hypothesis, or by the limits that
    /// others in its groups have shown.
    pub fn individual_estimate(&self, evidence: &Evidence, excess: Excess) -> Estimate {
        let Excess { candidate: id, reading } = excess;
        let candidate = evidence.candidate(id);
        let standing = evidence.standing(id);
        if reading <= standing.accepted {
            return Estimate::alone(0.0);
        }
        if reading > evidence.highest(id) {
            return Estimate::alone(1.0);
        }
        if let Some(limit) = &standing.limit {
            return Estimate::alone(self.chance_of_tighter(evidence, excess, limit));
        }
        if let Some(gap) = Gap::of(evidence, candidate) {
            return Estimate::alone(gap.chance(standing.accepted, reading));
        }

        let own = self.own[id];
        let seen = Seen { past: standing.past, accepted: standing.accepted };
        let mut best = Estimate::alone(own.chance(evidence, candidate, seen, reading));
        for &group in &candidate.groups {
            let estimate = match self.groups[group].precedent(standing.accepted..reading) {
                None => continue,
                Some(Precedent::Rule(chance)) => {
                    Estimate { chance, group: Some(group), is_shared: false }
                }
                Some(Precedent::Scattered { one_offs, without }) => {
                    let boost = if candidate.is_plain() {
                        (own.odds / candidate.prior).max(LEAST_BOOST)
                    } else {
                        1.0
                    };
                    let odds = boost * one_offs as f32 / (without + 2) as f32;
                    Estimate::alone(to_chance(odds).min(own.cap()))
                }
            };
            if estimate.chance > best.chance {
                best = estimate;
            }
        }
        best
    }

    /// How early a likely candidate should be asked about.
    pub fn rank(&self, id: CandidateId, estimate: Estimate) -> f32 {
        let bonus = if estimate.established_group().is_some() { RANK_OF_THE_BEGUN } else { 0.0 };
        self.merit(id, estimate) + bonus
    }

    /// How plausible and how surprising the rule is that `estimate` comes from.
    pub fn merit(&self, id: CandidateId, estimate: Estimate) -> f32 {
        match estimate.group {
            Some(group) => self.groups[group].hypothesis.rank,
            None => self.own[id].rank,
        }
    }

    /// The highest accepted reading of any member.
    pub fn top(&self, group: GroupId) -> i64 {
        self.groups[group].top()
    }

    /// How many members of the group have a limit.
    pub fn support(&self, group: GroupId) -> usize {
        self.groups[group].support()
    }

    /// The candidate's limit, if it has one that no group is the reason for.
    pub fn one_off(&self, evidence: &Evidence, id: CandidateId) -> Option<i64> {
        let limit = evidence.standing(id).limit.as_ref()?.at;
        let has_reason = evidence
            .candidate(id)
            .groups
            .iter()
            .any(|&group| self.groups[group].is_reason_for(limit));
        if has_reason { None } else { Some(limit) }
    }

    /// For a candidate that has a `limit`: the chance that the true one is below the reading.
    fn chance_of_tighter(&self, evidence: &Evidence, excess: Excess, limit: &Limit) -> f32 {
        let accepted = evidence.standing(excess.candidate).accepted;
        let share = (excess.reading - accepted) as f32 / (limit.at + 1 - accepted) as f32;
        match limit.basis {
            Basis::Given => share * self.error_rate,
            Basis::Implied | Basis::Presumed | Basis::Doubted => 0.0,
            Basis::Confirmed | Basis::Witness(_) => {
                let groups = evidence.candidate(excess.candidate).groups.iter();
                let alike = groups
                    .map(|&group| self.groups[group].support_for(limit.at))
                    .fold(1, usize::max);
                share / (alike as f32).min(MOST_DISCOUNT)
            }
        }
    }

    fn weigh(&mut self, evidence: &Evidence, changed: Vec<CandidateId>) {
        // The catalogue may have grown, and its new groups are stale too.
        let catalogue = evidence.catalogue();
        let mut is_stale = vec![false; self.groups.len()];
        is_stale.resize(catalogue.groups.len(), true);
        self.own.resize(catalogue.candidates.len(), Hypothesis::default());
        self.groups.resize_with(catalogue.groups.len(), GroupBelief::default);

        for id in changed {
            let candidate = evidence.candidate(id);
            for &group in &candidate.groups {
                is_stale[group] = true;
            }
            if evidence.is_open(id) {
                let surprise =
                    self.samples.surprise(evidence, &[id], evidence.standing(id).accepted);
                self.own[id].weigh(evidence, candidate.prior, surprise);
            }
        }

        let stale = is_stale.into_iter().positions(|is_stale| is_stale).collect_vec();
        for &group in &stale {
            self.weigh_group(evidence, group);
        }
        // Whether a limit is a one-off depends on all the groups of its candidate, so this comes last.
        for group in stale {
            if self.groups[group].support() > 0 {
                let members = catalogue.groups[group].members.iter();
                self.groups[group].one_offs =
                    members.filter_map(|&id| self.one_off(evidence, id)).sorted().collect();
            }
        }
    }

    fn weigh_group(&mut self, evidence: &Evidence, id: GroupId) {
        let group = &evidence.catalogue().groups[id];
        let belief = &mut self.groups[id];
        belief.tally(evidence, &group.members);
        if group.is_rule() && belief.top() < evidence.candidate(group.members[0]).ceiling {
            let surprise = self.samples.surprise(evidence, &group.members, belief.top());
            belief.hypothesis.weigh(evidence, group.prior, surprise / group.overlap);
        }
    }
}
