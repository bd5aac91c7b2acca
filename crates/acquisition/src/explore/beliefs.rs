//! How likely each limit is.
//!
//! A candidate may have a limit of its own, or share one with a group. Each such hypothesis starts
//! from its prior, gains by how surprising the known solutions would be without it, and gains again
//! with each member that turns out to have the limit.

use itertools::Itertools;
use querent_solver::Random;
use querent_vocabulary::Network;

use super::evidence::{Basis, Evidence, Excess, Limit, Standing};
use super::samples::Samples;
use crate::catalogue::{Candidate, CandidateId, Form, GroupId, Measure};

/// From this chance on, a candidate is asked about alone.
pub const LIKELY: f32 = 0.35;
/// From this chance on, a run does not end without a test of it.
pub const WORTH_A_TEST: f32 = 0.1;
/// The most that is left of a hypothesis when the teacher has denied it. That proves nothing: the
/// rule may have been forgotten, or follow from others.
const DENIED: f32 = 0.08;
/// No hypothesis is surer than this before an answer has shown it.
const UNSEEN: f32 = 0.97;
/// The surprise that chance alone gives, in nats. A hypothesis has to beat that.
const USUAL_SURPRISE: f32 = 1.5;
/// How much each member that has the limit multiplies a group's odds.
const MEMBER_WEIGHT: f32 = 10.0;
/// Once rejections have shown the limit for this many members, the others are tried one by one.
const BEGUN_WITH: usize = 2;
/// With this many members that have its limit, a group is taken for their reason.
const QUORUM: usize = 3;
/// The chance of a least gap between two values that may be equal.
const ONE_SIDED_GAP: f32 = 1e-4;
/// The same if they may not be.
const GAP: f32 = 0.5;

pub struct Beliefs {
    samples: Samples,
    groups: Vec<GroupBelief>,
    own: Vec<Hypothesis>,
    error_rate: f32,
}

/// That some candidates have a limit.
#[derive(Clone, Copy, Default)]
struct Hypothesis {
    odds: f32,
    /// Plausible and surprising rules come first, since the others often follow from them.
    rank: f32,
    is_denied: bool,
}

#[derive(Default)]
struct GroupBelief {
    hypothesis: Hypothesis,
    /// The highest reading of a member in the known solutions.
    past: i64,
    /// Each member's highest accepted reading, ascending.
    accepted: Vec<i64>,
    /// The members' limits, ascending.
    limits: Vec<i64>,
    /// Those that are part of a confirmed rule.
    confirmed: Vec<i64>,
    /// Those that no group is the reason for.
    one_offs: Vec<i64>,
}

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
    /// Its part of the chance of a "no".
    pub weight: f32,
}

/// The total weight. The chance of a "no" is about `1 - exp(-mass)`.
pub fn mass(suspects: &[Suspect]) -> f32 {
    suspects.iter().map(|suspect| suspect.weight).sum()
}

impl Beliefs {
    pub fn new(error_rate: f64) -> Self {
        Self {
            samples: Samples::default(),
            groups: Vec::new(),
            own: Vec::new(),
            error_rate: error_rate as f32,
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
        evidence.candidate(id).groups.iter().for_each(|&group| self.deny_group(group));
    }

    pub fn deny_group(&mut self, group: GroupId) {
        self.groups[group].hypothesis.is_denied = true;
    }

    /// The chance that `reading` is too high.
    pub fn estimate(&self, evidence: &Evidence, excess: Excess) -> Estimate {
        let mut best = self.apart_from_hunches(evidence, excess);
        if evidence.standing(excess.candidate).limit.is_none() {
            let candidate = evidence.candidate(excess.candidate);
            for &group in
                candidate.groups.iter().filter(|_| gap(evidence, candidate) != Gap::Refuted)
            {
                let chance = self.hunch(evidence, group, excess.reading);
                if chance > best.chance {
                    let belief = &self.groups[group];
                    let has_begun = belief.limits.len() - belief.confirmed.len() >= BEGUN_WITH;
                    best = Estimate { chance, group: Some(group), is_shared: !has_begun };
                }
            }
        }
        best
    }

    /// The chance that an open candidate has a limit that is not known yet.
    pub fn chance(&self, evidence: &Evidence, candidate: CandidateId) -> Estimate {
        self.estimate(evidence, Excess { candidate, reading: evidence.highest(candidate) })
    }

    /// The chance that all members of a group have one limit below `reading`, if none has shown it yet.
    pub fn hunch(&self, evidence: &Evidence, group: GroupId, reading: i64) -> f32 {
        let belief = &self.groups[group];
        let top = belief.top();
        if reading <= top {
            return 0.0;
        }
        let member = evidence.candidate(evidence.catalogue().groups[group].members[0]);
        belief.hypothesis.chance(evidence, member, belief.past, top, reading)
    }

    /// As [`Self::estimate`], without the groups in which no member has shown the limit.
    pub fn apart_from_hunches(
        &self,
        evidence: &Evidence,
        Excess { candidate: id, reading }: Excess,
    ) -> Estimate {
        let candidate = evidence.candidate(id);
        let standing = evidence.standing(id);
        let alone = |chance| Estimate { chance, ..Estimate::default() };
        if reading <= standing.accepted {
            return alone(0.0);
        } else if reading > evidence.highest(id) {
            return alone(1.0);
        } else if standing.limit.is_some() {
            return alone(self.tighter(evidence, id, reading));
        }
        let own = self.own[id];
        match gap(evidence, candidate) {
            Gap::Begun => return alone(gap_below(standing.accepted, reading)),
            Gap::Refuted => return alone(ONE_SIDED_GAP),
            Gap::Unknown => {}
        }
        let mut best =
            alone(own.chance(evidence, candidate, standing.past, standing.accepted, reading));
        for &group in &candidate.groups {
            let belief = &self.groups[group];
            let within = |limits: &[i64]| {
                count_below(limits, reading) - count_below(limits, standing.accepted)
            };
            if belief.limits.is_empty() || within(&belief.limits) == 0 {
                continue;
            }
            let loosest = belief.limits[count_below(&belief.limits, reading) - 1];
            let refuted = belief.accepted.len() - count_below(&belief.accepted, loosest + 1);
            let estimate = if refuted == 0 {
                // The members of a confirmed rule are one piece of evidence.
                let repeated = within(&belief.confirmed).saturating_sub(1);
                Estimate {
                    chance: belief.followed_by(within(&belief.limits) - repeated),
                    group: Some(group),
                    is_shared: false,
                }
            } else {
                let one_offs = within(&belief.one_offs) as f32;
                let boost =
                    if candidate.is_plain() { (own.odds / candidate.prior).max(0.5) } else { 1.0 };
                let chance = to_chance(boost * one_offs / (refuted + 2) as f32);
                alone(chance.min(if own.is_denied { DENIED } else { UNSEEN }))
            };
            if estimate.chance > best.chance {
                best = estimate;
            }
        }
        best
    }

    /// How early a likely candidate should be asked about.
    pub fn rank(&self, id: CandidateId, estimate: Estimate) -> f32 {
        /// More than any prior or surprise adds: a rule that has begun to show is followed through.
        const BEGUN: f32 = 20.0;
        let has_begun = estimate.group.is_some() && !estimate.is_shared;
        self.merit(id, estimate) + if has_begun { BEGUN } else { 0.0 }
    }

    /// How plausible and how surprising the rule is that `estimate` comes from.
    pub fn merit(&self, id: CandidateId, estimate: Estimate) -> f32 {
        estimate.group.map_or(self.own[id].rank, |group| self.groups[group].hypothesis.rank)
    }

    /// The highest accepted reading of any member.
    pub fn top(&self, group: GroupId) -> i64 {
        self.groups[group].top()
    }

    /// How many members of the group have a limit.
    pub fn support(&self, group: GroupId) -> usize {
        self.groups[group].limits.len()
    }

    /// What `assignment` may be rejected for, the weightiest first.
    pub fn suspects(
        &self,
        evidence: &Evidence,
        assignment: &querent_vocabulary::Assignment,
    ) -> Vec<Suspect> {
        let excesses = evidence.excesses(assignment).into_iter();
        let estimates =
            excesses.map(|excess| (excess, self.estimate(evidence, excess))).collect_vec();
        let mut sharers = rustc_hash::FxHashMap::<_, f32>::default();
        for (_, estimate) in estimates.iter().filter(|(_, it)| it.is_shared) {
            *sharers.entry(estimate.group).or_default() += 1.0;
        }
        let suspect = |(excess, estimate): (Excess, Estimate)| {
            let share = if estimate.is_shared { 1.0 / sharers[&estimate.group] } else { 1.0 };
            Suspect { excess, estimate, weight: -libm::log1pf(-estimate.chance.min(0.999)) * share }
        };
        let mut suspects = estimates.into_iter().map(suspect).collect_vec();
        suspects.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        suspects
    }

    /// For a candidate that has a limit: the chance that the true one is below `reading`.
    fn tighter(&self, evidence: &Evidence, id: CandidateId, reading: i64) -> f32 {
        let standing = evidence.standing(id);
        let Some(limit) = &standing.limit else { return 0.0 };
        let share =
            (reading - standing.accepted) as f32 / (limit.at + 1 - standing.accepted) as f32;
        if matches!(limit.basis, Basis::Given | Basis::Implied | Basis::Presumed | Basis::Doubted) {
            return if limit.basis == Basis::Given { share * self.error_rate } else { 0.0 };
        }
        let alike = |&group: &GroupId| {
            let limits = &self.groups[group].limits;
            count_below(limits, limit.at + 1) - count_below(limits, limit.at)
        };
        // Others with the same limit suggest that it is tight. It still has to be seen once.
        let alike = evidence.candidate(id).groups.iter().map(alike).max().unwrap_or(1).max(1);
        share / (alike as f32).min(0.45 / WORTH_A_TEST)
    }

    fn weigh(&mut self, evidence: &Evidence, changed: Vec<CandidateId>) {
        let catalogue = evidence.catalogue();
        self.own.resize(catalogue.candidates.len(), Hypothesis::default());
        let mut is_stale = vec![false; self.groups.len()];
        is_stale.resize(catalogue.groups.len(), true);
        self.groups.resize_with(catalogue.groups.len(), GroupBelief::default);
        for id in changed {
            let candidate = evidence.candidate(id);
            candidate.groups.iter().for_each(|&group| is_stale[group] = true);
            if evidence.is_open(id) {
                let surprise =
                    self.samples.surprise(evidence, &[id], evidence.standing(id).accepted);
                self.own[id].weigh(evidence, candidate.prior, surprise);
            }
        }
        let stale = is_stale.into_iter().positions(|is_stale| is_stale).collect_vec();
        stale.iter().for_each(|&group| self.weigh_group(evidence, group));
        for group in
            stale.into_iter().filter(|&it| !self.groups[it].limits.is_empty()).collect_vec()
        {
            let members = catalogue.groups[group].members.iter();
            let one_offs = members.filter_map(|&id| self.one_off(evidence, id)).sorted().collect();
            self.groups[group].one_offs = one_offs;
        }
    }

    fn weigh_group(&mut self, evidence: &Evidence, id: GroupId) {
        let group = &evidence.catalogue().groups[id];
        let belief = &mut self.groups[id];
        let standings = group.members.iter().map(|&member| evidence.standing(member));
        belief.past = standings.clone().map(|standing| standing.past).max().unwrap_or(0);
        belief.accepted.clear();
        belief.accepted.extend(standings.clone().map(|standing| standing.accepted));
        belief.accepted.sort_unstable();
        let limits = standings.filter_map(|standing| standing.limit.as_ref());
        let confirmed = limits.clone().filter(|it| it.basis == Basis::Confirmed);
        belief.confirmed = confirmed.map(|it| it.at).sorted().collect();
        belief.limits =
            limits.filter(|it| it.basis != Basis::Doubted).map(|it| it.at).sorted().collect();
        if group.prior > 0.0 && belief.top() < evidence.candidate(group.members[0]).ceiling {
            let surprise = self.samples.surprise(evidence, &group.members, belief.top());
            belief.hypothesis.weigh(evidence, group.prior, surprise / group.overlap);
        }
    }

    /// The candidate's limit, if it has one that no group is the reason for.
    pub fn one_off(&self, evidence: &Evidence, id: CandidateId) -> Option<i64> {
        let limit = evidence.standing(id).limit.as_ref()?.at;
        let is_reason = |&group: &GroupId| {
            let belief = &self.groups[group];
            belief.top() <= limit && belief.limits.len() >= QUORUM
        };
        (!evidence.candidate(id).groups.iter().any(is_reason)).then_some(limit)
    }
}

impl GroupBelief {
    fn top(&self) -> i64 {
        self.accepted.last().copied().unwrap_or(i64::MAX)
    }

    /// The chance that the next member has the limit, when so many have it and none is without.
    fn followed_by(&self, limited: usize) -> f32 {
        let by_succession = (limited + 1) as f32 / (limited + 2) as f32;
        if limited >= QUORUM {
            return by_succession;
        }
        to_chance(self.hypothesis.odds * MEMBER_WEIGHT.powi(limited as i32)).min(by_succession)
    }
}

impl Hypothesis {
    fn weigh(&mut self, evidence: &Evidence, prior: f32, surprise: f32) {
        /// Whatever follows from a rule is as surprising as the rule. Past this, the prior decides.
        const MOST_SURPRISE: f32 = 7.5;
        let usual = if evidence.known_solutions().is_empty() { 0.0 } else { USUAL_SURPRISE };
        self.odds = prior * libm::expf(surprise.min(MOST_SURPRISE) - usual);
        self.rank = libm::logf(prior) + libm::log1pf(surprise);
    }

    /// The chance of a limit below `reading`, when readings up to `accepted` are known to be fine.
    fn chance(
        self,
        evidence: &Evidence,
        candidate: &Candidate,
        past: i64,
        accepted: i64,
        reading: i64,
    ) -> f32 {
        let chance = to_chance(self.odds).min(if self.is_denied { DENIED } else { UNSEEN });
        if candidate.is_plain() {
            return chance;
        }
        let below = |reading| chance * share_below(evidence, candidate, past, reading);
        (below(reading) - below(accepted)) / (1.0 - below(accepted))
    }
}

/// If there is a limit: the chance that it is below `reading`. Limits tend to lie at what the known
/// solutions reach, or just beyond.
fn share_below(evidence: &Evidence, candidate: &Candidate, past: i64, reading: i64) -> f32 {
    const NEAR_THE_PAST: f32 = 0.75;
    /// In a wide range, a step is so small a part of it.
    const STEPS: f32 = 16.0;
    let range = (candidate.ceiling - candidate.floor) as f32;
    let natural = |reading: i64| match &candidate.measure {
        // Comparisons mostly have a small constant, or none.
        Measure::Relation(Form::Linear(_), scope) if scope.len() > 1 => {
            let reading = reading as f32;
            0.5 + 0.5 * reading / (1.0 + reading.abs())
        }
        Measure::Relation(Form::Closeness { .. }, _) => -1.0 / reading.min(-1) as f32,
        _ => ((reading - candidate.floor) as f32 / range).clamp(0.0, 1.0),
    };
    let anywhere =
        (natural(reading) - natural(past)).max(0.0) / (1.0 - natural(past)).max(f32::EPSILON);
    if evidence.known_solutions().is_empty() {
        return anywhere;
    }
    let steps = (reading - past).max(0) as f32 / (range / STEPS).max(1.0);
    NEAR_THE_PAST * (1.0 - 1.0 / ((1.0 + steps) * (1.0 + steps))) + (1.0 - NEAR_THE_PAST) * anywhere
}

/// What is known of a least gap from whether its two values may be equal.
#[derive(PartialEq, Eq)]
enum Gap {
    Begun,
    Refuted,
    Unknown,
}

fn gap(evidence: &Evidence, candidate: &Candidate) -> Gap {
    let Measure::Relation(Form::Closeness { .. }, scope) = candidate.measure else {
        return Gap::Unknown;
    };
    let equal = evidence.catalogue().relation(Form::Equal, scope);
    match equal.map(|id| evidence.standing(id)) {
        Some(equal) if equal.accepted > 0 => Gap::Refuted,
        Some(Standing { limit: Some(Limit { basis: Basis::Witness(_), .. }), .. }) => Gap::Begun,
        _ => Gap::Unknown,
    }
}

/// The chance that a gap of `-reading` is too small, when one of `-accepted` is not. Small gaps are common.
fn gap_below(accepted: i64, reading: i64) -> f32 {
    let too_small = |reading: i64| GAP * libm::powf(0.7, (-1 - reading) as f32);
    (too_small(reading) - too_small(accepted)) / (1.0 - too_small(accepted))
}

fn to_chance(odds: f32) -> f32 {
    odds / (1.0 + odds)
}

fn count_below(ascending: &[i64], limit: i64) -> usize {
    ascending.partition_point(|&it| it < limit)
}
