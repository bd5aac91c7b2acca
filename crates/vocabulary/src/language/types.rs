//! Which expressions make sense on which domains.

use super::expr::Expr;
use super::operator::{Binary, Unary};
use crate::{Domain, Value};

enum Type<'a> {
    Condition,
    Number,
    /// A variable with these labels.
    Labels(&'a Domain),
    Literal(Value),
}

/// Checks that `expr` is a condition when its slots have these domains.
pub fn check_condition<'a>(
    expr: &Expr,
    domain: &impl Fn(u32) -> &'a Domain,
) -> Result<(), &'static str> {
    match infer(expr, domain)? {
        Type::Condition => Ok(()),
        _ => Err("expected a condition, such as a comparison"),
    }
}

fn infer<'a>(expr: &Expr, domain: &impl Fn(u32) -> &'a Domain) -> Result<Type<'a>, &'static str> {
    match expr {
        Expr::Slot(slot) if domain(*slot).is_labelled() => Ok(Type::Labels(domain(*slot))),
        Expr::Slot(_) | Expr::Number(_) => Ok(Type::Number),
        Expr::Label(label) => Ok(Type::Literal(*label)),
        Expr::Unary(Unary::Not, inner) => {
            check_condition(inner, domain)?;
            Ok(Type::Condition)
        }
        Expr::Unary(_, inner) => {
            check_numeric(infer(inner, domain)?)?;
            Ok(Type::Number)
        }
        Expr::Sum(terms) => {
            for term in terms {
                check_numeric(infer(term, domain)?)?;
            }
            Ok(Type::Number)
        }
        Expr::Binary(Binary::And | Binary::Or, left, right) => {
            check_condition(left, domain)?;
            check_condition(right, domain)?;
            Ok(Type::Condition)
        }
        Expr::Binary(Binary::Equal | Binary::NotEqual, left, right) => {
            check_comparable(infer(left, domain)?, infer(right, domain)?)?;
            Ok(Type::Condition)
        }
        Expr::Binary(operator, left, right) => {
            let left = infer(left, domain)?;
            let right = infer(right, domain)?;
            check_numeric(left)?;
            check_numeric(right)?;
            Ok(if operator.is_comparison() { Type::Condition } else { Type::Number })
        }
    }
}

/// A condition counts as 0 or 1 in arithmetic.
fn check_numeric(operand: Type) -> Result<(), &'static str> {
    match operand {
        Type::Condition | Type::Number => Ok(()),
        _ => Err("a label can only be compared with another label, by `==` or `!=`"),
    }
}

/// For the operands of `==` and `!=`.
fn check_comparable(left: Type, right: Type) -> Result<(), &'static str> {
    match (left, right) {
        (Type::Literal(_), Type::Literal(_)) => Ok(()),
        (Type::Labels(left), Type::Labels(right)) if left == right => Ok(()),
        (Type::Labels(_), Type::Labels(_)) => Err("these variables have different labels"),
        (Type::Labels(labels), Type::Literal(label))
        | (Type::Literal(label), Type::Labels(labels)) => match labels.position(label) {
            Some(_) => Ok(()),
            None => Err("the variable cannot take this label"),
        },
        (left, right) => check_numeric(left).and(check_numeric(right)),
    }
}
