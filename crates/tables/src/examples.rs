//! The names of examples, from a column.

use itertools::Itertools;
use querent_config::{Column, Document, FileError};
use querent_settings::{loose, unknown_name};
use querent_sheets::Records;

use crate::knowledge::as_table;

/// The examples that a column lists or marks.
#[derive(Clone, Debug)]
pub struct Listed {
    given: Column,
    records: Records,
    /// The column that has the names.
    names: usize,
    rows: Vec<usize>,
}

impl Listed {
    /// It may have none.
    pub fn read(given: Column) -> Result<Self, FileError> {
        if given.column.is_empty() {
            let cause = format!(
                "say which column has the examples, as in `{}:Heading`",
                given.table.display()
            );
            return Err(FileError::unsuited(&given.table, cause));
        }
        let wanted = [&given.column].into_iter().chain(&given.id).map(String::as_str).collect_vec();
        let records = Records::read(&given.table, given.sheet.as_deref(), &wanted)?;
        let column = records.column(&given.column)?;
        let ids = given.id.as_ref().map_or(Ok(records.id_column()), |id| records.column(id))?;
        let unsuited = |cause| FileError::unsuited(&given.table, cause);

        let marks = match &given.is {
            Some(word) => Some(with_word(word, column, &records).map_err(unsuited)?),
            None => records.marks(column)?,
        };
        let (names, rows) = match marks {
            Some(_) if ids == column => {
                return Err(unsuited("say with `id` which column has the names".into()));
            }
            Some(marks) => {
                let meant = marks.into_iter().filter(|&(_, is_marked)| is_marked != given.others);
                (ids, meant.map(|(row, _)| row).collect_vec())
            }
            None if ids != column && given.id.is_some() => {
                let cause = format!(
                    "`{}` does not say yes or no; give the word to look for as `is`",
                    given.column
                );
                return Err(unsuited(cause));
            }
            None if given.others => (column, Vec::new()),
            None => (column, records.cells(column).map(|(row, _)| row).collect()),
        };
        for &row in &rows {
            records.name(row, names)?;
        }
        Ok(Self { given, records, names, rows })
    }

    /// Each after its row.
    pub fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        self.rows.iter().map(|&row| (row, self.records.text(row, self.names)))
    }

    /// What messages call it.
    pub fn title(&self) -> String {
        format!("the column `{}` of {}", self.given.column, self.given.table.display())
    }

    /// A mistake in the name in a row.
    pub fn error(&self, row: usize, cause: String) -> FileError {
        self.records.error(row, self.names, cause)
    }

    /// Whether it stands for the rows that say no, and there are none.
    pub fn is_empty_remainder(&self) -> bool {
        self.given.others && self.rows.is_empty()
    }

    /// For a task that needs some, where there are none.
    pub fn lack(&self) -> FileError {
        let Column { table, column, .. } = &self.given;
        FileError::unsuited(table, format!("there are no examples under `{column}`"))
    }
}

/// Keeps a column that marks examples out of the facts of its own table, where it would give the answer away.
/// If that table says which column has the names, the examples take the same one.
pub fn withhold(column: &mut Column, documents: &mut [Document]) {
    for document in documents {
        let Some(mut table) = as_table(document) else { continue };
        let is_same_file = table.table == column.table
            || table
                .table
                .canonicalize()
                .is_ok_and(|it| column.table.canonicalize().is_ok_and(|own| own == it));
        let sheet = column.sheet.as_ref().or(table.sheet.as_ref()).cloned();
        if !is_same_file || table.sheet.as_ref().is_some_and(|own| Some(own) != sheet.as_ref()) {
            continue;
        }
        // The examples may be on another tab, and then the table has no such column.
        table.ignore.push(column.column.clone());
        let Ok(records) = crate::mapping::open(&table) else { continue };
        let marks = records.column(&column.column).and_then(|index| records.marks(index));
        if column.is.is_some() || matches!(marks, Ok(Some(_))) {
            column.id = column.id.take().or(table.id.clone());
            column.sheet = sheet;
            *document = table.into();
        }
    }
}

/// For each row that has a word, whether it is this one.
fn with_word(word: &str, column: usize, records: &Records) -> Result<Vec<(usize, bool)>, String> {
    let wanted = loose(word);
    let has_it = |text: &str| {
        loose(text) == wanted || text.split(['|', ';', ',']).any(|part| loose(part) == wanted)
    };
    let marks = records.cells(column).map(|(row, text)| (row, has_it(text))).collect_vec();
    if marks.iter().any(|&(_, is_marked)| is_marked) {
        return Ok(marks);
    }
    Err(unknown_name("word", word, records.cells(column).map(|(_, text)| text).unique()))
}
