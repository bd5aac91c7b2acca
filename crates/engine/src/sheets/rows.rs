//! Solutions as a table: a header of variable names, and a row for each solution.
//!
//! The header is the row that names the most variables, under the separator that gives it the
//! most. Rows above it are titles. An empty cell leaves its variable out.

use std::collections::HashMap;

use itertools::Itertools;
use querent_settings::{Mistake, unknown_name};
use querent_vocabulary::{Assignment, VarId, Vocabulary};

use super::{Row, SEPARATORS, TITLE_ROWS, loose, rows, value};

/// Each with its offset. `None` if no row names a variable.
pub fn read(
    text: &str,
    vocabulary: &Vocabulary,
) -> Option<Result<Vec<(usize, Assignment)>, Mistake>> {
    let names = Names::new(vocabulary);
    let named = |row: &Row| mend(&row.cells).iter().filter_map(|cell| names.find(cell)).count();
    let places = SEPARATORS.iter().flat_map(|&separator| {
        rows(text, separator)
            .take(TITLE_ROWS)
            .enumerate()
            .map(move |(number, row)| (named(&row), separator, number))
    });
    let Some((1.., separator, number)) = places.min_by_key(|&(named, ..)| std::cmp::Reverse(named))
    else {
        return None;
    };
    let mut rows = rows(text, separator).skip(number);
    let header = rows.next()?;
    let columns = match columns(&header, &names, vocabulary) {
        Ok(columns) => columns,
        Err(mistake) => return Some(Err(mistake)),
    };
    let solution = |row: Row| {
        let fail = |cause: String| Mistake::new(row.offset, cause);
        let width = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let needed = columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if width > columns.len() || row.cells.len() < needed {
            return Err(fail(format!(
                "this row has {} cells, and the header has {}",
                row.cells.len(),
                columns.len()
            )));
        }
        let given = columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
        let pairs = given.filter_map(|(&column, cell)| {
            column.map(|variable| Ok((variable, value(vocabulary, variable, cell)?)))
        });
        Ok((row.offset, pairs.collect::<Result<_, String>>().map_err(fail)?))
    };
    Some(rows.filter(|row| row.cells != header.cells).map(solution).collect())
}

/// Joins the pieces of a name such as `x[0,1]` that was typed without quotes.
pub fn mend(cells: &[String]) -> Vec<String> {
    let is_cut = |cell: &str| cell.contains('[') && !cell.contains(']');
    let join = |left: String, right: String| {
        if is_cut(&left) { Ok(format!("{left},{right}")) } else { Err((left, right)) }
    };
    cells.iter().cloned().coalesce(join).collect()
}

/// The variable of each column. Other columns, such as a date, are fine once none is missing.
fn columns(
    header: &Row,
    names: &Names,
    vocabulary: &Vocabulary,
) -> Result<Vec<Option<VarId>>, Mistake> {
    let cells = mend(&header.cells);
    let columns = cells.iter().map(|cell| names.find(cell)).collect_vec();
    if let Some(&twice) = columns.iter().flatten().duplicates().next() {
        return Err(Mistake::new(
            header.offset,
            format!("the header names `{}` twice", vocabulary.name(twice)),
        ));
    }
    let mut stray =
        cells.iter().zip(&columns).filter(|(cell, column)| column.is_none() && !cell.is_empty());
    match stray.next_back() {
        Some((cell, _)) if columns.iter().flatten().count() < vocabulary.len() => {
            let missing =
                vocabulary.variables().filter(|&variable| !columns.contains(&Some(variable)));
            Err(Mistake::new(
                header.offset,
                unknown_name("variable", cell, missing.map(|variable| vocabulary.name(variable))),
            ))
        }
        _ => Ok(columns),
    }
}

struct Names<'a> {
    exact: HashMap<&'a str, VarId>,
    loose: HashMap<String, Vec<VarId>>,
}

impl<'a> Names<'a> {
    fn new(vocabulary: &'a Vocabulary) -> Self {
        let named = || vocabulary.variables().map(|variable| (vocabulary.name(variable), variable));
        Self {
            exact: named().collect(),
            loose: named().map(|(name, variable)| (loose(name), variable)).into_group_map(),
        }
    }

    fn find(&self, cell: &str) -> Option<VarId> {
        self.exact
            .get(cell)
            .or_else(|| self.loose.get(&loose(cell))?.iter().exactly_one().ok())
            .copied()
    }
}
