//! Reads known solutions from CSV: a header of variable names, and a row for each solution.
//!
//! The header is the row that names the most variables, under the separator that gives it the
//! most. Rows above it are titles. An empty cell leaves its variable out.

use std::collections::HashMap;

use itertools::Itertools;
use querent_acquisition::Problem;
use querent_settings::{Mistake, unknown_name};
use querent_vocabulary::{Assignment, Value, VarId, Vocabulary};
use unicode_normalization::UnicodeNormalization;

/// How far down the header may be.
const TITLE_ROWS: usize = 50;

struct Row {
    offset: usize,
    cells: Vec<String>,
}

pub fn read(
    text: &str,
    Problem { vocabulary, known, .. }: &Problem,
) -> Result<Vec<Assignment>, Mistake> {
    let names = Names::new(vocabulary);
    let named = |row: &Row| mend(&row.cells).iter().filter_map(|cell| names.find(cell)).count();
    let places = b",;\t|".iter().flat_map(|&separator| {
        rows(text, separator)
            .take(TITLE_ROWS)
            .enumerate()
            .map(move |(number, row)| (named(&row), separator, number))
    });
    let Some((1.., separator, number)) = places.min_by_key(|&(named, ..)| std::cmp::Reverse(named))
    else {
        let example =
            vocabulary.variables().take(2).map(|variable| vocabulary.name(variable)).join("`, `");
        return Err(Mistake::new(
            0,
            format!("found no header; it names the variables, such as `{example}`"),
        ));
    };
    let mut rows = rows(text, separator).skip(number);
    let header = rows.next().expect("it was found above");
    let columns = columns(&header, &names, vocabulary)?;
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
        let solution: Assignment = pairs.collect::<Result<_, String>>().map_err(fail)?;
        match known.objection(vocabulary, &solution) {
            Some(constraint) => {
                Err(fail(format!("this row breaks the known constraint `{constraint}`")))
            }
            None => Ok(solution),
        }
    };
    rows.filter(|row| row.cells != header.cells)
        .map(solution)
        .filter_ok(|solution| !solution.is_empty())
        .collect()
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().map(|record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let offset = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
        // The reader takes a quote after a space for text.
        Row {
            offset,
            cells: record.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// Joins the pieces of a name such as `x[0,1]` that was typed without quotes.
fn mend(cells: &[String]) -> Vec<String> {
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

fn value(vocabulary: &Vocabulary, variable: VarId, cell: &str) -> Result<Value, String> {
    let (domain, name) = (vocabulary.domain(variable), vocabulary.name(variable));
    if domain.is_labelled() {
        let labels = || {
            domain
                .values()
                .iter()
                .map(|&value| (value, vocabulary.labels()[value as usize].as_str()))
        };
        let exact = labels().find(|(_, label)| *label == cell);
        let found = exact.or_else(|| {
            labels().filter(|(_, label)| loose(label) == loose(cell)).exactly_one().ok()
        });
        let unknown = || {
            format!(
                "for `{name}`: {}",
                unknown_name("label", cell, labels().map(|(_, label)| label))
            )
        };
        return found.map(|(value, _)| value).ok_or_else(unknown);
    }
    let number = number(cell)
        .ok_or_else(|| format!("`{cell}`, for `{name}`, is not a plain whole number"))?;
    domain
        .position(number)
        .map(|_| number)
        .ok_or_else(|| format!("{number} is not in the domain of `{name}`"))
}

/// Spreadsheets also write 300 as 300.0, 300,00 or 3E+02. Three zeros could as well be thousands.
fn number(cell: &str) -> Option<Value> {
    let text = cell.to_lowercase().replace('\u{2212}', "-");
    if text.contains('e') {
        let real: f64 = text.parse().ok()?;
        return (real.fract() == 0.0 && real.abs() < 1e15).then_some(real as Value);
    }
    [".0", ",0", ".00", ",00"]
        .into_iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(&text)
        .parse()
        .ok()
}

/// Without spaces, letter case, or differences in how accents are encoded.
fn loose(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase()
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
