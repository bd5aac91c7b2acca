//! What the columns of a table stand for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::inputs::is_default;

/// A CSV file or a workbook with a row for each individual. Columns go by their headings.
///
/// With no `classes`, `relations` or `values`, each column's cells tell which it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Table {
    /// The file.
    pub table: PathBuf,
    /// The tab, if several have these columns.
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Option<String>,
    /// The column that says whom a row is about. By default `ID`, or else the first.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// The column with the names to show. By default, one called `Label`, `Name` or `Symbol`.
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    /// The column with definitions. By default, one called `Description` or the like.
    #[serde(skip_serializing_if = "is_default")]
    pub description: Option<String>,
    /// Their cells name classes, or say yes or no to one class.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Columns,
    /// Their cells name the individuals or the classes that an object property leads to.
    #[serde(skip_serializing_if = "is_default")]
    pub relations: Columns,
    /// Their cells are the values of a data property.
    #[serde(skip_serializing_if = "is_default")]
    pub values: Columns,
    /// Columns that are not used unless another field names them.
    #[serde(skip_serializing_if = "is_default")]
    pub ignore: Vec<String>,
    /// What stands between several names in a cell, or nothing for one name a cell.
    #[serde(skip_serializing_if = "is_default")]
    pub separator: Option<String>,
}

/// Headings, each with the name of its class or property. In RON it is a map, or a list of headings
/// that are those names themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Columns(pub BTreeMap<String, String>);

/// Examples from a column: of their names, or of yes and no.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    /// A CSV file or a workbook.
    pub table: PathBuf,
    /// The tab, if several have this column.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheet: Option<String>,
    /// Its heading.
    pub column: String,
    /// The column with the names, if `column` only marks rows. By default `ID`, or else the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// The word that marks a row, in place of a yes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is: Option<String>,
    /// Whether the rows are meant that say no, or another word.
    #[serde(default, skip_serializing_if = "is_default")]
    pub others: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = r#"expected a list of headings, or `{"heading": "name"}`"#)]
enum Written {
    One(String),
    Headings(Vec<String>),
    Named(BTreeMap<String, String>),
}

impl Columns {
    /// Each heading is the name too.
    pub fn of(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(headings.into_iter().map(Into::into).map(|it| (it.clone(), it)).collect())
    }
}

impl From<Written> for Columns {
    fn from(written: Written) -> Self {
        match written {
            Written::One(heading) => Self::of([heading]),
            Written::Headings(headings) => Self::of(headings),
            Written::Named(named) => Self(named),
        }
    }
}

impl From<Columns> for Written {
    fn from(Columns(named): Columns) -> Self {
        if named.iter().all(|(heading, name)| heading == name) {
            Self::Headings(named.into_keys().collect())
        } else {
            Self::Named(named)
        }
    }
}
