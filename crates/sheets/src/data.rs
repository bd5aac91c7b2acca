//! Data from a table that has a row for each person, or for each code.

use std::path::Path;

use itertools::{Itertools, iproduct};
use querent_settings::{FileError, unknown_name};

use crate::load;
use crate::spelling::{Names, loose};
use crate::table::{Spot, Table};
use crate::values::{BLANK, number};

/// How far down the column's heading is looked for.
const TITLE_ROWS: usize = 50;
/// Ends the name of the data that is 1 for a rank and for those above it.
pub const OR_ABOVE: &str = "_or_above";

/// The whole number under the heading `column` for each of `keys`, which are in some other column, in
/// any order. The label for a blank has 0, unless it has a row.
pub fn numbers(path: &Path, column: &str, keys: &[String]) -> Result<Vec<i64>, FileError> {
    let tables = load::tables(path)?;
    let found = Column::find(path, tables.iter().map(|it| &**it), column, keys)?;
    found.each(keys, |text| {
        number(text).ok_or_else(|| {
            format!(
                "`{text}`, under `{column}`, is not a whole number; use smaller units for a \
                 fraction, and `is` for a word"
            )
        })
    })
}

/// As [`numbers`], with 1 where the cell is `word` and 0 elsewhere. The column has to have that word.
pub fn marks(
    path: &Path,
    column: &str,
    keys: &[String],
    word: &str,
) -> Result<Vec<i64>, FileError> {
    let tables = load::tables(path)?;
    let found = Column::find(path, tables.iter().map(|it| &**it), column, keys)?;
    let words = found.below(found.heading.column).map(|(_, text)| text).unique().collect_vec();
    if !Names::new(words.iter().copied()).has(word) {
        return Err(found.table.error(found.heading, unknown_name("word", word, words)));
    }
    found.each(keys, |text| Ok((loose(text) == loose(word)).into()))
}

/// The ones and zeros that a draft would give this `name`, such as `grade_rn` or `band_6_or_above`.
pub fn group(path: &Path, name: &str, keys: &[String]) -> Option<Vec<i64>> {
    let spaced = |words: &str| words.replace('_', " ");
    if let Some(rank) = name.strip_suffix(OR_ABOVE) {
        let (column, least) = rank.rsplit_once('_')?;
        let least: i64 = least.parse().ok()?;
        let ranks = numbers(path, &spaced(column), keys).ok()?;
        return Some(ranks.into_iter().map(|rank| (rank >= least).into()).collect());
    }
    let split_at =
        |at: usize| marks(path, &spaced(&name[..at]), keys, &spaced(&name[at + 1..])).ok();
    name.match_indices('_').find_map(|(at, _)| split_at(at))
}

struct Column<'a> {
    table: &'a Table,
    heading: Spot,
    /// The column that has the keys.
    side: usize,
}

impl<'a> Column<'a> {
    /// Of all that have this heading, the one beside the most keys.
    fn find(
        path: &Path,
        tables: impl Iterator<Item = &'a Table> + Clone,
        heading: &str,
        keys: &[String],
    ) -> Result<Self, FileError> {
        let names = Names::new(keys);
        let wanted = loose(heading);
        let mut candidates = Vec::new();
        for (table, row) in iproduct!(tables.clone(), 0..TITLE_ROWS) {
            for (column, _) in table.filled(row).filter(|(_, text)| loose(text) == wanted) {
                let sides = (0..table.width()).filter(|&side| side != column);
                candidates.extend(sides.map(|side| Self {
                    table,
                    heading: Spot { row, column },
                    side,
                }));
            }
        }

        let known =
            |it: &Self| it.below(it.side).filter_map(|(_, text)| names.find(text)).unique().count();
        candidates.into_iter().rev().max_by_key(known).ok_or_else(|| {
            let header = |table: &'a Table| {
                let row = (0..TITLE_ROWS).rev().max_by_key(|&row| table.filled(row).count());
                table.filled(row.unwrap_or(0)).map(|(_, text)| text)
            };
            FileError::unsuited(path, unknown_name("column", heading, tables.flat_map(header)))
        })
    }

    /// The texts under the header in some column, each after its row.
    fn below(&self, column: usize) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let table = self.table;
        let texts =
            (self.heading.row + 1..table.height()).map(move |row| (row, table.shown(row, column)));
        texts.filter(|(_, text)| !text.is_empty())
    }

    /// A key may have several rows, if they agree.
    fn each(
        &self,
        keys: &[String],
        read: impl Fn(&str) -> Result<i64, String>,
    ) -> Result<Vec<i64>, FileError> {
        let written = self.below(self.side).map(|(_, text)| text).unique().collect_vec();
        let names = Names::new(written.iter().copied());
        let rows = self.below(self.side).map(|(row, text)| (text, row)).into_group_map();

        let mut numbers = Vec::new();
        for key in keys {
            let Some(index) = names.find(key) else {
                if key != BLANK {
                    return Err(self
                        .table
                        .error(self.heading, format!("there is no row for `{key}`")));
                }
                numbers.push(0);
                continue;
            };
            let mut own = None;
            for &row in &rows[written[index]] {
                let wrong = |cause| {
                    self.table.error(Spot { row, ..self.heading }, format!("for `{key}`: {cause}"))
                };
                let number = read(self.table.shown(row, self.heading.column)).map_err(wrong)?;
                if *own.get_or_insert(number) != number {
                    return Err(wrong("an earlier row says otherwise".into()));
                }
            }
            numbers.extend(own);
        }
        Ok(numbers)
    }
}
