//! The grids in a file, as people keep them: headings across the top and down the side.

use itertools::Itertools;
use querent_vocabulary::layout::weekday;

use super::{Row, likeliest_rows, loose};

/// A grid, without its title and without empty columns.
#[derive(Clone)]
pub struct Table {
    pub offset: usize,
    pub corner: String,
    pub columns: Vec<String>,
    /// Each starts with its heading, and has a cell for each column.
    pub rows: Vec<Row>,
}

impl Table {
    /// The first row that is about as wide as any is the header. A new grid starts each time that
    /// it comes again, maybe with other dates.
    pub fn all(text: &str) -> Vec<Self> {
        let rows = likeliest_rows(text);
        let widest = rows.iter().map(Row::filled).max().unwrap_or(0);
        let is_title = |row: &Row| row.filled() + 1 < widest || row.filled() < 2;
        let rows = rows.into_iter().skip_while(is_title).collect_vec();
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_used = |at: &usize| {
            rows.iter()
                .any(|row| row.filled() > 1 && row.cells.get(*at).is_some_and(|it| !it.is_empty()))
        };
        let used = (0..width).filter(is_used).collect_vec();
        let mut tables: Vec<Self> = Vec::new();
        for Row { offset, cells } in rows {
            let mut cells =
                used.iter().map(|&at| cells.get(at).cloned().unwrap_or_default()).collect_vec();
            match tables.last_mut() {
                Some(table) if !table.has_header(&cells[1..]) => {
                    table.rows.push(Row { offset, cells })
                }
                last => {
                    last.map(|table| table.rows.pop_if(|title| title.filled() < 2));
                    tables.push(Self {
                        offset,
                        corner: cells.remove(0),
                        columns: cells,
                        rows: Vec::new(),
                    });
                }
            }
        }
        tables.iter_mut().for_each(Self::drop_remarks);
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// Across and down. A row without a heading shares the one above, and repeats are numbered.
    pub fn headings(&self) -> [Vec<String>; 2] {
        [numbered(&self.columns), numbered(self.rows.iter().map(|row| &row.cells[0]))]
    }

    /// With only these columns. The side is column 0, and the first of them becomes the side.
    pub fn select(&self, columns: &[usize]) -> Self {
        let pick = |cells: &[String]| columns.iter().map(|&at| cells[at].clone()).collect_vec();
        let mut header = pick(&[std::slice::from_ref(&self.corner), &self.columns].concat());
        let rows = self.rows.iter().map(|row| Row { offset: row.offset, cells: pick(&row.cells) });
        Self {
            offset: self.offset,
            corner: header.remove(0),
            columns: header,
            rows: rows.collect(),
        }
    }

    fn has_header(&self, cells: &[String]) -> bool {
        self.columns.iter().zip(cells).all(|(column, cell)| {
            loose(column) == loose(cell)
                || weekday(column).is_some() && weekday(column) == weekday(cell)
        })
    }

    /// A row of dates under the header is no row of the grid. Nor is a lone cell, unless it is the
    /// heading of a blank row in a grid that has other blanks.
    fn drop_remarks(&mut self) {
        if let [first, second, ..] = &self.rows[..]
            && first.cells[0].is_empty()
            && !second.cells[0].is_empty()
        {
            self.rows.remove(0);
        }
        let has_blanks =
            self.rows.iter().any(|row| row.filled() > 1 && row.cells[1..].contains(&String::new()));
        self.rows.retain(|row| row.filled() > 1 || has_blanks && !row.cells[0].is_empty());
    }
}

fn numbered<'a>(headings: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let (mut counts, mut above) = (std::collections::HashMap::new(), "");
    let number = |heading: &'a String| {
        above = if heading.is_empty() { above } else { heading };
        match counts.entry(loose(above)).and_modify(|count| *count += 1).or_insert(1) {
            1 => above.to_owned(),
            count => format!("{above} {count}"),
        }
    };
    headings.into_iter().map(number).collect()
}
