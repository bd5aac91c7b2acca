//! Rules about who works what and when. A roster has either a row for each person with a code in each
//! cell, or a row for each slot with a name in each cell. Both are read as [`duty::Duty`]s.

mod counts;
mod duty;
mod facts;
mod pairs;
mod reading;
mod tallied;
mod tally;

use querent_rules::{Amount, Condition};

pub use self::facts::{Facts, cells};
use self::reading::Roster;
use crate::english::opening;
use crate::finding::Finding;
use crate::sheet::Sheet;

/// `None` if the array is no roster, or there is no better way to say the rule than the general one.
pub fn sentence(sheet: &Sheet) -> Option<String> {
    let roster = Roster::of(sheet)?;
    let sentence = match &sheet.rule.condition {
        Condition::AllDifferent(slices) => pairs::all_different(roster, slices),
        Condition::Holds { relation, cells } => pairs::relation(roster, relation, cells),
        Condition::Within { amount, limits } => counts::sentence(roster, amount, *limits),
    };
    Some(opening(&sentence?))
}

/// Such as "Days on N for one person". `None` as for a [`sentence`].
pub fn heading(sheet: &Sheet, amount: &Amount) -> Option<String> {
    counts::heading(Roster::of(sheet)?, amount)
}

/// Such as "Cy works on 3 weekends". `None` as for a [`sentence`].
pub fn found(sheet: &Sheet, amount: &Amount, finding: &Finding) -> Option<String> {
    tallied::found(Roster::of(sheet)?, amount, finding)
}

/// Such as "Days on N", if `amount` is one person's workload.
pub fn workload(sheet: &Sheet, amount: &Amount) -> Option<String> {
    tallied::workload(Roster::of(sheet)?, amount)
}
