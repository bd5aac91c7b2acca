//! Whether a condition depends only on the differences between its variables.

use super::expr::Expr;
use super::operator::{Binary, Unary};
use crate::Value;

impl Expr {
    /// Whether adding one number to every variable leaves it as it is.
    pub(crate) fn ignores_shifts(&self) -> bool {
        self.slope() == Some(0)
    }

    /// What it gains when every variable gains 1, if that is always the same.
    fn slope(&self) -> Option<Value> {
        let Self::Binary(operator, left, right) = self else {
            return match self {
                Self::Slot(_) => Some(1),
                Self::Unary(Unary::Negate, inner) => inner.slope()?.checked_neg(),
                Self::Unary(_, inner) => inner.slope().filter(|&slope| slope == 0),
                Self::Sum(terms) => {
                    terms.iter().try_fold(0, |sum, term| term.slope()?.checked_add(sum))
                }
                _ => Some(0),
            };
        };
        let one = left.slope()?;
        let other = right.slope()?;
        match (operator, &**left, &**right) {
            (Binary::Add, ..) => one.checked_add(other),
            (Binary::Subtract, ..) => one.checked_sub(other),
            (Binary::Multiply, Self::Number(factor), _) => other.checked_mul(*factor),
            (Binary::Multiply, _, Self::Number(factor)) => one.checked_mul(*factor),
            (Binary::Min | Binary::Max, ..) => (one == other).then_some(one),
            _ if operator.is_comparison() => (one == other).then_some(0),
            _ => (one == 0 && other == 0).then_some(0),
        }
    }
}
