//! Counts and sums: constraints on any number of variables, one term for each.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::language::{Binary, Expr, UNDEFINED, Unary};
use crate::limits::WEIGHTS;
use crate::table::undefined;
use crate::{Valuation, VarId, Vocabulary};

/// What one variable adds to a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The variable.
    pub variable: VarId,
    /// Its contribution, by the position of its value.
    pub weights: Arc<[i64]>,
    /// The least of the weights.
    pub least: i64,
    /// The greatest of the weights.
    pub most: i64,
}

/// A total that has to lie within a range, or outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// One for each variable, ascending.
    pub terms: Vec<Term>,
    /// The range's lower end, included.
    pub low: i64,
    /// The range's upper end, included.
    pub high: i64,
    /// Whether the total has to be in the range.
    pub inside: bool,
}

/// Beyond any total, and far enough from overflow to calculate with.
pub(crate) const UNBOUNDED: i64 = 1 << 60;

impl Term {
    pub(crate) fn new(variable: VarId, weights: Vec<i64>) -> Self {
        let least = weights.iter().copied().min().unwrap_or(0);
        let most = weights.iter().copied().max().unwrap_or(0);
        Self { variable, weights: weights.into(), least, most }
    }
}

impl Sum {
    /// Whether some total from `least` to `most` would do.
    #[inline]
    pub fn admits(&self, least: i64, most: i64) -> bool {
        match self.inside {
            true => most >= self.low && least <= self.high,
            false => least < self.low || most > self.high,
        }
    }

    /// The least and the greatest total that `positions`, indexed by variable, leave possible.
    pub fn bounds(&self, positions: &[Option<usize>]) -> (i64, i64) {
        self.terms.iter().fold((0, 0), |(least, most), term| {
            match positions[term.variable.index()] {
                Some(at) => (least + term.weights[at], most + term.weights[at]),
                None => (least + term.least, most + term.most),
            }
        })
    }

    /// Whether the variables that `positions` leave free might still make the total right.
    pub fn is_within_reach(&self, positions: &[Option<usize>]) -> bool {
        let (least, most) = self.bounds(positions);
        self.admits(least, most)
    }

    /// By how much the total is sure to miss.
    #[inline]
    pub fn excess(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        let mut least = 0;
        let mut most = 0;
        for term in &self.terms {
            let domain = vocabulary.domain(term.variable);
            let position = value_of(term.variable).and_then(|value| domain.position(value));
            least += position.map_or(term.least, |position| term.weights[position]);
            most += position.map_or(term.most, |position| term.weights[position]);
        }
        if self.inside {
            (least - self.high).max(self.low - most).max(0)
        } else {
            (!self.admits(least, most)).into()
        }
    }

    /// How far one value of `variable` raises the least total, and lowers the greatest.
    pub fn narrowing(&self, variable: VarId, position: usize) -> (i64, i64) {
        let term = &self.terms[self.terms.partition_point(|term| term.variable < variable)];
        (term.weights[position] - term.least, term.most - term.weights[position])
    }

    /// The constraint that holds exactly where this one does not.
    pub fn negated(&self) -> Self {
        Self { inside: !self.inside, ..self.clone() }
    }

    /// The same on other `variables`, with which it shares its weights.
    pub(crate) fn on(&self, variables: &[VarId]) -> Self {
        let terms = self.terms.iter().zip(variables);
        Self {
            terms: terms.map(|(term, &variable)| Term { variable, ..term.clone() }).collect(),
            ..*self
        }
    }

    /// `condition` as a sum, if it compares totals of terms with one variable each. `spent` counts
    /// the weights of all sums towards the limit.
    pub(crate) fn of(
        vocabulary: &Vocabulary,
        condition: &Expr,
        spent: &mut usize,
    ) -> Result<Option<Self>, String> {
        let Expr::Binary(operator, left, right) = condition else { return Ok(None) };
        let mut parts = Vec::new();
        if !(operator.is_comparison() && split(left, 1, &mut parts) && split(right, -1, &mut parts))
        {
            return Ok(None);
        }
        let sizes = condition.slots().into_iter().map(|slot| vocabulary.domain(VarId(slot)).size());
        *spent += sizes.sum::<usize>();
        if *spent > WEIGHTS {
            return Err(format!(
                "the variables of all sums and counts have more values between them than the limit of {WEIGHTS}; use smaller domains"
            ));
        }
        let too_large = || "this sum can overflow".to_owned();
        let (mut weights, mut bound, mut reach) = (BTreeMap::new(), 0, 0i64);
        for (factor, part) in parts {
            let slots = part.slots();
            let variable = slots.first().copied().map(VarId);
            let values = variable.map_or(&[0][..], |variable| vocabulary.domain(variable).values());
            let column = part.over(&slots).evaluate(&[values.into()]).into_owned();
            if let Some(row) = column.iter().position(|&value| value == UNDEFINED) {
                return Err(undefined(
                    vocabulary,
                    &variable.map(|v| (v, values[row])).into_iter().collect(),
                ));
            }
            let largest = column.iter().map(|value| value.abs()).max().unwrap_or(0);
            reach = reach.saturating_add(largest.saturating_mul(factor.saturating_abs()));
            if reach >= UNBOUNDED / 2 {
                return Err(too_large());
            }
            match variable {
                None => bound -= factor * column[0],
                Some(variable) => {
                    let total = weights.entry(variable).or_insert_with(|| vec![0; values.len()]);
                    total
                        .iter_mut()
                        .zip(&column)
                        .for_each(|(total, value)| *total += factor * value);
                }
            }
        }
        let (low, high) = match operator {
            Binary::Less => (-UNBOUNDED, bound - 1),
            Binary::AtMost => (-UNBOUNDED, bound),
            Binary::Greater => (bound + 1, UNBOUNDED),
            Binary::AtLeast => (bound, UNBOUNDED),
            _ => (bound, bound),
        };
        let terms = weights.into_iter().map(|(variable, by_value)| Term::new(variable, by_value));
        let terms = terms.collect();
        Ok(Some(Self { terms, low, high, inside: *operator != Binary::NotEqual }))
    }
}

/// Adds `factor * expr` to `parts`, in pieces of at most one variable. False if there are none such.
fn split<'a>(expr: &'a Expr, factor: i64, parts: &mut Vec<(i64, &'a Expr)>) -> bool {
    let negated = factor.saturating_neg();
    match expr {
        Expr::Sum(terms) => terms.iter().all(|term| split(term, factor, parts)),
        Expr::Unary(Unary::Negate, inner) => split(inner, negated, parts),
        Expr::Binary(Binary::Add, left, right) => {
            split(left, factor, parts) && split(right, factor, parts)
        }
        Expr::Binary(Binary::Subtract, left, right) => {
            split(left, factor, parts) && split(right, negated, parts)
        }
        _ if expr.slots().len() <= 1 => {
            parts.push((factor, expr));
            true
        }
        Expr::Binary(Binary::Multiply, left, right) => match (&**left, &**right) {
            (Expr::Number(scale), other) | (other, Expr::Number(scale)) => {
                split(other, factor.saturating_mul(*scale), parts)
            }
            _ => false,
        },
        _ => false,
    }
}
