//! Reads grids as solutions for an array of two axes.
//!
//! The first grid decides which array it is, which way round, and which column has the rows'
//! headings. Rows and columns are then matched to the array's positions by their headings.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use querent_settings::{Mistake, loose, unknown_name};
use querent_vocabulary::layout::first_word;
use querent_vocabulary::{Array, Value, VarId, Vocabulary};

use super::found::Found;
use super::order;
use crate::row::{check_quotes, likeliest_separator};
use crate::table::Table;
use crate::values::{BLANK, value};

/// `None` if no array looks like the grids.
pub fn read(text: &str, vocabulary: &Vocabulary) -> Option<Result<Vec<Found>, Mistake>> {
    if let Err(mistake) = check_quotes(text, likeliest_separator(text)) {
        return Some(Err(mistake));
    }
    let tables = Table::all(text);
    let placement = Placement::likeliest(tables.first()?, vocabulary)?;
    Some(tables.iter().map(|table| placement.solution(table)).collect())
}

/// How a grid lies on an array.
struct Placement<'a> {
    vocabulary: &'a Vocabulary,
    array: &'a Array,
    /// The axis that runs across.
    across: usize,
    /// The axis that runs down.
    down: usize,
    /// The column with the headings of the rows.
    side: usize,
}

/// How well a placement suits a grid. The headings count before the shape.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    known_headings: usize,
    has_right_shape: bool,
}

/// A row or a column that has no place in the array.
struct Stray {
    index: usize,
    cause: String,
}

impl<'a> Placement<'a> {
    fn likeliest(table: &Table, vocabulary: &'a Vocabulary) -> Option<Self> {
        let arrays = vocabulary.arrays().iter().filter(|array| array.declaration.shape.len() == 2);

        let mut likeliest = None;
        let mut best = Likeness::default();
        for (side, array, across) in iproduct!(0..=table.columns.len(), arrays, [0, 1]) {
            let placement = Self { vocabulary, array, across, down: 1 - across, side };
            let likeness = placement.likeness(table);
            if likeness > best {
                best = likeness;
                likeliest = Some(placement);
            }
        }
        likeliest
    }

    fn likeness(&self, table: &Table) -> Likeness {
        let declaration = &self.array.declaration;
        // Only its headings could show that the side is not the first column.
        if self.side > 0 && declaration.headings.is_empty() {
            return Likeness::default();
        }

        let headings = self.with_side_first(table).headings();
        let known = |axis, headings| self.find(axis, headings).into_iter().flatten().count();
        Likeness {
            known_headings: known(self.across, &headings.across) + known(self.down, &headings.down),
            has_right_shape: declaration.shape[self.across] == headings.across.len()
                && declaration.shape[self.down] == headings.down.len(),
        }
    }

    fn with_side_first(&self, table: &Table) -> Table {
        table.select(self.side, (0..=table.columns.len()).filter(|&column| column != self.side))
    }

    fn solution(&self, table: &Table) -> Result<Found, Mistake> {
        let table = self.with_side_first(table);
        let columns = self.column_positions(&table)?;
        let rows = self.row_positions(&table)?;

        let mut pairs = Vec::new();
        for (row, down) in table.rows.iter().zip(rows) {
            let Some(down) = down else { continue };
            for (cell, &across) in row.cells[1..].iter().zip(&columns) {
                let Some(across) = across else { continue };
                let variable = self.variable(across, down);
                match self.value(variable, cell) {
                    Ok(Some(value)) => pairs.push((variable, value)),
                    Ok(None) => {}
                    Err(cause) => return Err(Mistake::new(row.offset, cause)),
                }
            }
        }
        Ok(Found { offset: table.offset, solution: pairs.into_iter().collect() })
    }

    fn variable(&self, across: usize, down: usize) -> VarId {
        let mut indices = [0; 2];
        indices[self.across] = across;
        indices[self.down] = down;
        self.array.element(&indices)
    }

    /// An empty cell leaves its variable out, unless the domain has a label for it.
    fn value(&self, variable: VarId, cell: &str) -> Result<Option<Value>, String> {
        if cell.is_empty() {
            return Ok(value(self.vocabulary, variable, BLANK).ok());
        }
        value(self.vocabulary, variable, cell).map(Some)
    }

    fn is_value(&self, cell: &str) -> bool {
        value(self.vocabulary, self.variable(0, 0), cell).is_ok()
    }

    /// A column may be a remark if some cell of it is no value.
    fn column_positions(&self, table: &Table) -> Result<Vec<Option<usize>>, Mistake> {
        let is_remark =
            |column: usize| !table.rows.iter().all(|row| self.is_value(&row.cells[column + 1]));
        self.positions(self.across, &table.headings().across, is_remark)
            .map_err(|stray| Mistake::new(table.offset, stray.cause))
    }

    /// A row may be a remark if no cell of it is a value.
    fn row_positions(&self, table: &Table) -> Result<Vec<Option<usize>>, Mistake> {
        let is_remark =
            |row: usize| !table.rows[row].cells[1..].iter().any(|cell| self.is_value(cell));
        self.positions(self.down, &table.headings().down, is_remark)
            .map_err(|stray| Mistake::new(table.rows[stray.index].offset, stray.cause))
    }

    /// By heading; or in order, if no heading is known and that is safe. Once every position is
    /// there, a remark such as a total is passed over.
    fn positions(
        &self,
        axis: usize,
        headings: &[String],
        is_remark: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<usize>>, Stray> {
        let declaration = &self.array.declaration;
        let length = declaration.shape[axis];
        let found = self.find(axis, headings);

        let own = declaration.headings.get(axis).map_or(&[][..], Vec::as_slice);
        let misaligned = |cause| Stray { index: 0, cause };
        let is_whole = found.iter().flatten().count() == length;
        let may_go_in_order = own.is_empty() || found.iter().all(Option::is_none);
        if !is_whole
            && headings.len() == length
            && may_go_in_order
            && order::stand_for(headings, own).map_err(misaligned)?
        {
            return Ok((0..length).map(Some).collect());
        }
        order::check_first_day(&found, own).map_err(misaligned)?;

        for index in found.iter().positions(Option::is_none) {
            if !(is_whole && is_remark(index)) {
                let valid = (0..length).map(|position| declaration.position(axis, position));
                return Err(Stray {
                    index,
                    cause: unknown_name("heading", &headings[index], valid),
                });
            }
        }
        Ok(found)
    }

    /// Each heading's position: by its text, or else by its first word, as in `Mon 3 March`.
    fn find(&self, axis: usize, headings: &[String]) -> Vec<Option<usize>> {
        let declaration = &self.array.declaration;
        let mut free: HashMap<String, usize> = (0..declaration.shape[axis])
            .map(|position| (loose(&declaration.position(axis, position)), position))
            .collect();

        let mut found = Vec::new();
        for heading in headings {
            found.push(free.remove(&loose(heading)));
        }
        for (position, heading) in found.iter_mut().zip(headings) {
            if position.is_none() {
                *position = free.remove(&loose(first_word(heading)));
            }
        }
        found
    }
}
