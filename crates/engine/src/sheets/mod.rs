//! CSV as spreadsheets and people write it, and the solutions in it.

mod grids;
mod rows;
mod table;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_rules::Rule;
use querent_settings::{Mistake, unknown_name};
use querent_vocabulary::{Assignment, Network, Value, VarId, Vocabulary};
pub use rows::mend;
pub use table::Table;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Source};

/// How far down a header may be.
const TITLE_ROWS: usize = 50;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// The label that an empty cell of a grid stands for, if the domain has it.
pub const BLANK: &str = "(blank)";

#[derive(Clone)]
pub struct Row {
    pub offset: usize,
    pub cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The files, with each folder replaced by the CSV files in it.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let within = |path: &PathBuf| {
        let Ok(entries) = path.read_dir() else { return Ok(vec![path.clone()]) };
        let is_sheet = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("csv") || it.eq_ignore_ascii_case("tsv"))
        };
        let found =
            entries.flatten().map(|entry| entry.path()).filter(is_sheet).sorted().collect_vec();
        (!found.is_empty())
            .then_some(found)
            .ok_or_else(|| Error::BadInput(format!("{}: it holds no .csv files", path.display())))
    };
    paths.iter().map(within).flatten_ok().collect()
}

/// The solutions in a file: a row each under a header of variables, or else a grid each.
pub fn solutions(
    path: &Path,
    vocabulary: &Vocabulary,
    known: &Network,
) -> Result<Vec<Assignment>, Error> {
    let source = Source::read(path)?;
    let found = match rows::read(&source.text, vocabulary) {
        Some(Err(mistake)) => grids::read(&source.text, vocabulary).filter(Result::is_ok).unwrap_or(Err(mistake)),
        Some(found) => found,
        None => grids::read(&source.text, vocabulary).unwrap_or_else(|| {
            let example = vocabulary.variables().take(2).map(|variable| vocabulary.name(variable)).join("`, `");
            let cause = format!("found no header; it names the variables, such as `{example}`, or the columns of a grid");
            Err(Mistake::new(0, cause))
        }),
    };
    let checked = found.and_then(|found| {
        let check = |(offset, solution): (usize, Assignment)| match known
            .breaches(vocabulary, &solution)
            .next()
        {
            Some(broken) => {
                let constraint = Rule::of(vocabulary, broken).statement(vocabulary);
                Err(Mistake::new(
                    offset,
                    format!("this solution breaks the known constraint `{constraint}`"),
                ))
            }
            None => Ok(solution),
        };
        found.into_iter().filter(|(_, solution)| !solution.is_empty()).map(check).collect()
    });
    checked.map_err(|mistake| source.error(mistake))
}

/// The rows under the separator that makes the most cells in rows of one width.
pub fn likeliest_rows(text: &str) -> Vec<Row> {
    let regularity = |rows: &Vec<Row>| {
        let widths = rows.iter().map(|row| mend(&row.cells).len()).counts();
        widths.into_iter().map(|(width, count)| (width - 1) * count * count).max()
    };
    SEPARATORS
        .into_iter()
        .rev()
        .map(|separator| rows(text, separator).collect_vec())
        .max_by_key(regularity)
        .unwrap_or_default()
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
pub fn number(cell: &str) -> Option<Value> {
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

/// Without spaces, underscores, letter case, or differences in how accents are encoded.
pub fn loose(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace() && *c != '_').collect::<String>().to_lowercase()
}
