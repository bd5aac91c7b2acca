//! Solutions as a table: a header of variable names, and a row for each solution.
//!
//! The header is the row that names the most variables, under the separator that gives it the
//! most. Rows above it are titles. An empty cell leaves its variable out.

use std::collections::HashMap;

use itertools::Itertools;
use querent_settings::{Mistake, loose, unknown_name};
use querent_vocabulary::{Assignment, VarId, Vocabulary};

use super::found::Found;
use crate::row::{Row, SEPARATORS, check_quotes, rows};
use crate::values::value;

/// How far down a header is looked for: past any titles, but not through the whole of a long file.
const TITLE_ROWS: usize = 50;

/// `None` if no row names a variable.
pub fn read(text: &str, vocabulary: &Vocabulary) -> Option<Result<Vec<Found>, Mistake>> {
    let names = Names::new(vocabulary);
    let place = find_header(text, &names)?;

    let mut rows = rows(text, place.separator).skip(place.titles);
    let header = rows.next()?;
    Some(check_quotes(text, place.separator).and_then(|()| read_under(&header, rows, &names)))
}

/// The solution in `row`.
pub fn read_one(header: &Row, row: &Row, vocabulary: &Vocabulary) -> Result<Assignment, String> {
    Columns::new(header, &Names::new(vocabulary))?.solution(row)
}

fn read_under(
    header: &Row,
    rows: impl Iterator<Item = Row>,
    names: &Names,
) -> Result<Vec<Found>, Mistake> {
    let columns =
        Columns::new(header, names).map_err(|cause| Mistake::new(header.offset, cause))?;

    let mut found = Vec::new();
    // The header comes again where files were joined.
    for row in rows.filter(|row| row.cells != header.cells) {
        let solution = columns.solution(&row).map_err(|cause| Mistake::new(row.offset, cause))?;
        found.push(Found { offset: row.offset, solution });
    }
    Ok(found)
}

struct HeaderPlace {
    separator: u8,
    /// How many rows are above it.
    titles: usize,
}

fn find_header(text: &str, names: &Names) -> Option<HeaderPlace> {
    let mut place = None;
    let mut most_named = 0;
    for separator in SEPARATORS {
        for (titles, row) in rows(text, separator).take(TITLE_ROWS).enumerate() {
            let named = row.names().iter().filter_map(|name| names.find(name)).count();
            if named > most_named {
                most_named = named;
                place = Some(HeaderPlace { separator, titles });
            }
        }
    }
    place
}

/// What a header says of each column.
struct Columns<'a> {
    vocabulary: &'a Vocabulary,
    /// `None` for a column of something else, such as a date.
    variables: Vec<Option<VarId>>,
}

impl<'a> Columns<'a> {
    /// While a variable has no column, a heading that names none is taken for a misspelling.
    fn new(header: &Row, names: &Names<'a>) -> Result<Self, String> {
        let vocabulary = names.vocabulary;
        let headings = header.names();
        let variables = headings.iter().map(|heading| names.find(heading)).collect_vec();
        if let Some(&twice) = variables.iter().flatten().duplicates().next() {
            return Err(format!("the header names `{}` twice", vocabulary.name(twice)));
        }

        let is_stray =
            |&column: &usize| variables[column].is_none() && !headings[column].is_empty();
        let has_all = variables.iter().flatten().count() == vocabulary.len();
        if !has_all && let Some(stray) = (0..headings.len()).rfind(is_stray) {
            let missing = vocabulary.variables().filter(|&it| !variables.contains(&Some(it)));
            let missing_names = missing.map(|variable| vocabulary.name(variable));
            return Err(unknown_name("variable", &headings[stray], missing_names));
        }
        Ok(Self { vocabulary, variables })
    }

    fn solution(&self, row: &Row) -> Result<Assignment, String> {
        self.check_width(row)?;

        let mut pairs = Vec::new();
        for (&variable, cell) in self.variables.iter().zip(&row.cells) {
            if let Some(variable) = variable
                && !cell.is_empty()
            {
                pairs.push((variable, value(self.vocabulary, variable, cell)?));
            }
        }
        Ok(pairs.into_iter().collect())
    }

    /// A row may run on with empty cells, or stop short of columns that hold no variable.
    fn check_width(&self, row: &Row) -> Result<(), String> {
        let cells = row.cells.len();
        let columns = self.variables.len();
        let is_too_long = row.cells.iter().skip(columns).any(|cell| !cell.is_empty());
        let is_too_short = self.variables.iter().skip(cells).any(Option::is_some);
        if is_too_long || is_too_short {
            return Err(format!("this row has {cells} cells, and the header has {columns}"));
        }
        Ok(())
    }
}

/// Finds a variable by its name, or by a loose spelling that only it has.
struct Names<'a> {
    vocabulary: &'a Vocabulary,
    exact: HashMap<&'a str, VarId>,
    loose: HashMap<String, Vec<VarId>>,
}

impl<'a> Names<'a> {
    fn new(vocabulary: &'a Vocabulary) -> Self {
        let named = || vocabulary.variables().map(|variable| (vocabulary.name(variable), variable));
        Self {
            vocabulary,
            exact: named().collect(),
            loose: named().map(|(name, variable)| (loose(name), variable)).into_group_map(),
        }
    }

    fn find(&self, name: &str) -> Option<VarId> {
        if let Some(&variable) = self.exact.get(name) {
            return Some(variable);
        }
        match self.loose.get(&loose(name))?[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}
