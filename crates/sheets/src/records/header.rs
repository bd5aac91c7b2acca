//! Finds the tab, the headings and the rows of a table of things.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use querent_settings::{FileError, unknown_name};

use super::marks::mark;
use crate::load;
use crate::spelling::{Names, loose};
use crate::table::{Spot, Table};

/// How far down the headings are looked for.
const TITLE_ROWS: usize = 50;
/// These head the column that says whom a row is about, wherever it is.
const ID_HEADINGS: [&str; 4] = ["id", "iri", "uri", "identifier"];
const TOTALS: [&str; 3] = ["total", "totals", "grandtotal"];
/// What programs and people write where they have no value. `Na` is sodium.
const MISSING: [&str; 12] =
    ["", "-", "\u{2013}", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"];

/// A table with a row for each thing. Rows and columns have their places in the file, from 0.
#[derive(Clone, Debug)]
pub struct Records {
    table: Arc<Table>,
    header: usize,
    rows: Vec<usize>,
}

impl Records {
    /// From the tab called `sheet`, or else the only one that has the `wanted` headings.
    pub fn read(path: &Path, sheet: Option<&str>, wanted: &[&str]) -> Result<Self, FileError> {
        let unsuited = |cause| FileError::unsuited(path, cause);
        let mut tables = load::tables(path)?;
        tables.retain(|table| table.height() > 0);
        if let Some(sheet) = sheet {
            let tabs = tables.iter().filter_map(|table| table.origin.tab()).collect_vec();
            let index = Names::new(tabs.iter().copied()).find(sheet);
            let index = index.ok_or_else(|| unsuited(unknown_name("sheet", sheet, tabs)))?;
            tables = vec![tables.swap_remove(index)];
        }

        let all = tables.into_iter().map(|table| Self::new(table, wanted));
        let mut best =
            all.max_set_by_key(|records| count_in(&records.table, records.header, wanted));
        let Some(first) = best.first() else { return Err(unsuited("it is empty".into())) };
        for heading in wanted {
            first.column(heading)?;
        }
        if best.len() > 1 {
            let tabs = best.iter().filter_map(|records| records.table.origin.tab()).join("`, `");
            return Err(unsuited(format!("choose one of its tabs with `sheet`: `{tabs}`")));
        }
        best.swap_remove(0).checked()
    }

    /// Each heading, after its column.
    pub fn headings(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.table.filled(self.header)
    }

    /// The column under a heading. Letter case and spaces only matter where they tell two apart.
    pub fn column(&self, heading: &str) -> Result<usize, FileError> {
        let alike = self.headings().filter(|(_, text)| loose(text) == loose(heading));
        match alike.max_set_by_key(|&(_, text)| text == heading)[..] {
            [(column, _)] => Ok(column),
            [] => {
                let cause = unknown_name("column", heading, self.headings().map(|(_, text)| text));
                Err(self.error(self.header, 0, cause))
            }
            [_, (column, _), ..] => {
                Err(self.error(self.header, column, format!("two columns are called `{heading}`")))
            }
        }
    }

    /// The one headed like `ID`; or else the first, unless that has no heading and only numbers the rows, or only
    /// says yes and no.
    pub fn id_column(&self) -> usize {
        let is_id = |&(_, heading): &(usize, &str)| ID_HEADINGS.contains(&&*loose(heading));
        if let Some((column, _)) = self.headings().find(is_id) {
            return column;
        }
        let headed = self.headings().next().map_or(0, |(column, _)| column);
        let has_names =
            |&column: &usize| self.cells(column).any(|(_, text)| text.parse::<u64>().is_err());
        let is_answer = |(_, text): (usize, &str)| text.len() > 1 && mark(text).is_some();
        let mut columns = self.headings().map(|(column, _)| column);
        let first_fit = || columns.find(|&column| !self.cells(column).all(is_answer));
        (0..headed).find(has_names).or_else(first_fit).unwrap_or(headed)
    }

    /// Those below the headings that hold something.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// All the cells of a merge have the text of the first.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.table.shown(row, column)
    }

    /// The texts of a column, each after its row, but for such as `NA`.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        let all = self.rows.iter().map(move |&row| (row, self.text(row, column)));
        all.filter(|(_, text)| !MISSING.contains(text))
    }

    /// The name in a row, which has to have one.
    pub fn name(&self, row: usize, column: usize) -> Result<&str, FileError> {
        let name = Some(self.text(row, column)).filter(|name| !name.is_empty());
        name.ok_or_else(|| {
            self.error(
                row,
                column,
                "this row has no name; if another column has the names, give it as `id`",
            )
        })
    }

    /// A mistake in a cell.
    pub fn error(&self, row: usize, column: usize, cause: impl Into<String>) -> FileError {
        let (heading, cause) = (self.table.text(self.header, column), cause.into());
        let is_headed = row > self.header && !heading.is_empty();
        let cause = if is_headed { format!("under `{heading}`: {cause}") } else { cause };
        self.table.error(Spot { row, column }, cause)
    }

    fn new(table: Arc<Table>, wanted: &[&str]) -> Self {
        let header = header(&table, wanted);
        // Files that were joined repeat their headings.
        let is_data =
            |&row: &usize| !table.is_blank(row) && !table.filled(row).eq(table.filled(header));
        let mut rows = (header + 1..table.height()).filter(is_data).collect_vec();
        while rows.pop_if(|row| is_footer(&table, *row)).is_some() {}
        Self { table, header, rows }
    }

    /// A separator without quotes around it would shift a row's cells to the wrong headings.
    fn checked(self) -> Result<Self, FileError> {
        if self.rows.is_empty() {
            return Err(self.error(self.header, 0, "there are no rows below these headings"));
        }
        if self.table.origin.tab().is_some() {
            return Ok(self);
        }
        let width = self.table.rows[self.header].len();
        let is_long = |&&row: &&usize| self.table.filled(row).any(|(column, _)| column >= width);
        if let Some(&row) = self.rows.iter().find(is_long) {
            let cause = "this row has more cells than there are headings; does a cell lack quotes?";
            return Err(self.error(row, width, cause));
        }
        Ok(self)
    }
}

/// The first row with the most of the `wanted` headings that is no title. A title is narrow, or
/// is set off from a wider row by an empty one.
fn header(table: &Table, wanted: &[&str]) -> usize {
    let filled = (0..table.height()).filter(|&row| !table.is_blank(row));
    let top = filled.take(TITLE_ROWS).collect_vec();
    let width = |row: usize| table.filled(row).count();
    let widest = top.iter().map(|&row| width(row)).max().unwrap_or(0);
    let is_title = |row: usize| {
        let next = top.iter().find(|&&next| next > row);
        2 * width(row) <= widest
            || next.is_some_and(|&next| next > row + 1 && width(next) > width(row))
    };
    // Reversed, because `max_by_key` takes the last of equals.
    let rows = top.iter().copied().rev();
    rows.max_by_key(|&row| (count_in(table, row, wanted), !is_title(row))).unwrap_or(0)
}

/// A row of totals, or a line without a letter or a digit.
fn is_footer(table: &Table, row: usize) -> bool {
    let mut texts = table.filled(row).map(|(_, text)| text);
    let is_total = |text: &str| TOTALS.contains(&loose(text).trim_end_matches(':'));
    texts.clone().next().is_some_and(is_total)
        || !texts.any(|it| it.contains(char::is_alphanumeric))
}

/// How many of the `wanted` headings a row has.
fn count_in(table: &Table, row: usize, wanted: &[&str]) -> usize {
    let names = Names::new(table.filled(row).map(|(_, text)| text));
    wanted.iter().filter(|heading| names.has(heading)).count()
}
