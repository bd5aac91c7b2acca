//! The domain that the values in some cells suggest.

use itertools::Itertools;
use querent_vocabulary::{Declaration, DomainSpec, Value};

use super::account::Account;
use super::merging::merged;
use crate::spelling::{Names, loose};
use crate::values::number;

/// Numbers that are further apart than this are taken for codes, so those between them cannot occur.
const MAX_RANGE: Value = 1000;

/// Numbers if every cell has one, and otherwise labels. A label that `may_be_person` is not merged with a code.
pub fn domain(
    cells: &[&str],
    may_be_person: impl Fn(&str) -> bool,
    account: &mut Account,
) -> DomainSpec {
    let numbers: Option<Vec<Value>> = cells.iter().map(|cell| number(cell)).collect();
    numbers.and_then(numeric_domain).unwrap_or_else(|| {
        let mut labels = merged(cells.iter().copied(), may_be_person, account);
        labels.sort_by_cached_key(|label| (loose(label), label.clone()));
        DomainSpec::Labels(labels)
    })
}

/// Labels can only be compared within one domain, so columns that share a label share them all.
pub fn share_labels(declarations: &mut [Declaration], account: &mut Account) {
    let mut pools: Vec<Vec<String>> = Vec::new();
    for declaration in declarations.iter() {
        if let DomainSpec::Labels(labels) = &declaration.domain {
            let mut joined = pools.extract_if(.., |pool| overlap(pool, labels)).concat();
            joined.extend_from_slice(labels);
            pools.push(joined);
        }
    }

    for declaration in declarations {
        if let DomainSpec::Labels(labels) = &declaration.domain
            && let Some(pool) = pools.iter().find(|pool| overlap(pool, labels))
        {
            let cells = pool.iter().map(String::as_str).collect_vec();
            declaration.domain = domain(&cells, |_| true, account);
        }
    }
}

/// `None` if there are no numbers.
fn numeric_domain(numbers: Vec<Value>) -> Option<DomainSpec> {
    let numbers = numbers.into_iter().sorted().dedup().collect_vec();
    let least = *numbers.first()?;
    let most = *numbers.last()?;
    if most.saturating_sub(least) <= MAX_RANGE {
        Some(DomainSpec::Range(least, most))
    } else {
        Some(DomainSpec::Values(numbers))
    }
}

fn overlap(these: &[String], those: &[String]) -> bool {
    let names = Names::new(these);
    those.iter().any(|that| names.has(that))
}
