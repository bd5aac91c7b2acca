//! Evaluates an expression on many tuples at once, so that walking the tree costs next to nothing.

use std::borrow::Cow;

use super::expr::Expr;
use super::operator::{Binary, Unary};
use crate::Value;

/// The result of an overflow or a division by zero. It spreads, except past a guard such as
/// `b != 0 && ..`. No domain contains it.
pub const UNDEFINED: Value = Value::MIN;

/// A value for each tuple of a batch, or a single value for all of them.
pub type Column<'a> = Cow<'a, [Value]>;

impl Expr {
    /// Its value, if it has no slots and is defined.
    pub fn constant(&self) -> Option<Value> {
        if !self.slots().is_empty() {
            return None;
        }
        let value = self.evaluate(&[])[0];
        (value != UNDEFINED).then_some(value)
    }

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
        for value in &mut values {
            *value = match self {
                _ if *value == UNDEFINED => UNDEFINED,
                Self::Negate => -*value,
                Self::Abs => value.abs(),
                Self::Not => *value ^ 1,
            };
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
            Self::Divide => strict(left, right, |a, b| divide_down(a, b).map(|it| it.quotient)),
            Self::Remainder => strict(left, right, |a, b| divide_down(a, b).map(|it| it.remainder)),
            Self::Min => strict(left, right, |a, b| Some(a.min(b))),
            Self::Max => strict(left, right, |a, b| Some(a.max(b))),
        }
    }
}

struct Division {
    quotient: Value,
    remainder: Value,
}

/// The quotient is rounded down, and the remainder has the divisor's sign.
fn divide_down(a: Value, b: Value) -> Option<Division> {
    let mut quotient = a.checked_div(b)?;
    let mut remainder = a.checked_rem(b)?;
    if remainder != 0 && (remainder < 0) != (b < 0) {
        quotient -= 1;
        remainder += b;
    }
    Some(Division { quotient, remainder })
}

/// Applies an operator that is undefined if either operand is.
fn strict(
    left: &[Value],
    right: &[Value],
    operator: impl Fn(Value, Value) -> Option<Value>,
) -> Column<'static> {
    zip(left, right, |a, b| {
        if a == UNDEFINED || b == UNDEFINED {
            UNDEFINED
        } else {
            operator(a, b).unwrap_or(UNDEFINED)
        }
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
