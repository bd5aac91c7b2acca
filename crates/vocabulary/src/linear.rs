//! Reads a condition as a [`Sum`], if it compares totals of terms with one variable each.

use std::collections::BTreeMap;

use crate::language::{Binary, Expr, UNDEFINED, Unary};
use crate::limits::WEIGHTS;
use crate::stop::{Poller, Unfinished};
use crate::sum::UNBOUNDED;
use crate::tabulate::undefined;
use crate::{Sum, Term, Value, VarId, Vocabulary};

/// `None` if it is no sum. `spent` counts the weights of all sums towards the limit.
pub fn sum_of(
    vocabulary: &Vocabulary,
    condition: &Expr,
    spent: &mut usize,
    poller: &Poller,
) -> Result<Option<Sum>, Unfinished<String>> {
    let Expr::Binary(operator, left, right) = condition else { return Ok(None) };
    let mut parts = Vec::new();
    let is_sum =
        operator.is_comparison() && split(left, 1, &mut parts) && split(right, -1, &mut parts);
    if !is_sum {
        return Ok(None);
    }

    let sizes = condition.slots().into_iter().map(|slot| vocabulary.domain(VarId(slot)).size());
    *spent += sizes.sum::<usize>();
    if *spent > WEIGHTS {
        return Err(Unfinished::Refused(format!(
            "the variables of all sums and counts have more values between them than the limit \
             of {WEIGHTS}; use smaller domains"
        )));
    }

    let mut total = Total::default();
    for part in parts {
        let values = total.add(vocabulary, part).map_err(Unfinished::Refused)?;
        poller.poll(values)?;
    }
    Ok(Some(total.compared_with_zero(*operator)))
}

/// A multiple of an expression with at most one variable.
struct Part<'a> {
    factor: i64,
    expr: &'a Expr,
}

/// The left side less the right.
#[derive(Default)]
struct Total {
    /// For each variable, what each of its values adds.
    weights: BTreeMap<VarId, Vec<i64>>,
    constant: i64,
    /// The total is no further than this from 0.
    magnitude: i64,
}

impl Total {
    /// Says for how many values it was evaluated.
    fn add(&mut self, vocabulary: &Vocabulary, part: Part) -> Result<usize, String> {
        let Part { factor, expr } = part;
        let slots = expr.slots();
        let variable = slots.first().copied().map(VarId);
        let values: &[Value] = match variable {
            Some(variable) => vocabulary.domain(variable).values(),
            None => &[0],
        };
        let column = expr.over(&slots).evaluate(&[values.into()]).into_owned();
        if let Some(row) = column.iter().position(|&value| value == UNDEFINED) {
            let tuple = variable.into_iter().map(|variable| (variable, values[row])).collect();
            return Err(undefined(vocabulary, &tuple));
        }

        let largest = column.iter().map(|value| value.abs()).max().unwrap_or(0);
        self.magnitude =
            self.magnitude.saturating_add(largest.saturating_mul(factor.saturating_abs()));
        if self.magnitude >= UNBOUNDED / 2 {
            return Err("this sum can overflow".to_owned());
        }

        if let Some(variable) = variable {
            let weights = self.weights.entry(variable).or_insert_with(|| vec![0; values.len()]);
            for (weight, value) in weights.iter_mut().zip(&column) {
                *weight += factor * value;
            }
        } else {
            self.constant += factor * column[0];
        }
        Ok(values.len())
    }

    fn compared_with_zero(self, operator: Binary) -> Sum {
        let limit = -self.constant;
        let range = match operator {
            Binary::Less => -UNBOUNDED..=limit - 1,
            Binary::AtMost => -UNBOUNDED..=limit,
            Binary::Greater => limit + 1..=UNBOUNDED,
            Binary::AtLeast => limit..=UNBOUNDED,
            _ => limit..=limit,
        };
        let terms =
            self.weights.into_iter().map(|(variable, weights)| Term::new(variable, weights));
        Sum {
            terms: terms.collect(),
            low: *range.start(),
            high: *range.end(),
            inside: operator != Binary::NotEqual,
        }
    }
}

/// Adds `factor * expr` to `parts`. False if it does not fall into such.
fn split<'a>(expr: &'a Expr, factor: i64, parts: &mut Vec<Part<'a>>) -> bool {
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
            parts.push(Part { factor, expr });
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
