//! Bounds in XCSP3: as its own `count`, `sum` and `nValues` where they fit, and otherwise spelled out.

use itertools::Itertools;
use querent_vocabulary::{Binary, Bound, Expr, Of, Quantity, Unary, Value, VarId, Vocabulary};

use super::template::Use;
use crate::tuples::all;

pub fn uses(vocabulary: &Vocabulary, bound: &Bound) -> Vec<Use> {
    let Bound { quantity, limits } = bound;
    if quantity.of == Of::Run {
        let stretches = bad_stretches(bound).into_iter();
        return stretches.filter_map(|stretch| Use::intension(vocabulary, &not(stretch))).collect();
    }
    let lower =
        limits.least.and_then(|least| limited(vocabulary, quantity, Binary::AtLeast, least));
    let upper = limits.most.and_then(|most| limited(vocabulary, quantity, Binary::AtMost, most));
    lower.into_iter().chain(upper).collect()
}

/// One limit on a quantity that is no run.
fn limited(
    vocabulary: &Vocabulary,
    quantity: &Quantity,
    operator: Binary,
    limit: i64,
) -> Option<Use> {
    let name = if operator == Binary::AtLeast { "ge" } else { "le" };
    if let Some(template) = global(quantity, "%...", &format!("({name},{limit})")) {
        return Some(Use { template, arguments: quantity.variables().to_vec() });
    }
    let comparison = Expr::binary(operator, total(vocabulary, quantity), Expr::Number(limit));
    Use::intension(vocabulary, &comparison)
}

/// A global constraint on these `variables`, if there is one for `quantity`.
pub fn global(quantity: &Quantity, variables: &str, condition: &str) -> Option<String> {
    let list = format!("<list> {variables} </list>");
    let condition = format!("<condition> {condition} </condition>");
    let is_plain = quantity.units.are_single()
        && !quantity.none
        && quantity.worth.is_empty()
        && quantity.variables().len() > 1;
    if !is_plain || !quantity.variables().iter().all_unique() {
        return None;
    }
    match quantity.of {
        Of::Count if quantity.weights.is_empty() => Some(format!(
            "<count> {list} <values> {} </values> {condition} </count>",
            quantity.values.iter().join(" ")
        )),
        Of::Sum if quantity.weights.is_empty() => Some(format!("<sum> {list} {condition} </sum>")),
        Of::Sum => Some(format!(
            "<sum> {list} <coeffs> {} </coeffs> {condition} </sum>",
            quantity.weights.iter().join(" ")
        )),
        Of::Distinct => Some(format!("<nValues> {list} {condition} </nValues>")),
        _ => None,
    }
}

/// The quantity, which is no run.
pub fn total(vocabulary: &Vocabulary, quantity: &Quantity) -> Expr {
    let times = |factor: i64, term: Expr| {
        if factor == 1 { term } else { Expr::binary(Binary::Multiply, Expr::Number(factor), term) }
    };
    if quantity.of == Of::Distinct {
        let variables = quantity.variables();
        let values =
            variables.iter().flat_map(|&it| vocabulary.domain(it).values()).sorted().dedup();
        return Expr::Sum(values.map(|&value| has_any(variables, &[value])).collect());
    }
    let term = |unit: &[VarId]| match quantity.of {
        Of::Agree => {
            let same = Expr::binary(Binary::Equal, Expr::Slot(unit[0].0), Expr::Slot(unit[1].0));
            if quantity.values.is_empty() {
                same
            } else {
                Expr::binary(Binary::And, same, has_any(&unit[..1], &quantity.values))
            }
        }
        Of::Sum if quantity.worth.is_empty() => Expr::Slot(unit[0].0),
        Of::Sum => Expr::Sum(
            quantity
                .worth
                .iter()
                .map(|&(value, worth)| times(worth, has_any(unit, &[value])))
                .collect(),
        ),
        _ => holds(quantity, unit),
    };
    let units = quantity.units.iter().enumerate();
    Expr::Sum(units.map(|(at, unit)| times(quantity.weight(at), term(unit))).collect())
}

/// A condition for each way in which a stretch can break a bound on a run.
pub fn bad_stretches(Bound { quantity, limits }: &Bound) -> Vec<Expr> {
    let holds = quantity.units.iter().map(|unit| holds(quantity, unit)).collect_vec();
    let least = limits.least.unwrap_or(0);
    let most = limits.most.unwrap_or(i64::MAX);
    let length = |limit: i64| limit.clamp(0, holds.len() as i64) as usize;
    let mut stretches = holds.windows(length(most) + 1).map(<[Expr]>::to_vec).collect_vec();
    for too_short in 1..length(least) {
        for window in holds.windows(too_short + 2) {
            let mut stretch = window.to_vec();
            for end in [0, too_short + 1] {
                stretch[end] = not(stretch[end].clone());
            }
            stretches.push(stretch);
        }
    }
    stretches.into_iter().map(|stretch| all(Binary::And, stretch)).collect()
}

fn holds(quantity: &Quantity, unit: &[VarId]) -> Expr {
    let any = has_any(unit, &quantity.values);
    if quantity.none { not(any) } else { any }
}

fn has_any(variables: &[VarId], values: &[Value]) -> Expr {
    let is = |(variable, &value): (&VarId, &Value)| {
        Expr::binary(Binary::Equal, Expr::Slot(variable.0), Expr::Number(value))
    };
    all(Binary::Or, variables.iter().cartesian_product(values).map(is))
}

fn not(condition: Expr) -> Expr {
    Expr::Unary(Unary::Not, condition.into())
}
