//! Solutions as people keep them: a grid with headings across the top and down the side.

use itertools::Itertools;
use querent_settings::{Mistake, unknown_name};
use querent_vocabulary::{Array, Assignment, Vocabulary};

use super::{Row, likeliest_rows, loose, value};

/// A grid, without its title and without empty columns.
pub struct Table {
    pub offset: usize,
    pub corner: String,
    pub columns: Vec<String>,
    /// Each starts with its heading, and has a cell for each column.
    pub rows: Vec<Row>,
}

impl Table {
    /// The grids in a file. The first row that is about as wide as any is the header, and each
    /// time that it comes again a new grid starts. A row of one cell among them is a title.
    pub fn all(text: &str) -> Vec<Self> {
        let mut rows = likeliest_rows(text);
        let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let widest = rows.iter().map(filled).max().unwrap_or(0);
        rows.drain(
            ..rows
                .iter()
                .position(|row| filled(row) + 1 >= widest && filled(row) > 1)
                .unwrap_or(rows.len()),
        );
        rows.retain(|row| filled(row) > 1);
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let used = (0..width)
            .filter(|&at| rows.iter().any(|row| row.cells.get(at).is_some_and(|it| !it.is_empty())))
            .collect_vec();
        let mut tables: Vec<Self> = Vec::new();
        for Row { offset, cells } in rows {
            let mut cells =
                used.iter().map(|&at| cells.get(at).cloned().unwrap_or_default()).collect_vec();
            let is_header = |table: &Self| {
                table.columns.iter().map(|it| loose(it)).eq(cells[1..].iter().map(|it| loose(it)))
            };
            match tables.last_mut().filter(|table| !is_header(table)) {
                Some(table) => table.rows.push(Row { offset, cells }),
                None => tables.push(Self {
                    offset,
                    corner: cells.remove(0),
                    columns: cells,
                    rows: Vec::new(),
                }),
            }
        }
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    pub fn headings(&self) -> [Vec<&str>; 2] {
        [
            self.columns.iter().map(String::as_str).collect(),
            self.rows.iter().map(|row| &*row.cells[0]).collect(),
        ]
    }
}

/// `None` if no array looks like the grids.
pub fn read(
    text: &str,
    vocabulary: &Vocabulary,
) -> Option<Result<Vec<(usize, Assignment)>, Mistake>> {
    let tables = Table::all(text);
    let headings = tables.first()?.headings();
    // An array, and the axis that runs across.
    let layouts = vocabulary
        .arrays()
        .iter()
        .filter(|array| array.declaration.shape.len() == 2)
        .cartesian_product([0, 1]);
    let likeness = |&(array, across): &(&Array, usize)| {
        let sides = [across, 1 - across].into_iter().zip(&headings);
        let named = sides
            .clone()
            .flat_map(|(axis, all)| all.iter().filter_map(move |it| position(array, axis, it)));
        (named.count(), { sides }.all(|(axis, all)| array.declaration.shape[axis] == all.len()))
    };
    let (array, across) = layouts
        .filter(|it| likeness(it) > (0, false))
        .min_by_key(|it| std::cmp::Reverse(likeness(it)))?;
    Some(tables.iter().map(|table| solution(table, array, across, vocabulary)).collect())
}

fn solution(
    table: &Table,
    array: &Array,
    across: usize,
    vocabulary: &Vocabulary,
) -> Result<(usize, Assignment), Mistake> {
    let [columns, rows] = table.headings();
    let columns = positions(array, across, &columns)
        .map_err(|(_, cause)| Mistake::new(table.offset, cause))?;
    let rows = positions(array, 1 - across, &rows)
        .map_err(|(row, cause)| Mistake::new(table.rows[row].offset, cause))?;
    let mut pairs = Vec::new();
    for (Row { offset, cells }, &row) in table.rows.iter().zip(&rows) {
        for (cell, &column) in cells[1..].iter().zip(&columns).filter(|(cell, _)| !cell.is_empty())
        {
            let variable = array.element(&if across == 0 { [column, row] } else { [row, column] });
            pairs.push((
                variable,
                value(vocabulary, variable, cell).map_err(|cause| Mistake::new(*offset, cause))?,
            ));
        }
    }
    Ok((table.offset, pairs.into_iter().collect()))
}

/// By heading. If none is known, as with dates, and there are as many as positions, then in order.
fn positions(array: &Array, axis: usize, headings: &[&str]) -> Result<Vec<usize>, (usize, String)> {
    let (found, length) = (
        headings.iter().map(|it| position(array, axis, it)).collect_vec(),
        array.declaration.shape[axis],
    );
    let has_own = array.declaration.headings.get(axis).is_some_and(|own| !own.is_empty());
    if headings.len() == length && (found.iter().all(Option::is_none) || !has_own) {
        return Ok((0..length).collect());
    }
    let known = || (0..length).map(|index| array.declaration.position(axis, index));
    let place = |(at, heading): (usize, &&str)| match found[at] {
        None => Err((at, unknown_name("heading", heading, known()))),
        Some(_) if found[..at].contains(&found[at]) => {
            Err((at, format!("the heading `{heading}` is there twice")))
        }
        Some(position) => Ok(position),
    };
    headings.iter().enumerate().map(place).collect()
}

fn position(array: &Array, axis: usize, heading: &str) -> Option<usize> {
    (0..array.declaration.shape[axis])
        .find(|&index| loose(&array.declaration.position(axis, index)) == loose(heading))
}
