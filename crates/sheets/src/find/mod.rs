//! Finds the rosters in a table, and tells them from titles, totals and notes.

mod bare;
mod body;
mod dated;
mod dating;
mod expected;
mod headed;
mod header;
mod list;
mod margins;

use std::sync::Arc;

pub use expected::Expected;
use querent_settings::FileError;

use crate::roster::Roster;
use crate::table::Table;
use crate::words::OTHER_TAB;

/// The rosters that have days: as a list, or as grids either way round.
pub fn with_days(table: &Arc<Table>, expected: &Expected) -> Result<Vec<Roster>, FileError> {
    if expected.has_days_as_values || expected.has_initials_as_names {
        return Ok(Vec::new());
    }
    let listed = list::rosters(table, expected)?;
    if listed.is_empty() { dated::rosters(table, expected) } else { Ok(listed) }
}

/// The grids of any other kind. Nearly every table passes for one.
pub fn without_days(table: &Arc<Table>, expected: &Expected) -> Vec<Roster> {
    let bare = bare::rosters(table, expected);
    if bare.is_empty() { headed::rosters(table, expected) } else { bare }
}

/// Without the tabs that have a name such as `Key` or `Leave`, unless there are no others.
pub fn likely(tables: &[Arc<Table>]) -> Vec<&Arc<Table>> {
    let is_aside = |table: &Table| table.origin.tab().is_some_and(|name| OTHER_TAB.make_up(name));
    let are_all_aside = tables.iter().all(|table| is_aside(table));
    tables.iter().filter(|table| are_all_aside || !is_aside(table)).collect()
}
