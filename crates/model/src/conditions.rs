//! Cells and their values, as constraints.

use querent_vocabulary::{
    Assignment, Binary, Bound, Enforced, Expr, Ground, Network, Value, VarId, Vocabulary,
};

/// `variable` compared with a value of its domain.
pub fn compared(vocabulary: &Vocabulary, variable: VarId, operator: Binary, value: Value) -> Expr {
    Expr::binary(operator, Expr::Slot(variable.0), literal(vocabulary, variable, value))
}

/// A value of `variable`, as an expression.
pub fn literal(vocabulary: &Vocabulary, variable: VarId, value: Value) -> Expr {
    if vocabulary.domain(variable).is_labelled() { Expr::Label(value) } else { Expr::Number(value) }
}

/// In the form that solvers take.
pub fn enforced(
    vocabulary: &Vocabulary,
    grounds: impl IntoIterator<Item = Ground>,
) -> Result<Vec<Enforced>, String> {
    let mut network = Network::new(vocabulary);
    for ground in grounds {
        network.add_ground(vocabulary, ground)?;
    }
    Ok(network.enforced().collect())
}

/// For each variable of `assignment`, that it has its value.
pub fn pinned(vocabulary: &Vocabulary, assignment: &Assignment) -> Result<Vec<Enforced>, String> {
    let pin =
        |&(variable, value): &(VarId, Value)| compared(vocabulary, variable, Binary::Equal, value);
    enforced(vocabulary, assignment.pairs().iter().map(pin).map(Ground::Condition))
}

pub fn as_bound(ground: &Ground) -> Option<&Bound> {
    if let Ground::Bound(bound) = ground { Some(bound) } else { None }
}
