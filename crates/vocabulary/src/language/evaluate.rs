//! Evaluates an expression on many tuples at once, so that walking the tree costs next to nothing.

use std::borrow::Cow;

use super::{Binary, Expr, Unary};
use crate::Value;

/// The result of an overflow or a division by zero. It spreads, except past a guard such as
/// `b != 0 && ..`. No domain contains it.
pub const UNDEFINED: Value = Value::MIN;

/// A value for each tuple of a batch, or a single value for all of them.
pub type Column<'a> = Cow<'a, [Value]>;

impl Expr {
    /// The value on each tuple, given a column for each slot. A condition is 0 or 1.
    pub(crate) fn evaluate<'a>(&'a self, slots: &'a [Column<'a>]) -> Column<'a> {
        match self {
            Self::Slot(slot) => Cow::Borrowed(&slots[*slot as usize]),
            Self::Number(value) | Self::Label(value) => Cow::Borrowed(std::slice::from_ref(value)),
            Self::Unary(operator, inner) => operator.apply(inner.evaluate(slots)),
            Self::Binary(operator, left, right) => {
                operator.apply(&left.evaluate(slots), &right.evaluate(slots))
            }
            Self::Sum(terms) => terms.iter().fold(Cow::Borrowed(&[0]), |total, term| {
                Binary::Add.apply(&total, &term.evaluate(slots))
            }),
        }
    }
}

impl Unary {
    fn apply(self, column: Column) -> Column {
        let mut values = column.into_owned();
        // Negating `UNDEFINED` wraps to itself.
        match self {
            Self::Negate => values.iter_mut().for_each(|a| *a = a.wrapping_neg()),
            Self::Abs => values.iter_mut().for_each(|a| *a = a.wrapping_abs()),
            Self::Not => values.iter_mut().filter(|a| **a != UNDEFINED).for_each(|a| *a ^= 1),
        }
        values.into()
    }
}

impl Binary {
    fn apply(self, left: &[Value], right: &[Value]) -> Column<'static> {
        match self {
            Self::Or => zip(left, right, |a, b| if a == 0 { b } else { a }),
            Self::And => zip(left, right, |a, b| if a == 1 { b } else { a }),
            Self::Equal => strict(left, right, |a, b| Some((a == b).into())),
            Self::NotEqual => strict(left, right, |a, b| Some((a != b).into())),
            Self::Less => strict(left, right, |a, b| Some((a < b).into())),
            Self::AtMost => strict(left, right, |a, b| Some((a <= b).into())),
            Self::Greater => Self::Less.apply(right, left),
            Self::AtLeast => Self::AtMost.apply(right, left),
            Self::Add => strict(left, right, Value::checked_add),
            Self::Subtract => strict(left, right, Value::checked_sub),
            Self::Multiply => strict(left, right, Value::checked_mul),
            Self::Divide => strict(left, right, |a, b| Some(divide_down(a, b)?.0)),
            Self::Remainder => strict(left, right, |a, b| Some(divide_down(a, b)?.1)),
            Self::Min => strict(left, right, |a, b| Some(a.min(b))),
            Self::Max => strict(left, right, |a, b| Some(a.max(b))),
        }
    }
}

/// The quotient rounded down, and the remainder with the divisor's sign.
fn divide_down(a: Value, b: Value) -> Option<(Value, Value)> {
    let (quotient, remainder) = (a.checked_div(b)?, a.checked_rem(b)?);
    let rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    Some(if rounded_up { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

fn strict(
    left: &[Value],
    right: &[Value],
    operator: impl Fn(Value, Value) -> Option<Value>,
) -> Column<'static> {
    zip(left, right, |a, b| match a == UNDEFINED || b == UNDEFINED {
        true => UNDEFINED,
        false => operator(a, b).unwrap_or(UNDEFINED),
    })
}

fn zip(
    left: &[Value],
    right: &[Value],
    operator: impl Fn(Value, Value) -> Value,
) -> Column<'static> {
    match (left, right) {
        (&[a], _) => right.iter().map(|&b| operator(a, b)).collect(),
        (_, &[b]) => left.iter().map(|&a| operator(a, b)).collect(),
        _ => left.iter().zip(right).map(|(&a, &b)| operator(a, b)).collect(),
    }
}
