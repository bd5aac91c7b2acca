//! The solutions in a file, as rows or as rosters.

use std::path::Path;
use std::sync::Arc;

use querent_settings::FileError;
use querent_vocabulary::Vocabulary;

use super::placement::Placement;
use super::rows::Row;
use crate::find::{self, Expected};
use crate::load;
use crate::roster::Roster;
use crate::table::{Spot, Table};

/// One solution, not yet read.
#[derive(Clone, Debug)]
pub enum Found {
    Row(Row),
    Roster(Box<Roster>),
}

impl Found {
    /// There is at least one. Where some tabs have days, the others are taken for notes.
    pub fn all(
        path: &Path,
        vocabulary: &Vocabulary,
        expected: &Expected,
    ) -> Result<Vec<Self>, FileError> {
        let tables = load::tables(path)?;
        if tables.iter().all(|table| (0..table.height()).all(|row| table.is_blank(row))) {
            return Err(FileError::unsuited(path, "it is empty"));
        }
        let placed = |rosters: Vec<Roster>| {
            let placements = rosters.iter().filter_map(|it| Placement::likeliest(it, vocabulary));
            placements.map(|it| Self::Roster(Box::new(it.roster.into_owned()))).collect::<Vec<_>>()
        };

        let mut found = Vec::new();
        let mut wrong_header = None;
        for table in find::likely(&tables) {
            match Row::all(table, vocabulary) {
                Ok(rows) if !rows.is_empty() => found.extend(rows.into_iter().map(Self::Row)),
                // A roster may happen to have a variable's name in it.
                rows => {
                    wrong_header = wrong_header.or(rows.err());
                    found.extend(placed(find::with_days(table, expected)?));
                }
            }
        }
        if found.is_empty() && wrong_header.is_none() {
            for table in find::likely(&tables) {
                found.extend(placed(find::without_days(table, expected)));
            }
        }
        if found.is_empty() {
            return Err(wrong_header.unwrap_or_else(|| no_header(path, &tables, vocabulary)));
        }
        Ok(found)
    }

    pub fn table(&self) -> &Arc<Table> {
        match self {
            Self::Row(row) => &row.table,
            Self::Roster(roster) => &roster.table,
        }
    }

    /// Where it starts.
    pub fn spot(&self) -> Spot {
        match self {
            Self::Row(row) => Spot { row: row.index, column: 0 },
            Self::Roster(roster) => roster.corner,
        }
    }
}

fn no_header(path: &Path, tables: &[Arc<Table>], vocabulary: &Vocabulary) -> FileError {
    let names = vocabulary.variables().map(|variable| vocabulary.name(variable));
    let examples = names.take(2).collect::<Vec<_>>().join("`, `");
    let cause = format!(
        "found no header; it names the variables, such as `{examples}`, or the columns of a grid"
    );
    match tables {
        [table] => table.error(Spot::default(), cause),
        _ => FileError::unsuited(path, cause),
    }
}
