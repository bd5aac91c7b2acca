//! Dates that have lost their format, and show as a spreadsheet's count of days, such as `46447`.

use std::ops::Range;

use itertools::Itertools;
use querent_vocabulary::calendar::Date;

use crate::table::{Cell, Table};

/// Day 0, for all dates since March 1900.
const EPOCH: Date = Date::constant(1899, 12, 30);
/// The years 2000 to 2099.
const SERIALS: Range<i32> = 36_526..73_051;
/// So many in a row, each one more than the last, are a working week.
const MIN_RUN: usize = 5;

/// Those under the heading `Date`, and those that follow each other along a row.
pub fn restore_dates(table: &mut Table) {
    let mut date_columns = Vec::new();
    for row in &mut table.rows {
        let follows = |one: &Cell, next: &Cell| {
            date(one).is_some_and(|day| day.tomorrow().ok() == date(next))
        };
        let runs = row.chunk_by_mut(follows).filter(|run| run.len() >= MIN_RUN);
        runs.flatten().for_each(restore);

        for &column in &date_columns {
            row.get_mut(column).into_iter().for_each(restore);
        }
        let headed = row.iter().positions(|cell| cell.text.eq_ignore_ascii_case("date"));
        date_columns = date_columns.into_iter().chain(headed).unique().collect();
    }
}

fn restore(cell: &mut Cell) {
    if let Some(date) = date(cell) {
        *cell = Cell::text(date.to_string());
    }
}

fn date(cell: &Cell) -> Option<Date> {
    let days = cell.text.parse().ok().filter(|days| SERIALS.contains(days))?;
    EPOCH.checked_add(jiff::Span::new().days(days)).ok()
}
