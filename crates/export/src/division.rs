//! Our division rounds down, and that of the solvers towards zero. The two agree on a numerator that
//! is not negative and a divisor that is positive, so every division is brought into that form.

use querent_vocabulary::Binary::*;
use querent_vocabulary::{Binary, Expr, Unary};

use crate::ends::Ends;

/// The same condition, with only such divisions, and with the parts worked out that are constant
/// or that the `ends` of its slots decide.
pub fn portable(condition: &Expr, ends: &dyn Fn(u32) -> Ends) -> Expr {
    condition.rebuild(&|part| match part {
        Expr::Label(_) => part,
        // `&&` and `!` want conditions as operands, and Python would work a constant one out to a `bool`.
        Expr::Binary(operator @ (And | Or), left, right) if left.constant().is_some() => {
            joined(operator, *left, *right)
        }
        Expr::Binary(operator @ (And | Or), left, right) if right.constant().is_some() => {
            joined(operator, *right, *left)
        }
        _ if let Some(value) = part.constant() => Expr::Number(value),
        Expr::Binary(operator @ (Divide | Remainder), top, bottom) => {
            divided(operator, *top, *bottom, ends)
        }
        Expr::Binary(operator, ref left, ref right)
            if let Some(holds) =
                Ends::of_expr(left, ends).decide(operator, Ends::of_expr(right, ends)) =>
        {
            Expr::Number(holds.into())
        }
        _ => part,
    })
}

/// `&&` or `||` with one operand that is `constant`.
fn joined(operator: Binary, constant: Expr, other: Expr) -> Expr {
    let is_neutral = (constant.constant() == Some(1)) == (operator == And);
    if is_neutral { other } else { constant }
}

fn divided(operator: Binary, top: Expr, bottom: Expr, ends: &dyn Fn(u32) -> Ends) -> Expr {
    let top_ends = Ends::of_expr(&top, ends);
    let is_bottom_positive = Ends::of_expr(&bottom, ends).least > 0;
    if top_ends.least >= 0 && is_bottom_positive {
        return Expr::binary(operator, top, bottom);
    }
    let mut fraction = Fraction { numerator: top.clone(), divisor: bottom.clone() };
    if !is_bottom_positive {
        fraction = fraction.with_positive_divisor();
    }

    // Adding enough times the divisor makes the numerator positive, and raises the quotient by as much.
    let least_divisor = Ends::of_expr(&fraction.divisor, ends).least;
    let magnitude = top_ends.magnitude();
    let shift = Expr::Number(magnitude / least_divisor + (magnitude % least_divisor).signum());
    let lift = Expr::binary(Multiply, shift.clone(), fraction.divisor.clone());
    let lift = lift.constant().map_or(lift, Expr::Number);
    let lifted = Expr::binary(Add, fraction.numerator, lift);
    let quotient = Expr::binary(Subtract, Expr::binary(Divide, lifted, fraction.divisor), shift);
    if operator == Divide {
        return quotient;
    }
    Expr::binary(Subtract, top, Expr::binary(Multiply, bottom, quotient))
}

struct Fraction {
    numerator: Expr,
    divisor: Expr,
}

impl Fraction {
    /// For a divisor that may be negative or 0. A guard keeps the result for 0 from mattering, but
    /// solvers want it defined.
    fn with_positive_divisor(self) -> Self {
        let Self { numerator, divisor } = self;
        if let Some(value) = divisor.constant() {
            return Self {
                numerator: Expr::Unary(Unary::Negate, numerator.into()),
                divisor: Expr::Number(value.saturating_abs().max(1)),
            };
        }
        let is_negative = Expr::binary(Less, divisor.clone(), Expr::Number(0));
        let twice = Expr::binary(Multiply, Expr::Number(2), is_negative);
        let sign = Expr::binary(Subtract, Expr::Number(1), twice);
        Self {
            numerator: Expr::binary(Multiply, numerator, sign),
            divisor: Expr::binary(Max, Expr::Unary(Unary::Abs, divisor.into()), Expr::Number(1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use querent_vocabulary::Value;

    use super::*;

    /// The value of `expr` with `values` in its slots, after a check of each division in it.
    fn checked_value(expr: &Expr, values: [Value; 2]) -> Option<Value> {
        let filled = with_values(expr, values);
        filled.walk(&mut |part| {
            if let Expr::Binary(Divide | Remainder, top, bottom) = part {
                assert!(top.constant() >= Some(0) && bottom.constant() > Some(0), "{part:?}");
            }
        });
        filled.constant()
    }

    fn with_values(expr: &Expr, values: [Value; 2]) -> Expr {
        expr.rebuild(&|part| match part {
            Expr::Slot(slot) => Expr::Number(values[slot as usize]),
            other => other,
        })
    }

    #[test]
    fn a_portable_division_has_the_same_value_and_no_negative_operand() {
        let ends = |_| Ends::of(&[-4, 5]);
        let product = Expr::binary(Multiply, Expr::Slot(0), Expr::Slot(1));
        let tops = [Expr::Slot(0), Expr::Unary(Unary::Abs, Expr::Slot(0).into()), product];
        let bottoms = [Expr::Slot(1), Expr::Number(3), Expr::Number(-3)];
        for (operator, top, bottom) in iproduct!([Divide, Remainder], tops, bottoms) {
            let original = Expr::binary(operator, top, bottom);
            let changed = portable(&original, &ends);
            for (a, b) in iproduct!(-4..=5, -4..=5) {
                let value = checked_value(&changed, [a, b]);
                let expected = with_values(&original, [a, b]).constant();
                assert!(expected.is_none() || value == expected, "{original:?} at {a}, {b}");
            }
        }
    }
}
