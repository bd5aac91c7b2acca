//! The columns beside a grid's values: which has the headings, and which are totals.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::calendar;

use super::expected::Expected;
use crate::roster::{Aside, Roster};
use crate::table::{Spot, Table};
use crate::values::number;
use crate::words::{FIXED, IDENTITY, NOTE, PERSON, SHIFT, TOTAL, is_amount};

/// The columns under a header.
pub struct Margins<'a> {
    pub table: &'a Table,
    pub header: Range<usize>,
    pub body: Range<usize>,
    /// The columns with values, in order.
    pub values: &'a [usize],
}

/// How much a column looks like the headings of the rows. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    known: usize,
    is_named: bool,
    is_before_values: bool,
    different_words: usize,
    different_texts: usize,
    earliness: Reverse<usize>,
}

impl Margins<'_> {
    /// The lowest text in the header.
    pub fn heading(&self, column: usize) -> Spot {
        let mut rows = self.header.clone();
        let row = rows.rfind(|&row| !self.table.shown(row, column).is_empty());
        Spot { row: row.unwrap_or(self.header.start), column }
    }

    /// The one of `columns` that has the headings of the rows.
    pub fn side(&self, columns: Range<usize>, expected: &Expected) -> Option<usize> {
        let merit = |&column: &usize| {
            let texts = self.texts(column).unique().collect_vec();
            let heading = self.heading_text(column);
            let is_known = |text: &&&str| expected.headings.has(text) && !is_amount(text);
            Merit {
                known: texts.iter().filter(is_known).count(),
                is_named: PERSON.make_up(heading) || SHIFT.make_up(heading) && column < self.last(),
                is_before_values: self.values.first().is_some_and(|&first| column < first),
                different_words: texts.iter().filter(|text| !is_amount(text)).count(),
                different_texts: texts.len(),
                earliness: Reverse(column),
            }
        };
        let others = columns.filter(|column| self.values.binary_search(column).is_err());
        others.filter(|&column| self.texts(column).next().is_some()).max_by_key(merit)
    }

    /// The rest of `columns`, judged by their cells in the roster's own `rows`.
    pub fn others(&self, columns: Range<usize>, side: usize, rows: &[usize]) -> Vec<Aside> {
        let aside = |column: usize| {
            let heading = self.heading_text(column);
            let cells = rows.iter().map(|&row| self.table.cell(row, column));
            let cells = cells.filter(|cell| !cell.text.is_empty()).collect_vec();
            let is_set = FIXED.are_in(heading) || IDENTITY.make_up(heading) || NOTE.start(heading);
            let is_after = self.values.first().is_some_and(|&first| column > first);
            let are_amounts = 2 * cells
                .iter()
                .filter(|it| is_amount(&it.text) || number(&it.text).is_some())
                .count()
                >= cells.len();
            let is_computed = cells.iter().any(|cell| cell.is_computed);
            let is_worked_out = if is_after {
                are_amounts || is_computed
            } else {
                are_amounts && (is_computed || TOTAL.are_in(heading))
            };
            let is_total = is_worked_out && !is_set;
            let is_used = !cells.is_empty() || !heading.is_empty() && column > side;
            is_used.then(|| Aside { index: column, heading: heading.to_owned(), is_total })
        };
        let rest = columns.filter(|&it| it != side && self.values.binary_search(&it).is_err());
        rest.filter_map(aside).collect()
    }

    /// Whether `column` has the headings of another grid, beside the one whose headings are in `side`.
    pub fn is_another_side(&self, column: usize, side: usize) -> bool {
        let corner = self.heading_text(side);
        let known: HashSet<&str> = self.texts(side).collect();
        let again =
            self.texts(column).filter(|text| known.contains(text) && !is_amount(text)).count();
        let is_lone = self.texts(column).count() < 2 && known.len() > 1;
        !is_lone
            && (!corner.is_empty() && self.heading_text(column) == corner
                || 2 * again > self.texts(column).count())
    }

    fn heading_text(&self, column: usize) -> &str {
        self.table.shown(self.heading(column).row, column)
    }

    fn last(&self) -> usize {
        self.values.last().copied().unwrap_or(usize::MAX)
    }

    fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        let texts = self.body.clone().map(move |row| self.table.text(row, column));
        texts.filter(|text| !text.is_empty())
    }
}

/// A column of codes among the days, or at their edge, is a day whose heading is wrong. It may not be lost.
pub fn check_no_day_is_lost(roster: &Roster, expected: &Expected) -> Result<(), FileError> {
    let days = roster.across.iter().map(|day| day.spot.column);
    let Some((first, last)) = days.minmax().into_option() else { return Ok(()) };
    let codes: HashSet<&str> = roster.entries.iter().map(|entry| entry.text.as_str()).collect();

    for Aside { index, heading, is_total } in roster.other_columns() {
        let cells = roster.down.iter().map(|row| roster.table.text(row.spot.row, *index));
        let cells = cells.filter(|text| !text.is_empty()).collect_vec();
        let is_code = |text: &&&str| codes.contains(**text) || expected.labels.has(text);
        let has_codes = 2 * cells.iter().filter(is_code).count() > cells.len();

        let is_like_day = heading.is_empty()
            || heading.contains(char::is_numeric)
            || heading.starts_with(['=', '#'])
            || heading.get(..2).and_then(calendar::weekday).is_some();
        let is_at_edge = index + 1 == first || *index == last + 1;
        let is_among = (first..last).contains(index);
        let is_named_total = *is_total && (TOTAL.are_in(heading) || !is_like_day);
        if has_codes && !is_named_total && (is_among || is_at_edge && is_like_day) {
            let cause = if heading.is_empty() {
                "these cells have no day of their own; a roster has one cell for each day"
                    .to_owned()
            } else {
                format!("`{heading}` is among the days, and is not a day")
            };
            return Err(roster.table.error(Spot { column: *index, ..roster.corner }, cause));
        }
    }
    Ok(())
}
