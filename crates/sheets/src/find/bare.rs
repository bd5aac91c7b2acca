//! Grids with no headings, such as a sudoku.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::expected::Expected;
use crate::roster::{Form, Frame, Heading, Roster};
use crate::table::{Spot, Table};
use crate::values::number;

/// Blocks of nothing but values, set apart by empty rows or by titles.
pub fn rosters(table: &Arc<Table>, expected: &Expected) -> Vec<Roster> {
    let is_value = |text: &str| number(text).is_some() || expected.labels.has(text);
    let has_values = |row: usize| table.filled(row).all(|(_, text)| is_value(text));
    let is_title = |row: usize| !has_values(row) && table.filled(row).count() == 1;
    if !(0..table.height()).all(|row| has_values(row) || is_title(row)) {
        return Vec::new();
    }

    let rows =
        (0..table.height()).filter(|&row| !table.is_blank(row) && has_values(row)).collect_vec();
    let runs = rows.chunk_by(|row, next| row + 1 == *next);
    let blocks = runs.map(|run| run[0]..run[run.len() - 1] + 1).collect_vec();
    let first_columns = rows.iter().filter_map(|&row| table.filled(row).next());
    let left = first_columns.map(|(column, _)| column).min().unwrap_or(0);
    let width = table.width() - left;
    let all = || blocks.iter().map(|rows| grid(table, rows.clone(), left..table.width())).collect();

    if expected.has_numbers.is_none() {
        // An empty corner is the sign of headings that are numbers.
        let has_corner = |rows: &Range<usize>| !table.text(rows.start, left).is_empty();
        let are_grids = width > 1 && blocks.iter().all(|rows| rows.len() > 1 && has_corner(rows));
        return if are_grids { all() } else { Vec::new() };
    }
    let top = (0..table.height()).take_while(|&row| is_title(row)).count();
    for &[height, own_width] in &expected.shapes {
        if width == own_width && !blocks.is_empty() && blocks.iter().all(|it| it.len() == height) {
            return all();
        }
        // One that is yet to be filled in may have empty rows and columns, so it starts at the edge.
        let fits = table.height() <= top + height && table.width() <= own_width;
        if fits && (top == 0 || !blocks.is_empty()) && (top..table.height()).all(has_values) {
            return vec![grid(table, top..top + height, 0..own_width)];
        }
    }
    Vec::new()
}

fn grid(table: &Arc<Table>, rows: Range<usize>, columns: Range<usize>) -> Roster {
    let corner = Spot { row: rows.start, column: columns.start };
    let heading = |spot| Heading { text: String::new(), spot };
    let across = columns.clone().map(|column| heading(Spot { column, ..corner })).collect();
    let down = rows.clone().map(|row| heading(Spot { row, ..corner })).collect();
    Roster::grid(
        table,
        corner,
        across,
        down,
        Form::Bare(Frame { rows, columns, ..Frame::default() }),
    )
}
