//! The documents of a knowledge base. In RON each is a path, `(text: "..")` or `(table: "..", ..)`.

use std::fmt;
use std::path::{Path, PathBuf};

use querent_settings::{FileError, Source};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::table::Table;

/// A part of a knowledge base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Document {
    /// In any format. A CSV file or a workbook is a [`Table`] with its defaults.
    File(PathBuf),
    /// Its imports have to be among the other documents.
    Text(String),
    /// A row for each individual.
    Table(Box<Table>),
}

/// One document or several. In RON it is one, or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Documents(pub Vec<Document>);

impl Document {
    /// As a command line has it: a path, or RON in parentheses.
    pub fn from_argument(argument: PathBuf) -> Result<Self, FileError> {
        Ok(written_out(&argument)?.unwrap_or(Self::File(argument)))
    }

    /// A text has none.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
            Self::Table(table) => Some(&table.table),
        }
    }

    /// With another path, if it has one.
    pub fn at(&self, path: PathBuf) -> Self {
        match self {
            Self::File(_) => Self::File(path),
            Self::Text(_) => self.clone(),
            Self::Table(table) => Table { table: path, ..(**table).clone() }.into(),
        }
    }
}

impl From<Table> for Document {
    fn from(table: Table) -> Self {
        Self::Table(Box::new(table))
    }
}

/// The value, if an argument is RON and no file's name.
pub(crate) fn written_out<T: DeserializeOwned>(argument: &Path) -> Result<Option<T>, FileError> {
    let text = argument.to_str().filter(|text| text.starts_with('(') && !argument.exists());
    let Some(text) = text else { return Ok(None) };
    querent_settings::parse(text)
        .map_err(|mistake| Source::new("argument", text).error(mistake))
        .map(Some)
}

/// For a field that holds [`Documents`].
pub(crate) fn one_or_more<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Document>, D::Error> {
    Ok(Documents::deserialize(source)?.0)
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::File(path) => path.serialize(serializer),
            Self::Table(table) => table.serialize(serializer),
            Self::Text(text) => {
                let mut fields = serializer.serialize_struct("Text", 1)?;
                fields.serialize_field("text", text)?;
                fields.end()
            }
        }
    }
}

// These are written out, because an untagged enum would not say which field is wrong.
impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(One)
    }
}

impl<'de> Deserialize<'de> for Documents {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Several).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Text,
    Table,
    Sheet,
    Id,
    Label,
    Description,
    Classes,
    Relations,
    Values,
    Ignore,
    Separator,
}

struct One;

impl<'de> Visitor<'de> for One {
    type Value = Document;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(r#"a path in double quotes, or `(table: "..")`"#)
    }

    fn visit_str<E>(self, path: &str) -> Result<Document, E> {
        Ok(Document::File(path.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Document, A::Error> {
        let mut text = None;
        let mut table = Table::default();
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Text => text = Some(fields.next_value()?),
                Field::Table => table.table = fields.next_value()?,
                Field::Sheet => table.sheet = fields.next_value()?,
                Field::Id => table.id = fields.next_value()?,
                Field::Label => table.label = fields.next_value()?,
                Field::Description => table.description = fields.next_value()?,
                Field::Classes => table.classes = fields.next_value()?,
                Field::Relations => table.relations = fields.next_value()?,
                Field::Values => table.values = fields.next_value()?,
                Field::Ignore => table.ignore = fields.next_value()?,
                Field::Separator => table.separator = fields.next_value()?,
            }
        }
        match text {
            Some(text) if table == Table::default() => Ok(Document::Text(text)),
            Some(_) => Err(de::Error::custom("`text` takes no other fields")),
            None if table.table.as_os_str().is_empty() => Err(de::Error::missing_field("table")),
            None => Ok(table.into()),
        }
    }
}

struct Several;

impl<'de> Visitor<'de> for Several {
    type Value = Vec<Document>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a path in double quotes, or a list of them")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<Self::Value, E> {
        Ok(vec![One.visit_str(path)?])
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Ok(vec![One.visit_map(fields)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_any(self)
    }
}
