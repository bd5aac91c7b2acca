//! Sums, for SAT.

use itertools::Itertools;
use querent_vocabulary::{Sum, Term};

use super::prover::Prover;
use crate::Literal;

/// Counting in unary lets SAT propagate, and takes about this many clauses at most: the total weight
/// times the limit. Larger sums are added in binary.
const MAX_UNARY_CLAUSES: i64 = 40_000;

/// A literal, and what it adds when it is true.
pub type Weighted = (Literal, i64);

/// One limit of a sum, counted as what each value loses against its variable's best one.
pub(super) struct Losses {
    pub terms: Vec<Weighted>,
    /// The most that may be lost.
    pub spare: i64,
}

impl Prover<'_> {
    /// Requires `sum` wherever `condition` holds.
    pub fn require_sum_if(&mut self, condition: Literal, sum: &Sum) {
        if sum.inside {
            self.require_reach(condition, sum, -1, sum.high);
            self.require_reach(condition, sum, 1, sum.low);
        } else {
            let below = self.literal();
            let above = self.literal();
            self.require_any([!condition, below, above]);
            self.require_reach(below, sum, -1, sum.low - 1);
            self.require_reach(above, sum, 1, sum.high + 1);
        }
    }

    /// Under `condition`, the weights of the true literals add up to `most` or less.
    pub(super) fn require_at_most(&mut self, condition: Literal, terms: &[Weighted], most: i64) {
        // A negative weight is a positive one on the opposite literal.
        let most = most - terms.iter().map(|&(_, weight)| weight.min(0)).sum::<i64>();
        let mut positive = Vec::new();
        for &(literal, weight) in terms {
            if weight != 0 {
                positive.push((if weight < 0 { !literal } else { literal }, weight.abs()));
            }
        }
        if most < 0 {
            return self.require_any([!condition]);
        }
        let total: i64 = positive.iter().map(|&(_, weight)| weight).sum();
        if total <= most {
            return;
        }

        if total.saturating_mul(most + 1) <= MAX_UNARY_CLAUSES {
            let digits =
                |&(literal, weight): &Weighted| std::iter::repeat_n(literal, weight as usize);
            let digits = positive.iter().flat_map(digits).collect_vec();
            let more_than = self.formula.count(&digits, most as usize + 1);
            self.tuples += digits.len() * more_than.len();
            self.require_any([!condition, !more_than[most as usize]]);
        } else {
            // The condition takes up all the room above `most`.
            positive.push((condition, total - most));
            self.formula.require_sum_at_most(&positive, total);
        }
    }

    /// Under `condition`, the total can get up to `bound` (`sign` 1) or down to it (`sign` -1).
    fn require_reach(&mut self, condition: Literal, sum: &Sum, sign: i64, bound: i64) {
        if let Some(Losses { terms, spare }) = self.losses(sum, sign, bound) {
            self.require_at_most(condition, &terms, spare);
        }
    }

    /// `None` if the total always gets to `bound`.
    pub(super) fn losses(&mut self, sum: &Sum, sign: i64, bound: i64) -> Option<Losses> {
        let best = |term: &Term| if sign > 0 { term.most } else { -term.least };
        let spare = sum.terms.iter().map(best).sum::<i64>() - sign * bound;
        if spare >= sum.terms.iter().map(|term| term.most - term.least).sum() {
            return None;
        }
        let mut losses = Vec::new();
        for term in &sum.terms {
            let values = self.has[term.variable.index()].iter().zip(term.weights.iter());
            let values = values.map(|(&value, weight)| (value, best(term) - sign * weight));
            self.add_steps(values.collect(), &mut losses);
        }
        Some(Losses { terms: losses, spare })
    }

    /// Of `values`, one is true. Adds a literal for each level that its weight can reach, with the
    /// step up from the level below.
    fn add_steps(&mut self, mut values: Vec<Weighted>, steps: &mut Vec<Weighted>) {
        values.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        values.retain(|&(_, weight)| weight > 0);
        let weight_of = |level: &[Weighted]| {
            let (_, weight) = level[0];
            weight
        };
        let mut levels = values.chunk_by(|(_, one), (_, other)| one == other).peekable();
        let mut higher = None;
        while let Some(level) = levels.next() {
            let reached =
                self.any_of(level.iter().map(|&(value, _)| value).chain(higher).collect());
            let below = levels.peek().map_or(0, |below| weight_of(below));
            steps.push((reached, weight_of(level) - below));
            higher = Some(reached);
        }
    }
}
