//! Our division rounds down, and that of the solvers towards zero. The two agree on a numerator that
//! is not negative and a divisor that is positive, so every division is brought into that form.

use querent_vocabulary::Binary::*;
use querent_vocabulary::{Binary, Expr, Unary, Value};

/// Gives the least and the greatest value of a slot.
pub type Ends<'a> = &'a dyn Fn(u32) -> [Value; 2];

/// The same condition, with its constant parts worked out and with only such divisions.
pub fn portable(condition: &Expr, ends: Ends) -> Expr {
    condition.rebuild(&|part| match part {
        Expr::Label(_) => part,
        // `&&` and `!` want conditions as operands, and Python would work a constant one out to a `bool`.
        Expr::Binary(operator @ (And | Or), left, right)
            if left.constant().or(right.constant()).is_some() =>
        {
            let (constant, other) =
                if left.constant().is_some() { (left, right) } else { (right, left) };
            if (constant.constant() == Some(1)) == (operator == And) { *other } else { *constant }
        }
        _ if let Some(value) = part.constant() => Expr::Number(value),
        Expr::Binary(operator @ (Divide | Remainder), top, bottom) => {
            divided(operator, *top, *bottom, ends)
        }
        _ => part,
    })
}

fn divided(operator: Binary, top: Expr, bottom: Expr, ends: Ends) -> Expr {
    let (with, zero) = (Expr::binary, Expr::Number(0));
    let ([least, most], [smallest, _]) = (bounds(&top, ends), bounds(&bottom, ends));
    if least >= 0 && smallest > 0 {
        return with(operator, top, bottom);
    }
    let (numerator, divisor) = match bottom.constant() {
        _ if smallest > 0 => (top.clone(), bottom.clone()),
        Some(value) => {
            (Expr::Unary(Unary::Negate, top.clone().into()), Expr::Number(value.abs().max(1)))
        }
        // A guard keeps the result for 0 from mattering, but solvers want it defined.
        None => {
            let sign = with(
                Subtract,
                Expr::Number(1),
                with(Multiply, Expr::Number(2), with(Less, bottom.clone(), zero)),
            );
            (
                with(Multiply, top.clone(), sign),
                with(Max, Expr::Unary(Unary::Abs, bottom.clone().into()), Expr::Number(1)),
            )
        }
    };
    let shift = least.saturating_abs().max(most.saturating_abs());
    let lift = with(Multiply, Expr::Number(shift), divisor.clone());
    let lifted = with(Add, numerator, lift.constant().map_or(lift.clone(), Expr::Number));
    let quotient = with(Subtract, with(Divide, lifted, divisor), Expr::Number(shift));
    if operator == Divide {
        quotient
    } else {
        with(Subtract, top, with(Multiply, bottom, quotient))
    }
}

/// No value of `expr` is outside these.
fn bounds(expr: &Expr, ends: Ends) -> [Value; 2] {
    let of = |part: &Expr| bounds(part, ends);
    let span =
        |values: &[Value]| [*values.iter().min().unwrap_or(&0), *values.iter().max().unwrap_or(&0)];
    let add = |[a, b]: [Value; 2], [c, d]: [Value; 2]| [a.saturating_add(c), b.saturating_add(d)];
    let negate = |[least, most]: [Value; 2]| [most.saturating_neg(), least.saturating_neg()];
    match expr {
        Expr::Slot(slot) => ends(*slot),
        Expr::Number(value) | Expr::Label(value) => [*value; 2],
        Expr::Unary(Unary::Negate, inner) => negate(of(inner)),
        Expr::Unary(Unary::Abs, inner) => [0, of(inner)[1].max(negate(of(inner))[1])],
        Expr::Sum(terms) => terms.iter().map(of).fold([0, 0], add),
        Expr::Binary(operator, left, right) => {
            let ([a, b], [c, d]) = (of(left), of(right));
            match operator {
                Add => add([a, b], [c, d]),
                Subtract => add([a, b], negate([c, d])),
                Multiply => {
                    span(&[(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| x.saturating_mul(y)))
                }
                // Both are in the portable form by now.
                Divide => [0, b],
                Remainder => [0, d],
                Min => [a.min(c), b.min(d)],
                Max => [a.max(c), b.max(d)],
                _ => [0, 1],
            }
        }
        Expr::Unary(Unary::Not, _) => [0, 1],
    }
}
