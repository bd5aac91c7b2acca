//! The domain that the values in some cells suggest.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_settings::loose;
use querent_vocabulary::{Declaration, DomainSpec, Value};

use crate::values::number;

/// Numbers that are further apart than this are taken for codes, so those between them cannot occur.
const MAX_RANGE: Value = 1000;

/// Numbers if every cell that is not empty has one, and otherwise labels.
pub fn domain<'a>(cells: impl IntoIterator<Item = &'a String>) -> DomainSpec {
    let filled = cells.into_iter().filter(|cell| !cell.is_empty());
    let counted = filled.sorted().dedup_with_count();
    let spellings = counted.map(|(count, text)| Spelling { text, count }).collect_vec();

    let numbers: Option<Vec<Value>> = spellings.iter().map(|it| number(it.text)).collect();
    numbers.and_then(numeric_domain).unwrap_or_else(|| DomainSpec::Labels(labels(spellings)))
}

/// Labels can only be compared within one domain, so columns that share a label share them all.
pub fn share_labels(declarations: &mut [Declaration]) {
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
            declaration.domain = domain(pool);
        }
    }
}

/// A text, and how many cells have just that.
struct Spelling<'a> {
    text: &'a String,
    count: usize,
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

/// Of the spellings of one label, the most common stands.
fn labels(mut spellings: Vec<Spelling>) -> Vec<String> {
    spellings.sort_by_key(|spelling| Reverse(spelling.count));
    let labels = spellings.into_iter().map(|spelling| spelling.text).unique_by(|text| loose(text));
    labels.sorted_by_key(|label| loose(label)).cloned().collect()
}

fn overlap(these: &[String], those: &[String]) -> bool {
    these.iter().any(|this| those.iter().any(|that| loose(this) == loose(that)))
}
