//! The header of a grid with days: one row of them, or several above each other.

use std::ops::Range;

use itertools::Itertools;
use querent_vocabulary::calendar::WEEK;

use super::margins::Margins;
use crate::days::dates::{self, Day};
use crate::days::header::{DayRow, SHORTEST_MONTH};
use crate::table::Table;
use crate::words::is_corner;

/// The titles of a grid are within so many rows above it.
pub const TITLE_ROWS: usize = 6;

/// Rows of days, such as weekdays and dates.
pub struct Header {
    /// Bare numbers come last, since beside dates they only count the days.
    parts: Vec<DayRow>,
    pub rows: Range<usize>,
    /// The columns that are days.
    pub columns: Vec<usize>,
    /// The texts at the top of the table, and the names of its tab and its file.
    pub outer_titles: Vec<String>,
}

impl Header {
    /// From the top down.
    pub fn all(table: &Table) -> Vec<Self> {
        let mut headers: Vec<Self> = Vec::new();
        for part in (0..table.height()).filter_map(|row| DayRow::find(table, row)) {
            let continues =
                |last: &Self| last.rows.end == part.row && last.parts[0].goes_with(&part);
            let mut header =
                headers.pop_if(|last| continues(last)).unwrap_or_else(|| Self::at(part.row));
            header.add(part);
            headers.push(header);
        }

        let mut outer_titles =
            headers.first().map(|it| it.titles(table, 0, 0..table.width())).unwrap_or_default();
        outer_titles.extend(table.origin.tab().map(String::from));
        outer_titles
            .extend(table.origin.path().file_stem().map(|it| it.to_string_lossy().into_owned()));
        for header in &mut headers {
            header.outer_titles.clone_from(&outer_titles);
            header.take_plain_row(table);
        }
        headers.retain(|header| header.is_named() || header.counts_days(table));
        headers
    }

    /// Whether it has more than bare numbers.
    pub fn is_named(&self) -> bool {
        !self.parts[0].are_numbers
    }

    /// Those of some of its `columns`.
    pub fn days<'a>(&self, table: &'a Table, columns: &[usize]) -> Vec<Day<'a>> {
        let day = |&column: &usize| {
            let parts =
                || self.parts.iter().filter_map(move |part| Some((part.row, *part.at(column)?)));
            let text = parts().next().map_or("", |(row, _)| table.text(row, column));
            Day { cells: parts().map(|(_, cell)| cell).collect(), text }
        };
        columns.iter().map(day).collect()
    }

    /// For a grid that goes down to the row `end`.
    pub fn margins<'a>(&'a self, table: &'a Table, end: usize, values: &'a [usize]) -> Margins<'a> {
        Margins {
            table,
            header: self.rows.clone(),
            body: self.rows.end..end.max(self.rows.end),
            values,
        }
    }

    /// The texts above the days in the file, from the row `top` on and within some `columns`.
    pub fn titles(&self, table: &Table, top: usize, columns: Range<usize>) -> Vec<String> {
        let is_day = |row: usize, column: usize| {
            self.parts.iter().any(|part| part.row == row && part.at(column).is_some())
        };
        let mut titles = Vec::new();
        for row in top..self.rows.end {
            let own =
                table.filled(row).filter(|&(it, _)| columns.contains(&it) && !is_day(row, it));
            titles.extend(own.map(|(_, text)| text.to_owned()));
        }
        if table.is_turned {
            // There they are to the left of the headings, which are next to the days.
            let first_day = self.columns.iter().find(|day| columns.contains(day));
            for column in columns.start..first_day.map_or(0, |day| day.saturating_sub(1)) {
                let texts = (self.rows.end..table.height()).map(|row| table.text(row, column));
                titles.extend(texts.filter(|text| !text.is_empty()).map(String::from));
            }
        }
        titles
    }

    fn at(row: usize) -> Self {
        Self { parts: Vec::new(), rows: row..row, columns: Vec::new(), outer_titles: Vec::new() }
    }

    fn add(&mut self, part: DayRow) {
        let columns = part.cells.iter().map(|cell| cell.column);
        self.columns = self.columns.iter().copied().merge(columns).dedup().collect();
        self.rows.end = part.row + 1;
        self.parts.push(part);
        self.parts.sort_by_key(|part| part.are_numbers);
    }

    /// Bare numbers are days if they are a month's, or if a title dates them.
    fn counts_days(&self, table: &Table) -> bool {
        let near = self.titles(table, self.rows.start.saturating_sub(TITLE_ROWS), 0..table.width());
        let titles = [near, self.outer_titles.clone()].concat();
        let is_dated = || dates::completed(&self.days(table, &self.columns), &titles).is_some();
        self.columns.len() >= SHORTEST_MONTH as usize || self.columns.len() >= WEEK && is_dated()
    }

    /// A row such as `Name, Lun, Mar` below the dates is more of the header. No word comes twice in its week.
    fn take_plain_row(&mut self, table: &Table) {
        let row = self.rows.end;
        let has_corner = |row: usize| (0..self.columns[0]).any(|it| is_corner(table.text(row, it)));
        let week = self.columns.iter().take(WEEK).map(|&column| table.text(row, column));
        let is_plain = week.clone().all_unique() || week.clone().all(str::is_empty);
        if !has_corner(row - 1) && has_corner(row) && is_plain {
            self.rows.end += 1;
        }
    }
}
