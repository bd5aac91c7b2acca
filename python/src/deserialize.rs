//! Fills in a config or a request from Python's values. Their types say what each string means.

use std::fmt::Display;

use querent_engine::ConfigError;
use querent_settings::unknown_name;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_path_to_error::Segment;

use crate::value::{Value, capitalised};

/// A mistake names its field.
pub fn from<T: DeserializeOwned>(value: &Value) -> Result<T, ConfigError> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let mut field = String::new();
        for segment in error.path() {
            match segment {
                Segment::Map { key } => field += &format!(".{key}"),
                Segment::Seq { index } => field += &format!("[{index}]"),
                Segment::Enum { .. } | Segment::Unknown => {}
            }
        }
        ConfigError::new(field.trim_start_matches('.'), error.inner().to_string())
    })
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unsuited(String);

impl de::Error for Unsuited {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn unknown_field(field: &str, expected: &[&str]) -> Self {
        Self(unknown_name("field", field, expected))
    }

    fn unknown_variant(variant: &str, expected: &[&str]) -> Self {
        Self(unknown_name("name", variant, expected))
    }
}

/// Has RON's own reader do a method of [`Deserializer`] on a text.
macro_rules! by_ron {
    ($text:ident.$method:ident($($argument:expr),*)) => {{
        let mut reader = querent_settings::reader($text).map_err(de::Error::custom)?;
        let value = reader.$method($($argument),*).map_err(de::Error::custom)?;
        reader.end().map(|()| value).map_err(de::Error::custom)
    }};
}

impl<'de> Deserializer<'de> for &'de Value {
    type Error = Unsuited;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unsuited> {
        match self {
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Unsigned(number) => visitor.visit_u64(*number),
            Value::Real(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Value::Fields(fields) => entries(fields).deserialize_any(visitor),
            Value::Ron { text } => by_ron!(text.deserialize_any(visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unsuited> {
        match self {
            Value::Ron { text } => by_ron!(text.deserialize_option(visitor)),
            _ => visitor.visit_some(self),
        }
    }

    /// One string stands for a list of it.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unsuited> {
        match self {
            Value::Text(_) => SeqDeserializer::new([self].into_iter()).deserialize_any(visitor),
            Value::Ron { text } => by_ron!(text.deserialize_seq(visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    /// The only newtype in a config is the RON of a plugin's options.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Unsuited> {
        visitor.visit_string(self.to_ron("options"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unsuited> {
        match self {
            Value::Ron { text } => by_ron!(text.deserialize_struct(name, fields, visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    /// A variant is its name, or a dict from its name to its content.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unsuited> {
        match self {
            Value::Text(variant) => visitor.visit_enum(capitalised(variant).into_deserializer()),
            Value::Fields(fields) => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(fields)))
            }
            Value::Ron { text } => by_ron!(text.deserialize_enum(name, variants, visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Unsuited> for &'de Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn entries(
    fields: &[(String, Value)],
) -> MapDeserializer<'_, impl Iterator<Item = (&str, &Value)>, Unsuited> {
    MapDeserializer::new(fields.iter().map(|(name, value)| (name.as_str(), value)))
}
