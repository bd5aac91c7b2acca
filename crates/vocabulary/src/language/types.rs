//! Which expressions make sense on which domains.

use super::{Binary, Expr, Unary};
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
    // A condition counts as 0 or 1 in arithmetic.
    let numeric = |part: Type| match part {
        Type::Condition | Type::Number => Ok(()),
        _ => Err("a label can only be compared with another label, by `==` or `!=`"),
    };
    Ok(match expr {
        Expr::Slot(slot) if domain(*slot).is_labelled() => Type::Labels(domain(*slot)),
        Expr::Slot(_) | Expr::Number(_) => Type::Number,
        Expr::Label(label) => Type::Literal(*label),
        Expr::Unary(Unary::Not, inner) => {
            check_condition(inner, domain).map(|()| Type::Condition)?
        }
        Expr::Unary(_, inner) => numeric(infer(inner, domain)?).map(|()| Type::Number)?,
        Expr::Sum(terms) => {
            terms.iter().try_for_each(|term| numeric(infer(term, domain)?))?;
            Type::Number
        }
        Expr::Binary(Binary::And | Binary::Or, left, right) => {
            check_condition(left, domain)?;
            check_condition(right, domain)?;
            Type::Condition
        }
        Expr::Binary(operator, left, right) => {
            let equality = matches!(operator, Binary::Equal | Binary::NotEqual);
            match (infer(left, domain)?, infer(right, domain)?) {
                (Type::Literal(_), Type::Literal(_)) if equality => {}
                (Type::Labels(left), Type::Labels(right)) if equality => {
                    (left == right).then_some(()).ok_or("these variables have different labels")?;
                }
                (Type::Labels(labels), Type::Literal(label))
                | (Type::Literal(label), Type::Labels(labels))
                    if equality =>
                {
                    labels.position(label).ok_or("the variable cannot take this label")?;
                }
                (left, right) => numeric(left).and(numeric(right))?,
            }
            if operator.is_comparison() { Type::Condition } else { Type::Number }
        }
    })
}
