//! Constraints that may be broken, for SAT.

use itertools::Itertools;
use querent_vocabulary::{Of, Test};

use super::prover::Prover;
use super::totals::{Losses, Weighted};
use crate::Literal;

/// An excess of up to this has a literal for each unit, which gives SAT small cores. A larger one is binary.
const MAX_UNARY_EXCESS: i64 = 64;

impl Prover<'_> {
    /// Requires that `test` passes wherever `condition` holds. Its variables are in the task.
    pub fn require_test_if(&mut self, condition: Literal, test: &Test) {
        match test {
            Test::Table(restriction) => self.require_if(condition, restriction),
            Test::Sum(sum) => self.require_sum_if(condition, sum),
            Test::Bound(bound) => self.require_bound_if(condition, bound),
        }
    }

    /// Literals whose weights add up to the excess of `test`, or more; and SAT can make it no more.
    /// `None` unless it keeps a total within limits.
    pub fn excess(&mut self, test: &Test) -> Option<Vec<Weighted>> {
        let mut excess = Vec::new();
        match test {
            Test::Sum(sum) if sum.inside => {
                for (sign, bound) in [(-1, sum.high), (1, sum.low)] {
                    if let Some(Losses { terms, spare }) = self.losses(sum, sign, bound) {
                        excess.extend(self.excess_over(terms, spare));
                    }
                }
            }
            Test::Bound(bound) if bound.quantity.of != Of::Run => {
                let terms = self.terms(&bound.quantity);
                if let Some(least) = bound.limits.least {
                    let negated = terms.iter().map(|&(literal, weight)| (literal, -weight));
                    excess.extend(self.excess_over(negated.collect(), least.saturating_neg()));
                }
                if let Some(most) = bound.limits.most {
                    excess.extend(self.excess_over(terms, most));
                }
            }
            _ => return None,
        }
        Some(excess)
    }

    fn excess_over(&mut self, mut terms: Vec<Weighted>, most: i64) -> Vec<Weighted> {
        let always = self.always();
        let lowest: i64 = terms.iter().map(|&(_, weight)| weight.min(0)).sum();
        let highest: i64 = terms.iter().map(|&(_, weight)| weight.max(0)).sum();
        let unavoidable = lowest.saturating_sub(most).max(0);
        let most = most.max(lowest);
        let room = highest.saturating_sub(most).max(0);

        let mut excess = Vec::new();
        if room <= MAX_UNARY_EXCESS {
            excess.extend((0..room).map(|_| (self.literal(), 1)));
            for (&(lower, _), &(higher, _)) in excess.iter().tuple_windows() {
                self.require_any([lower, !higher]);
            }
        } else {
            excess.extend((0..=room.ilog2()).map(|bit| (self.literal(), 1 << bit)));
        }
        terms.extend(excess.iter().map(|&(literal, weight)| (literal, -weight)));
        self.require_at_most(always, &terms, most.min(highest));

        if unavoidable > 0 {
            excess.push((always, unavoidable));
        }
        excess
    }
}
