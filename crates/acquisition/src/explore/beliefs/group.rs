//! What the members of a group have shown, and what that says of the next one.

use std::ops::Range;

use itertools::Itertools;

use super::hypothesis::{Hypothesis, Seen, to_chance};
use crate::catalogue::CandidateId;
use crate::explore::evidence::Evidence;
use crate::explore::limit::Basis;

/// How much each member that has the limit multiplies a group's odds.
const MEMBER_WEIGHT: f32 = 10.0;
/// Once rejections have shown the limit for this many members, the others are tried one by one.
const BEGUN_WITH: usize = 2;
/// With this many members that have its limit, a group is taken for their reason.
const QUORUM: usize = 3;

#[derive(Default)]
pub struct GroupBelief {
    /// That all members have one limit.
    pub hypothesis: Hypothesis,
    /// The highest reading of a member in the known solutions.
    past: i64,
    // All of these ascend.
    /// Each member's highest accepted reading.
    accepted: Vec<i64>,
    /// The members' limits.
    limits: Vec<i64>,
    /// Those that are part of a confirmed rule.
    confirmed: Vec<i64>,
    /// Those that no group is the reason for.
    pub one_offs: Vec<i64>,
}

/// What the limits of other members suggest for one.
pub enum Precedent {
    /// No member is known to go past them, so it follows them with this chance.
    Rule(f32),
    /// So many have a limit of their own, and so many others go past those.
    Scattered { one_offs: usize, without: usize },
}

impl GroupBelief {
    /// Catches up with the standings of its `members`.
    pub fn tally(&mut self, evidence: &Evidence, members: &[CandidateId]) {
        let standings = members.iter().map(|&member| evidence.standing(member));
        self.past = standings.clone().map(|standing| standing.past).max().unwrap_or(0);
        self.accepted.clear();
        self.accepted.extend(standings.clone().map(|standing| standing.accepted));
        self.accepted.sort_unstable();

        let limits = standings.filter_map(|standing| standing.limit.as_ref());
        let confirmed = limits.clone().filter(|limit| limit.basis == Basis::Confirmed);
        let undoubted = limits.filter(|limit| limit.basis != Basis::Doubted);
        self.confirmed = confirmed.map(|limit| limit.at).sorted().collect();
        self.limits = undoubted.map(|limit| limit.at).sorted().collect();
    }

    /// The highest accepted reading of any member.
    pub fn top(&self) -> i64 {
        self.accepted.last().copied().unwrap_or(i64::MAX)
    }

    pub fn seen(&self) -> Seen {
        Seen { past: self.past, accepted: self.top() }
    }

    /// How many members have a limit.
    pub fn support(&self) -> usize {
        self.limits.len()
    }

    /// How many members have just this limit.
    pub fn support_for(&self, limit: i64) -> usize {
        count_in(&self.limits, limit..limit + 1)
    }

    pub fn has_begun(&self) -> bool {
        self.limits.len() - self.confirmed.len() >= BEGUN_WITH
    }

    pub fn is_reason_for(&self, limit: i64) -> bool {
        self.top() <= limit && self.limits.len() >= QUORUM
    }

    /// For a limit in some `range`. `None` if no member has one there.
    #[inline]
    pub fn precedent(&self, range: Range<i64>) -> Option<Precedent> {
        let limited = count_in(&self.limits, range.clone());
        if limited == 0 {
            return None;
        }
        let loosest = self.limits[count_below(&self.limits, range.end) - 1];
        let without = self.accepted.len() - count_below(&self.accepted, loosest + 1);
        if without > 0 {
            return Some(Precedent::Scattered {
                one_offs: count_in(&self.one_offs, range),
                without,
            });
        }
        // The members of a confirmed rule are one piece of evidence.
        let repeated = count_in(&self.confirmed, range).saturating_sub(1);
        Some(Precedent::Rule(self.followed_by(limited - repeated)))
    }

    /// The chance that the next member has the limit, when so many have it and none is without.
    fn followed_by(&self, limited: usize) -> f32 {
        // Laplace's rule of succession.
        let by_succession = (limited + 1) as f32 / (limited + 2) as f32;
        if limited >= QUORUM {
            return by_succession;
        }
        to_chance(self.hypothesis.odds * MEMBER_WEIGHT.powi(limited as i32)).min(by_succession)
    }
}

fn count_below(ascending: &[i64], end: i64) -> usize {
    ascending.partition_point(|&number| number < end)
}

fn count_in(ascending: &[i64], range: Range<i64>) -> usize {
    count_below(ascending, range.end) - count_below(ascending, range.start)
}
