//! The grids in a file, as people keep them: headings across the top and down the side.

use std::collections::HashMap;

use itertools::Itertools;
use querent_settings::loose;
use querent_vocabulary::layout::weekday;

use crate::row::{Row, likeliest_rows};

/// A grid, without its title and without empty columns.
#[derive(Clone)]
pub struct Table {
    /// Where its header starts in the text.
    pub offset: usize,
    /// The first cell of the header.
    pub corner: String,
    /// The other cells of the header.
    pub columns: Vec<String>,
    /// Each starts with its heading, and has a cell for each column.
    pub rows: Vec<Row>,
}

/// A table's headings. A row without one shares the one above, and repeats are numbered.
pub struct Headings {
    pub across: Vec<String>,
    pub down: Vec<String>,
}

impl Table {
    /// The first row that is about as wide as any is the header. A new grid starts each time that
    /// it comes again, maybe with other dates.
    pub fn all(text: &str) -> Vec<Self> {
        let rows = without_empty_columns(without_titles(likeliest_rows(text)));

        let mut tables: Vec<Self> = Vec::new();
        for row in rows {
            match tables.last_mut() {
                None => tables.push(Self::under(row)),
                Some(table) if table.has_header(&row) => {
                    // A lone cell just above a header is the title of the new grid.
                    table.rows.pop_if(|last| is_lone_cell(last));
                    tables.push(Self::under(row));
                }
                Some(table) => table.rows.push(row),
            }
        }

        for table in &mut tables {
            table.drop_row_of_dates();
            table.drop_remarks();
        }
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    pub fn headings(&self) -> Headings {
        Headings { across: numbered(&self.columns), down: numbered(self.side()) }
    }

    /// The corner, and then the columns' headings.
    pub fn header(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.corner).chain(&self.columns)
    }

    /// The first cell of each row.
    pub fn side(&self) -> impl Iterator<Item = &String> {
        self.rows.iter().map(|row| &row.cells[0])
    }

    /// The cells that are not headings.
    pub fn body(&self) -> impl Iterator<Item = &String> {
        self.rows.iter().flat_map(|row| &row.cells[1..])
    }

    /// With only these columns, of which `side` has the rows' headings. The present side is column 0.
    pub fn select(&self, side: usize, others: impl IntoIterator<Item = usize>) -> Self {
        let columns = std::iter::once(side).chain(others).collect_vec();
        let header = Row { offset: self.offset, cells: self.header().cloned().collect() };

        let mut table = Self::under(with_columns(&header, &columns));
        table.rows = self.rows.iter().map(|row| with_columns(row, &columns)).collect();
        table
    }

    fn under(header: Row) -> Self {
        let mut columns = header.cells;
        let corner = columns.remove(0);
        Self { offset: header.offset, corner, columns, rows: Vec::new() }
    }

    fn has_header(&self, row: &Row) -> bool {
        self.columns.iter().zip(&row.cells[1..]).all(|(column, cell)| {
            let is_same_weekday = || weekday(column).is_some() && weekday(column) == weekday(cell);
            loose(column) == loose(cell) || is_same_weekday()
        })
    }

    /// A first row with no heading, above one that has, is more of the header.
    fn drop_row_of_dates(&mut self) {
        if let [first, second, ..] = &self.rows[..]
            && first.cells[0].is_empty()
            && !second.cells[0].is_empty()
        {
            self.rows.remove(0);
        }
    }

    /// A lone cell is a remark, unless it is the heading of a blank row in a grid that has other blanks.
    fn drop_remarks(&mut self) {
        let has_blank = |row: &Row| row.cells[1..].iter().any(String::is_empty);
        let has_blanks = self.rows.iter().any(|row| !is_lone_cell(row) && has_blank(row));
        self.rows.retain(|row| !is_lone_cell(row) || has_blanks && !row.cells[0].is_empty());
    }
}

fn is_lone_cell(row: &Row) -> bool {
    row.filled() < 2
}

/// From the header on. That may be a cell short of the widest row, since its corner may be empty.
fn without_titles(rows: Vec<Row>) -> Vec<Row> {
    let widest = rows.iter().map(Row::filled).max().unwrap_or(0);
    let is_title = |row: &Row| row.filled() + 1 < widest || is_lone_cell(row);
    rows.into_iter().skip_while(is_title).collect()
}

/// All of one width, without the columns that hold nothing but titles and remarks.
fn without_empty_columns(rows: Vec<Row>) -> Vec<Row> {
    let uses = |row: &Row, column: usize| {
        !is_lone_cell(row) && row.cells.get(column).is_some_and(|cell| !cell.is_empty())
    };
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let used = (0..width).filter(|&column| rows.iter().any(|row| uses(row, column))).collect_vec();
    rows.iter().map(|row| with_columns(row, &used)).collect()
}

fn with_columns(row: &Row, columns: &[usize]) -> Row {
    let cells = columns.iter().map(|&column| row.cells.get(column).cloned().unwrap_or_default());
    Row { offset: row.offset, cells: cells.collect() }
}

/// Makes `Early`, an empty cell and `Late` into `Early`, `Early 2` and `Late`.
fn numbered<'a>(cells: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut headings = Vec::new();
    let mut counts = HashMap::new();
    let mut heading = "";
    for cell in cells {
        if !cell.is_empty() {
            heading = cell;
        }
        let count = counts.entry(loose(heading)).or_insert(0);
        *count += 1;
        headings.push(if *count == 1 { heading.to_owned() } else { format!("{heading} {count}") });
    }
    headings
}
