//! The wish for an even share, and how a solution falls short of it.

use std::sync::Arc;

use itertools::Itertools;
use querent_rules::{Condition, Rule, Share};
use querent_vocabulary::{Assignment, Ground, Vocabulary};

use crate::english::list;
use crate::family::Family;
use crate::roster;
use crate::sheet::Sheet;

/// Those who share are named up to this many, and otherwise counted.
const MAX_NAMED: usize = 8;

/// The wish, such as "Days on N should be shared evenly among Ann, Bo and Cy".
pub fn share(vocabulary: &Vocabulary, share: &Share) -> String {
    let family = family(vocabulary, share);
    let Some(workload) = workload(vocabulary, &family) else {
        return format!("{} should be even, to within 1", family.heading());
    };
    let facets = family.facets();
    let people = if facets.members > MAX_NAMED {
        format!("{} people", facets.members)
    } else {
        list((0..facets.members).map(|member| facets.name(member)), "and")
    };
    format!("{workload} should be shared evenly among {people}")
}

/// Who has the most and who the least in a `solution`, such as "Days on N are uneven: Bo has 6, Ann
/// and Cy have 2".
pub fn uneven(vocabulary: &Vocabulary, share: &Share, solution: &Assignment) -> String {
    let family = family(vocabulary, share);
    let facets = family.facets();
    let amounts = share.amounts(vocabulary, |variable| solution.get(variable));
    let those_with = |&amount: &i64| {
        let members = amounts.iter().positions(|&own| own == amount).collect_vec();
        let have = if members.len() == 1 { "has" } else { "have" };
        let names = list(members.into_iter().map(|member| facets.name(member)), "and");
        format!("{names} {have} {amount}")
    };

    let extremes = [amounts.iter().max(), amounts.iter().min()].into_iter().flatten().dedup();
    let extremes = extremes.map(those_with).join(", ");
    match workload(vocabulary, &family) {
        Some(workload) => format!("{workload} are uneven: {extremes}"),
        None => format!("{} should be even, but {extremes}", family.heading()),
    }
}

fn family<'a>(vocabulary: &'a Vocabulary, share: &Share) -> Family<'a> {
    Family::new(vocabulary, share.quantities.iter().cloned().map(Arc::new))
}

/// Such as "Days on N", if that is what each member is for one person.
fn workload(vocabulary: &Vocabulary, family: &Family) -> Option<String> {
    let workload = |ground: &Ground| {
        let rule = Rule::of(vocabulary, ground);
        let Condition::Within { amount, .. } = &rule.condition else { return None };
        roster::workload(&Sheet::new(vocabulary, &rule), amount)
    };
    family.grounds.iter().map(workload).all_equal_value().ok()?
}
