//! Simplifies a condition, parts of which have been decided.

use querent_vocabulary::{Binary, Expr, Unary};

/// Works out `!`, `&&` and `||` where an operand is the number 0 or 1.
pub fn decided(part: Expr) -> Expr {
    match part {
        Expr::Unary(Unary::Not, inner) if let Expr::Number(truth) = *inner => {
            Expr::Number(1 - truth)
        }
        Expr::Binary(operator @ (Binary::And | Binary::Or), left, right) => match (*left, *right) {
            (Expr::Number(truth), other) | (other, Expr::Number(truth)) => {
                if (truth == 1) == (operator == Binary::Or) { Expr::Number(truth) } else { other }
            }
            (left, right) => Expr::binary(operator, left, right),
        },
        other => other,
    }
}
