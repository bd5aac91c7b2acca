//! Grids that have days across the top, or down the side.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use querent_settings::FileError;

use super::body::{Area, Body};
use super::dating::{Dating, Part};
use super::expected::Expected;
use super::header::{Header, TITLE_ROWS};
use super::margins::check_no_day_is_lost;
use crate::roster::{Form, Frame, Roster};
use crate::table::Table;

/// Named days count before bare numbers, which may also count the people.
pub fn rosters(table: &Arc<Table>, expected: &Expected) -> Result<Vec<Roster>, FileError> {
    let across = Header::all(table);
    if across.iter().any(|header| header.is_named() && header.columns.len() > 2) {
        return under_all(table, &across, expected);
    }
    let turned = Arc::new(table.turned());
    let down = Header::all(&turned);
    let merit =
        |headers: &[Header]| headers.iter().map(|it| (it.is_named(), it.columns.len())).max();
    if merit(&down) > merit(&across) {
        under_all(&turned, &down, expected)
    } else {
        under_all(table, &across, expected)
    }
}

fn under_all(
    table: &Arc<Table>,
    headers: &[Header],
    expected: &Expected,
) -> Result<Vec<Roster>, FileError> {
    let mut rosters = Vec::new();
    let mut top = 0;
    for (index, header) in headers.iter().enumerate() {
        let end = headers
            .get(index + 1)
            .map_or(table.height(), |next| title_start(table, next.rows.start, header.rows.end));
        for columns in side_by_side(table, header, end, expected) {
            let part = Part { table, header, rows: top..end, columns };
            rosters.extend(roster(table, &part, expected)?);
        }
        top = end;
    }
    Ok(rosters)
}

/// Where the titles above the header at `row` start: lone cells after an empty row, or one that has a figure.
fn title_start(table: &Table, row: usize, earliest: usize) -> usize {
    let is_lone = |row: &usize| table.filled(*row).count() <= 1;
    let lone = (earliest..row).rev().take_while(is_lone).take(TITLE_ROWS).collect_vec();
    let has_figure =
        |row: &&usize| table.filled(**row).any(|(_, text)| text.contains(char::is_numeric));
    let after_gap = lone.iter().rfind(|&&row| table.is_blank(row));
    after_gap.or(lone.first().filter(has_figure)).copied().unwrap_or(row)
}

/// The columns of each grid under one header. Another starts where the headings of the rows come again.
fn side_by_side(
    table: &Table,
    header: &Header,
    end: usize,
    expected: &Expected,
) -> Vec<Range<usize>> {
    let margins = header.margins(table, end, &header.columns);
    let mut starts = vec![0];
    if let Some(side) = margins.side(0..header.columns[0], expected) {
        for (&day, &next) in header.columns.iter().tuple_windows() {
            let again = (day + 1..next).find(|&column| margins.is_another_side(column, side));
            starts.extend(again.map(|column| (day + 1).max(column - side.min(column))));
        }
    }
    starts.push(table.width());
    starts.into_iter().tuple_windows().map(|(start, end)| start..end).collect()
}

/// `None` if no row of the `part` is a roster's.
fn roster(
    table: &Arc<Table>,
    part: &Part,
    expected: &Expected,
) -> Result<Option<Roster>, FileError> {
    let Part { header, columns, .. } = part;
    let days = header.columns.iter().copied().filter(|it| columns.contains(it)).collect_vec();
    let margins = header.margins(table, part.rows.end, &days);
    let Some(side) = margins.side(columns.clone(), expected) else { return Ok(None) };
    let area =
        Area { table, rows: margins.body.clone(), side, columns: &days, width: columns.clone() };
    let body = Body::new(&area, expected);
    if body.down.is_empty() {
        return Ok(None);
    }

    let rows = body.down.iter().map(|heading| heading.spot.row).collect_vec();
    let Dating { across, lacking_title } = Dating::new(part, &days, &rows)?;
    let frame = Frame {
        rows: part.rows.clone(),
        columns: columns.clone(),
        header: header.rows.clone(),
        other_rows: body.others,
        other_columns: margins.others(columns.clone(), side, &rows),
        lacking_title,
    };
    let grid = Roster::grid(table, margins.heading(side), across, body.down, Form::Cells(frame));
    let roster = Roster { has_days: true, ..grid };
    check_no_day_is_lost(&roster, expected)?;
    Ok(Some(roster))
}
