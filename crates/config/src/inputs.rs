//! What a problem is learned from. Each is in files, or else given in the config itself.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a path in double quotes, or a list of names")]
pub enum Examples {
    /// A file that has one on each line.
    File(PathBuf),
    /// The names themselves.
    Names(Vec<String>),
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

/// An ontology's documents in RON: each a path, or `(text: "..")`.
pub mod documents {
    use std::path::PathBuf;

    use querent_ontology::Document;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged, deny_unknown_fields)]
    enum Written {
        File(PathBuf),
        Text { text: String },
    }

    pub fn serialize<S: Serializer>(all: &[Document], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(all.iter().cloned().map(|document| match document {
            Document::File(path) => Written::File(path),
            Document::Text(text) => Written::Text { text },
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Document>, D::Error> {
        let documents = super::one_or_more(source)?.into_iter().map(|written| match written {
            Written::File(path) => Document::File(path),
            Written::Text { text } => Document::Text(text),
        });
        Ok(documents.collect())
    }
}

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
