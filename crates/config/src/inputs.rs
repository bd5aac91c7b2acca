//! What a problem is learned from. Each is in files, or else given in the config itself.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use querent_settings::FileError;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::written_out;
use crate::table::Column;

/// Assignments that are known to be acceptable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Solutions {
    /// A CSV file, or a folder of them.
    File(PathBuf),
    /// One solution, by the names of its variables.
    Values(BTreeMap<String, Given>),
}

/// The value of a variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Given {
    Number(i64),
    Label(String),
}

/// Some individuals, by their IRIs, prefixed names, local names or labels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Examples {
    /// A file that has one on each line.
    File(PathBuf),
    /// The names themselves.
    Names(Vec<String>),
    /// A column of a table.
    Column(Box<Column>),
}

/// One file or several. In RON it is a string or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Files(#[serde(deserialize_with = "one_or_more")] pub Vec<PathBuf>);

impl Solutions {
    /// One solution, such as `[("x[0]", 3), ("x[1]", 1)]`.
    pub fn of(pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<Given>)>) -> Self {
        Self::Values(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl Examples {
    /// As a command line has them: a path, `PATH:COLUMN`, or RON in parentheses.
    pub fn from_argument(argument: PathBuf) -> Result<Self, FileError> {
        if let Some(examples) = written_out(&argument)? {
            return Ok(examples);
        }
        let text = argument.to_str().filter(|_| !argument.exists()).unwrap_or_default();
        // A drive and a heading may have colons too.
        let mut cuts = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        Ok(match cuts.find(|(path, _)| Path::new(path).extension().is_some()) {
            Some((path, heading)) => Self::from(Column {
                table: path.into(),
                column: heading.into(),
                ..Column::default()
            }),
            None => Self::File(argument),
        })
    }
}

// An untagged enum would not say which field of a column is wrong.
impl<'de> Deserialize<'de> for Examples {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(ExamplesVisitor)
    }
}

struct ExamplesVisitor;

impl<'de> Visitor<'de> for ExamplesVisitor {
    type Value = Examples;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a path in double quotes, or a list of names, or `(table: .., column: ..)`")
    }

    fn visit_str<E>(self, path: &str) -> Result<Examples, E> {
        Ok(Examples::File(path.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Examples, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(names)).map(Examples::Names)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Examples, A::Error> {
        Column::deserialize(MapAccessDeserializer::new(fields)).map(Examples::from)
    }
}

impl From<Column> for Examples {
    fn from(column: Column) -> Self {
        Self::Column(Box::new(column))
    }
}

impl From<i64> for Given {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Given {
    fn from(label: &str) -> Self {
        Self::Label(label.to_owned())
    }
}

impl fmt::Display for Given {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Label(label) => label.fmt(out),
        }
    }
}

/// A list, for which its only item may stand.
pub fn one_or_more<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a path in double quotes, or a list of them")]
    enum OneOrMore<T> {
        More(Vec<T>),
        One(T),
    }

    Ok(match Option::deserialize(deserializer)? {
        None => Vec::new(),
        Some(OneOrMore::One(only)) => vec![only],
        Some(OneOrMore::More(all)) => all,
    })
}

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
