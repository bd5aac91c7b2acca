//! Solutions as a table: a header of variable names, and a row for each solution.
//!
//! The header is the row that names the most variables. Rows above it are titles.

use std::sync::Arc;

use itertools::Itertools;
use querent_settings::{FileError, unknown_name};
use querent_vocabulary::{Assignment, VarId, Vocabulary};

use super::placement::Blanks;
use crate::spelling::Names;
use crate::table::{Spot, Table};
use crate::values::Values;

/// How far down a header is looked for: past any titles, but not through the whole of a long file.
const TITLE_ROWS: usize = 50;

/// A row under a header of variables.
#[derive(Clone, Debug)]
pub struct Row {
    pub table: Arc<Table>,
    pub header: usize,
    pub index: usize,
    /// The variable of each column. `None` for a column of something else, such as a date.
    pub variables: Arc<[Option<VarId>]>,
}

impl Row {
    /// None if no row names a variable. A header with nothing below it has one empty row.
    pub fn all(table: &Arc<Table>, vocabulary: &Vocabulary) -> Result<Vec<Self>, FileError> {
        let texts = |row: usize| table.filled(row).map(|(_, text)| text);
        let has_scalars = vocabulary.arrays().iter().any(|it| it.declaration.shape.is_empty());
        if !has_scalars && !(0..TITLE_ROWS).flat_map(texts).any(|text| text.contains('[')) {
            return Ok(Vec::new());
        }
        let names = names(vocabulary);
        let named = |&row: &usize| texts(row).filter_map(|text| names.find(text)).count();
        let Some(header) = (0..TITLE_ROWS).rev().max_by_key(named).filter(|it| named(it) > 0)
        else {
            return Ok(Vec::new());
        };

        let headings = table.rows[header].iter().map(|cell| cell.text.as_str()).collect_vec();
        let variables: Arc<[_]> = variables(&headings, &names, vocabulary)
            .map_err(|cause| table.error(Spot { row: header, column: 0 }, cause))?
            .into();
        // The header comes again where files were joined.
        let is_solution =
            |&row: &usize| !table.is_blank(row) && table.rows[row] != table.rows[header];
        let rows = (header + 1..table.height()).filter(is_solution).pad_using(1, |_| header + 1);
        let row = |index| {
            let row = Self { table: table.clone(), header, index, variables: variables.clone() };
            row.check_width()
                .map_err(|cause| table.error(Spot { row: index, column: 0 }, cause))?;
            Ok(row)
        };
        rows.map(row).collect()
    }

    /// `values` are those of each array.
    pub fn assignment(
        &self,
        vocabulary: &Vocabulary,
        values: &[Values],
        blanks: Blanks,
    ) -> Result<Assignment, FileError> {
        let wrong = |column, cause| self.table.error(Spot { row: self.index, column }, cause);

        let mut pairs = Vec::new();
        for (column, variable) in self.variables.iter().enumerate() {
            let Some(variable) = *variable else { continue };
            let values = &values[vocabulary.array_of(variable)];
            let value = match self.table.shown(self.index, column) {
                "" => values.blank().filter(|_| blanks == Blanks::TimeOff),
                text => Some(values.read(variable, text).map_err(|cause| wrong(column, cause))?),
            };
            pairs.extend(value.map(|value| (variable, value)));
        }
        Ok(pairs.into_iter().collect())
    }

    /// A row may run on with empty cells. In a text it may stop short only of columns that hold no variable.
    fn check_width(&self) -> Result<(), String> {
        if self.table.is_blank(self.index) {
            return Ok(());
        }
        let cells = self.table.rows[self.index].len();
        let columns = self.variables.len();
        let is_too_long = self.table.filled(self.index).any(|(column, _)| column >= columns);
        let is_too_short = self.variables.iter().skip(cells).any(Option::is_some);
        if is_too_long || is_too_short && self.table.origin.tab().is_none() {
            return Err(format!("this row has {cells} cells, and the header has {columns}"));
        }
        Ok(())
    }
}

/// The solution that `cells` of a name and a text would be as a row.
pub fn read_pairs(
    cells: &[(String, String)],
    vocabulary: &Vocabulary,
) -> Result<Assignment, String> {
    let headings = cells.iter().map(|(name, _)| name.trim()).collect_vec();
    let variables = variables(&headings, &names(vocabulary), vocabulary)?;
    let values = Values::all(vocabulary);

    let mut pairs = Vec::new();
    for (variable, (_, text)) in variables.into_iter().zip(cells) {
        if let Some(variable) = variable.filter(|_| !text.trim().is_empty()) {
            pairs.push((
                variable,
                values[vocabulary.array_of(variable)].read(variable, text.trim())?,
            ));
        }
    }
    Ok(pairs.into_iter().collect())
}

fn names(vocabulary: &Vocabulary) -> Names {
    Names::new(vocabulary.variables().map(|variable| vocabulary.name(variable)))
}

/// While a variable has no column, a heading that names none is taken for a misspelling.
fn variables(
    headings: &[&str],
    names: &Names,
    vocabulary: &Vocabulary,
) -> Result<Vec<Option<VarId>>, String> {
    let variables =
        headings.iter().map(|it| names.find(it).map(|id| VarId(id as u32))).collect_vec();
    if let Some(&twice) = variables.iter().flatten().duplicates().next() {
        return Err(format!("the header names `{}` twice", vocabulary.name(twice)));
    }

    let is_stray = |&column: &usize| variables[column].is_none() && !headings[column].is_empty();
    let has_all = variables.iter().flatten().count() == vocabulary.len();
    if !has_all && let Some(stray) = (0..headings.len()).rfind(is_stray) {
        let present = variables.iter().flatten().counts();
        let missing = vocabulary.variables().filter(|it| !present.contains_key(it));
        return Err(unknown_name(
            "variable",
            headings[stray],
            missing.map(|it| vocabulary.name(it)),
        ));
    }
    Ok(variables)
}
