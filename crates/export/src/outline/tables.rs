//! Several relations on the same labelled cells, such as the shifts that may not follow each other,
//! become one table.

use itertools::Itertools;
use querent_rules::Condition;
use querent_vocabulary::{Expr, Value, Vocabulary};

use super::claim::{Claim, Detail, grouped};
use crate::listing::domain_of;

/// Fewer relations than this read better as they are.
const FEWEST_RELATIONS: usize = 3;
/// A table with more possible rows than this, which is two cells of 20 codes, is too long to read.
const MOST_ROWS: usize = 400;

pub fn merged(vocabulary: &Vocabulary, claims: Vec<Claim>) -> Vec<Claim> {
    let place = |Claim { rule, .. }: &Claim| match &rule.condition {
        Condition::Holds { cells, .. } if cells.len() > 1 => {
            Some((cells.clone(), rule.ranges.clone(), rule.exceptions.clone()))
        }
        _ => None,
    };
    let merge = |group: Vec<Claim>| table(vocabulary, &group).map_or(group, |table| vec![table]);
    grouped(claims, place).into_iter().flat_map(merge).collect()
}

fn table(vocabulary: &Vocabulary, group: &[Claim]) -> Option<Claim> {
    let rule = &group[0].rule;
    let cells = rule.condition.slices();
    let domains = cells.iter().map(|cell| domain_of(vocabulary, cell.array)).collect_vec();
    let possible = domains.iter().map(|domain| domain.size()).fold(1, usize::saturating_mul);
    let are_labelled = domains.iter().all(|domain| domain.is_labelled());
    if group.len() < FEWEST_RELATIONS || possible > MOST_ROWS || !are_labelled {
        return None;
    }

    let mut allowed = Vec::new();
    for row in domains.iter().map(|it| it.values().iter().copied()).multi_cartesian_product() {
        let outcomes: Vec<_> = group.iter().map(|it| holds(it, &row)).collect::<Option<_>>()?;
        if !outcomes.contains(&false) {
            allowed.push(row);
        }
    }
    let comments = group.iter().flat_map(|claim| claim.comments.clone()).collect();
    let has_rows = !allowed.is_empty();
    has_rows.then(|| Claim { comments, rule: rule.clone(), detail: Detail::Allowed(allowed) })
}

/// `None` if that depends on more than the `row`.
fn holds(claim: &Claim, row: &[Value]) -> Option<bool> {
    let Condition::Holds { relation, .. } = &claim.rule.condition else { return None };
    let filled = relation.rebuild(&|part| match part {
        Expr::Slot(slot) if let Some(&value) = row.get(slot as usize) => Expr::Number(value),
        other => other,
    });
    Some(filled.constant()? == 1)
}
