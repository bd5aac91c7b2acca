//! Fills in a grid.

use itertools::Itertools;
use querent_vocabulary::Value;

use super::filling::Filling;
use super::page::{Field, Page, Role, at};
use super::totals;
use crate::roster::{Form, Frame, Heading};
use crate::table::Cell;
use crate::values::written;

pub fn page(filling: &Filling, frame: &Frame, is_alone: bool) -> Page {
    let roster = &filling.placement.roster;
    let mut page = Page::of(&roster.table);
    let lines = match &roster.form {
        Form::Names { shifts, .. } => lines_of_names(filling, shifts),
        _ => lines_of_values(filling),
    };

    for row in frame.header.clone() {
        page.at(row, roster.corner.column).role = Role::Heading;
        for (index, heading) in roster.across.iter().enumerate() {
            let field = page.at(row, heading.spot.column);
            field.role = Role::Heading;
            field.is_weekend = filling.is_weekend(index);
        }
    }
    totals::renew(&mut page, filling, frame);

    let end =
        lines.iter().filter_map(|line| line.row).max().map_or(frame.header.end, |last| last + 1);
    let mut added = Vec::new();
    for line in lines {
        let fields = match line.row {
            Some(row) => {
                page.at(row, 0);
                &mut page.rows[row]
            }
            None => added.push_mut(Vec::new()),
        };
        line.put(fields, filling);
    }
    let rows = frame.rows.start..frame.rows.end + added.len();
    page.rows.splice(end..end, added);

    if !is_alone {
        page.crop(rows, frame.columns.clone());
    }
    if roster.table.is_turned {
        page.turn();
    }
    // The name of the file or the tab, which gave the dates, may not last.
    if let Some(title) = &frame.lacking_title {
        page.rows.insert(0, vec![Field::new(Cell::text(title), Role::Other)]);
    }
    page
}

/// The new cells of a row.
struct Line {
    /// `None` for one that the sheet lacks.
    row: Option<usize>,
    /// It is only written in a new row.
    heading: String,
    cells: Vec<Cell>,
}

impl Line {
    fn put(self, fields: &mut Vec<Field>, filling: &Filling) {
        let roster = &filling.placement.roster;
        let side = at(fields, roster.corner.column);
        side.role = Role::Heading;
        if self.row.is_none() {
            side.cell = Cell::text(self.heading);
        }
        for (index, cell) in self.cells.into_iter().enumerate() {
            if filling.positions.across[index].is_some() {
                let field = Field {
                    is_weekend: filling.is_weekend(index),
                    ..Field::new(cell, Role::Value)
                };
                *at(fields, roster.across[index].spot.column) = field;
            }
        }
    }
}

fn lines_of_values(filling: &Filling) -> Vec<Line> {
    let Filling { placement, positions, vocabulary, assignment, .. } = filling;
    let line = |row: Option<usize>, position: usize| {
        let cell = |across| {
            filling.variable(across, position).map(|it| written(vocabulary, it, assignment.get(it)))
        };
        let cells = (0..positions.across.len()).map(|across| cell(across).unwrap_or_default());
        Line {
            row,
            heading: filling.names().get(position).cloned().unwrap_or_default(),
            cells: cells.collect(),
        }
    };

    let rows = placement.roster.down.iter().zip(&positions.down);
    let present =
        rows.filter_map(|(heading, position)| Some(line(Some(heading.spot.row), (*position)?)));
    present.chain(placement.missing_rows(positions).into_iter().map(|it| line(None, it))).collect()
}

/// A shift that has no row gets one, unless it is time off.
fn lines_of_names(filling: &Filling, shifts: &[Heading]) -> Vec<Line> {
    let roster = &filling.placement.roster;
    let value_of = |index: usize| filling.value(roster.shift(shifts, index));
    let rows = (0..shifts.len())
        .filter_map(|it| Some((value_of(it)?, shifts[it].spot.row)))
        .into_group_map();
    let days = (0..roster.across.len())
        .map(|day| filling.people(day, |it| rows.contains_key(&it)))
        .collect_vec();

    let is_shown = |value: &&Value| Some(**value) != filling.placement.values.idle();
    let values = days.iter().flat_map(|day| day.keys()).filter(is_shown).chain(rows.keys());
    let mut lines = Vec::new();
    for value in values.sorted().dedup() {
        let own = rows.get(value).map_or(vec![None], |own| own.iter().copied().map(Some).collect());
        let texts = days
            .iter()
            .map(|day| filling.spread(day.get(value).map_or(&[], Vec::as_slice), own.len()))
            .collect_vec();
        for (index, row) in own.into_iter().enumerate() {
            let heading = filling.vocabulary.show(filling.placement.variable(0, 0), *value);
            lines.push(Line {
                row,
                heading,
                cells: texts.iter().map(|it| Cell::text(&it[index])).collect(),
            });
        }
    }
    lines
}
