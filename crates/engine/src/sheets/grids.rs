//! Reads grids as solutions for an array of two axes.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use querent_settings::{Mistake, unknown_name};
use querent_vocabulary::layout::first_word;
use querent_vocabulary::{Array, Assignment, Vocabulary};

use super::{BLANK, Row, Table, loose, value};

/// How a grid lies on an array.
struct Layout<'a> {
    vocabulary: &'a Vocabulary,
    array: &'a Array,
    /// The axis that runs across.
    across: usize,
    /// The column with the headings of the rows.
    side: usize,
}

/// `None` if no array looks like the grids.
pub fn read(
    text: &str,
    vocabulary: &Vocabulary,
) -> Option<Result<Vec<(usize, Assignment)>, Mistake>> {
    let tables = Table::all(text);
    let first = tables.first()?;
    let arrays = vocabulary.arrays().iter().filter(|array| array.declaration.shape.len() == 2);
    let layouts = iproduct!(0..=first.columns.len(), arrays, [0, 1])
        .map(|(side, array, across)| Layout { vocabulary, array, across, side });
    let (_, layout) = layouts
        .map(|layout| (layout.likeness(first), layout))
        .filter(|(likeness, _)| *likeness > (0, false))
        .min_by_key(|(likeness, _)| Reverse(*likeness))?;
    Some(tables.iter().map(|table| layout.solution(table)).collect())
}

impl Layout<'_> {
    fn arranged(&self, table: &Table) -> Table {
        let others = (0..=table.columns.len()).filter(|&at| at != self.side);
        table.select(&[self.side].into_iter().chain(others).collect_vec())
    }

    /// How many headings are known, and whether the shape is right.
    fn likeness(&self, table: &Table) -> (usize, bool) {
        let shape = &self.array.declaration.shape;
        if self.side > 0 && self.array.declaration.headings.is_empty() {
            return (0, false);
        }
        let sides = [self.across, 1 - self.across]
            .into_iter()
            .zip(self.arranged(table).headings())
            .collect_vec();
        let known =
            sides.iter().map(|(axis, all)| self.find(*axis, all).into_iter().flatten().count());
        (known.sum(), sides.iter().all(|(axis, all)| shape[*axis] == all.len()))
    }

    fn solution(&self, table: &Table) -> Result<(usize, Assignment), Mistake> {
        let table = self.arranged(table);
        let [columns, rows] = table.headings();
        let is_value =
            |cell: &String| value(self.vocabulary, self.array.element(&[0, 0]), cell).is_ok();
        let is_remark =
            |column: usize| !table.rows.iter().all(|row| is_value(&row.cells[column + 1]));
        let columns = self
            .positions(self.across, &columns, is_remark)
            .map_err(|(_, cause)| Mistake::new(table.offset, cause))?;
        let rows = self
            .positions(1 - self.across, &rows, |row| {
                !table.rows[row].cells[1..].iter().any(is_value)
            })
            .map_err(|(row, cause)| Mistake::new(table.rows[row].offset, cause))?;
        let mut pairs = Vec::new();
        for ((Row { offset, cells }, row), (at, column)) in
            iproduct!(table.rows.iter().zip(rows), (1..).zip(&columns))
        {
            let Some((row, column)) = row.zip(*column) else { continue };
            let variable =
                self.array.element(&if self.across == 0 { [column, row] } else { [row, column] });
            let found = match &*cells[at] {
                "" => value(self.vocabulary, variable, BLANK).ok(),
                cell => Some(
                    value(self.vocabulary, variable, cell)
                        .map_err(|cause| Mistake::new(*offset, cause))?,
                ),
            };
            pairs.extend(found.map(|value| (variable, value)));
        }
        Ok((table.offset, pairs.into_iter().collect()))
    }

    /// By heading; or in order, if the axis has none or these are dates. Once every position is
    /// there, a remark such as a total is passed over.
    fn positions(
        &self,
        axis: usize,
        headings: &[String],
        is_remark: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<usize>>, (usize, String)> {
        let (declaration, found) = (&self.array.declaration, self.find(axis, headings));
        let length = declaration.shape[axis];
        let has_own = declaration.headings.get(axis).is_some_and(|own| !own.is_empty());
        let are_dates = found.iter().all(Option::is_none)
            && headings.iter().all(|it| it.contains(char::is_numeric));
        if headings.len() == length && (are_dates || !has_own) {
            return Ok((0..length).map(Some).collect());
        }
        let is_whole = found.iter().flatten().count() == length;
        match found.iter().positions(Option::is_none).find(|&at| !(is_whole && is_remark(at))) {
            Some(at) => Err((
                at,
                unknown_name(
                    "heading",
                    &headings[at],
                    (0..length).map(|index| declaration.position(axis, index)),
                ),
            )),
            None => Ok(found),
        }
    }

    /// Each heading's position: by its text, or else by its first word, as in `Mon 3 March`.
    fn find(&self, axis: usize, headings: &[String]) -> Vec<Option<usize>> {
        let declaration = &self.array.declaration;
        let mut free: std::collections::HashMap<_, _> = (0..declaration.shape[axis])
            .map(|index| (loose(&declaration.position(axis, index)), index))
            .collect();
        let exact = headings.iter().map(|heading| free.remove(&loose(heading))).collect_vec();
        let or_by_word = |(found, heading): (Option<usize>, &String)| {
            found.or_else(|| free.remove(&loose(first_word(heading))))
        };
        exact.into_iter().zip(headings).map(or_by_word).collect()
    }
}
