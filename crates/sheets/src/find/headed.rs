//! Grids with headings across the top and down the side, neither of which are days.

use std::sync::Arc;

use itertools::Itertools;

use super::body::{Area, Body};
use super::expected::Expected;
use super::margins::Margins;
use crate::roster::{Form, Frame, Heading, Roster};
use crate::spelling::{loose, numbered};
use crate::table::{Spot, Table};
use crate::words::TOTAL;

/// The first row that is about as wide as any is the header. A new grid starts each time that it comes again.
pub fn rosters(table: &Arc<Table>, expected: &Expected) -> Vec<Roster> {
    let width = |row: usize| table.filled(row).count();
    let widest = (0..table.height()).map(width).max().unwrap_or(0);
    // It may be a cell short, since its corner may be empty.
    let Some(first) = (0..table.height()).find(|&row| width(row) > 1 && width(row) + 1 >= widest)
    else {
        return Vec::new();
    };

    let header =
        |row: usize| table.filled(row).map(|(column, text)| (column, loose(text))).collect_vec();
    let own = header(first);
    let is_header = |&row: &usize| {
        width(row) == own.len()
            && header(row)[1..] == own[1..]
            && (own.len() > 2 || header(row) == own)
    };
    let starts = (first..table.height()).filter(is_header).chain([table.height()]);
    starts.tuple_windows().filter_map(|(start, end)| grid(table, start, end, expected)).collect()
}

fn grid(table: &Arc<Table>, header: usize, end: usize, expected: &Expected) -> Option<Roster> {
    let width = 0..table.width();
    let mut margins =
        Margins { table, header: header..header + 1, body: header + 1..end, values: &[] };
    let is_used = |column: usize| {
        let in_row = |row| !table.text(row, column).is_empty() && table.filled(row).count() > 1;
        (header..end).any(in_row)
    };
    let used = width.clone().filter(|&column| is_used(column)).collect_vec();
    let is_known = |column: usize| expected.headings.has(table.text(header, column));

    // Only the problem's headings could show that the side is not the first column.
    let known = used.iter().copied().filter(|&column| is_known(column)).collect_vec();
    margins.values = &known;
    let side =
        if known.is_empty() { *used.first()? } else { margins.side(width.clone(), expected)? };

    let is_value = |&column: &usize| {
        column != side && (is_known(column) || !TOTAL.start(table.text(header, column)))
    };
    let values = used.iter().copied().filter(is_value).collect_vec();
    margins.values = &values;
    let area =
        Area { table, rows: margins.body.clone(), side, columns: &values, width: width.clone() };
    let body = Body::new(&area, expected);
    if body.down.is_empty() || values.is_empty() {
        return None;
    }

    let texts = numbered(values.iter().map(|&column| table.text(header, column)));
    let heading = |(text, &column)| Heading { text, spot: Spot { row: header, column } };
    let across = texts.into_iter().zip(&values).map(heading).collect();
    let rows = body.down.iter().map(|heading| heading.spot.row).collect_vec();
    let frame = Frame {
        rows: header..end,
        columns: width.clone(),
        header: header..header + 1,
        other_rows: body.others,
        other_columns: margins.others(width, side, &rows),
        lacking_title: None,
    };
    Some(Roster::grid(
        table,
        Spot { row: header, column: side },
        across,
        body.down,
        Form::Cells(frame),
    ))
}
