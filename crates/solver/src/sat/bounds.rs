//! Bounds, for SAT.

use itertools::Itertools;
use querent_vocabulary::{Bound, Interval, Of, Quantity, Value, VarId};

use super::prover::Prover;
use super::totals::Weighted;
use crate::Literal;

impl Prover<'_> {
    /// Requires `bound` wherever `condition` holds. A variable that is not in the task counts as
    /// free to take any value.
    pub fn require_bound_if(&mut self, condition: Literal, bound: &Bound) {
        self.declare_missing(bound.quantity.variables());
        if let Some(sum) = bound.as_sum(self.vocabulary) {
            self.require_sum_if(condition, &sum);
        } else if bound.quantity.of == Of::Run {
            for pattern in self.bad_stretches(bound) {
                self.require_any(pattern.into_iter().map(|it| !it).chain([!condition]));
            }
        } else {
            let terms = self.terms(&bound.quantity);
            self.require_within(condition, &terms, bound.limits);
        }
    }

    /// Requires that `bound` is broken wherever `condition` holds.
    pub fn require_breach_if(&mut self, condition: Literal, bound: &Bound) {
        self.declare_missing(bound.quantity.variables());
        let mut ways = vec![!condition];
        if bound.quantity.of == Of::Run {
            for pattern in self.bad_stretches(bound) {
                ways.push(!self.any_of(pattern.into_iter().map(|it| !it).collect()));
            }
        } else {
            let Interval { least, most } = bound.limits;
            let below =
                least.map(|least| Interval { least: None, most: Some(least.saturating_sub(1)) });
            let above =
                most.map(|most| Interval { least: Some(most.saturating_add(1)), most: None });
            for limits in below.into_iter().chain(above) {
                let way = self.literal();
                self.require_bound_if(way, &Bound { limits, ..bound.clone() });
                ways.push(way);
            }
        }
        self.require_any(ways);
    }

    fn declare_missing(&mut self, variables: &[VarId]) {
        for &variable in variables {
            if self.has[variable.index()].is_empty() {
                self.declare(variable);
            }
        }
    }

    fn require_within(&mut self, condition: Literal, terms: &[Weighted], limits: Interval) {
        /// Beyond any total of weights, and far enough from overflow to calculate with.
        const FAR: i64 = 1 << 60;
        if let Some(most) = limits.most {
            self.require_at_most(condition, terms, most.clamp(-FAR, FAR));
        }
        if let Some(least) = limits.least {
            let negated = terms.iter().map(|&(literal, weight)| (literal, -weight)).collect_vec();
            self.require_at_most(condition, &negated, -least.clamp(-FAR, FAR));
        }
    }

    /// The quantity is the total weight of the true ones. It is no run.
    pub(super) fn terms(&mut self, quantity: &Quantity) -> Vec<Weighted> {
        let variables = quantity.variables();
        let domains = variables.iter().map(|&variable| self.vocabulary.domain(variable).values());
        let values = domains.unique().flatten().copied().sorted().dedup().collect_vec();
        let mut terms = Vec::new();
        if quantity.of == Of::Distinct {
            for &value in &values {
                terms.push((self.has_any(variables, &[value]), 1));
            }
            return terms;
        }
        for (position, unit) in quantity.units.iter().enumerate() {
            let weight = quantity.weight(position);
            match quantity.of {
                Of::Agree if quantity.values.is_empty() => {
                    terms.push((self.share(unit, &values), 1))
                }
                Of::Agree => terms.push((self.share(unit, &quantity.values), 1)),
                Of::Sum => {
                    for &value in &values {
                        terms.push((self.has_any(unit, &[value]), weight * quantity.term(value)));
                    }
                }
                _ => terms.push((self.holds(quantity, unit), weight)),
            }
        }
        terms
    }

    /// For a run: the sets of literals that must not all be true.
    fn bad_stretches(&mut self, bound: &Bound) -> Vec<Vec<Literal>> {
        let quantity = &bound.quantity;
        let line = quantity.units.iter().map(|unit| self.holds(quantity, unit)).collect_vec();
        let length = |limit: i64| limit.clamp(0, line.len() as i64) as usize;
        let mut patterns = Vec::new();
        if let Some(most) = bound.limits.most {
            patterns.extend(line.windows(length(most) + 1).map(<[Literal]>::to_vec));
        }
        for too_short in 1..bound.limits.least.map_or(0, length) {
            for window in line.windows(too_short + 2) {
                let mut pattern = window.to_vec();
                for end in [0, too_short + 1] {
                    pattern[end] = !pattern[end];
                }
                patterns.push(pattern);
            }
        }
        self.tuples += patterns.len();
        patterns
    }

    fn holds(&mut self, quantity: &Quantity, unit: &[VarId]) -> Literal {
        let any = self.has_any(unit, &quantity.values);
        if quantity.none { !any } else { any }
    }

    /// Whether both variables of `pair` have the same one of `values`.
    fn share(&mut self, pair: &[VarId], values: &[Value]) -> Literal {
        let mut ways = Vec::new();
        for &value in values {
            let lacks = pair.iter().map(|&variable| !self.has_any(&[variable], &[value])).collect();
            ways.push(!self.any_of(lacks));
        }
        self.any_of(ways)
    }

    fn has_any(&mut self, variables: &[VarId], values: &[Value]) -> Literal {
        let literal = |(&variable, &value): (&VarId, &Value)| {
            Some(self.has[variable.index()][self.vocabulary.domain(variable).position(value)?])
        };
        let literals = variables.iter().cartesian_product(values).filter_map(literal).collect();
        self.any_of(literals)
    }
}
