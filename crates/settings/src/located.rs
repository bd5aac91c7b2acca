//! Values in a plugin's options that can point at themselves, for mistakes that show only after reading.

use std::ops::Deref;

use ron::value::RawValue;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};

use crate::mistake::Mistake;
use crate::notation::parse;
use crate::outline::outline;

/// A small value, such as a string or a number. Its place is that of the first value that is written alike.
#[derive(Clone, Debug)]
pub struct Located<T> {
    value: T,
    written: Box<str>,
}

impl<T> Located<T> {
    /// A mistake at this value. `text` is what it was parsed from.
    pub fn mistake(&self, text: &str, message: impl Into<String>) -> Mistake {
        Mistake::new(self.position(text, None).unwrap_or(0), message)
    }

    fn position(&self, text: &str, inner: Option<usize>) -> Option<usize> {
        Some(outline(text).ok()?.find(text, &self.written)?.position(inner))
    }
}

impl Located<String> {
    /// Moves a mistake in the string's content to its place in `text`.
    pub fn relocate(&self, text: &str, inner: Mistake) -> Mistake {
        Mistake::new(self.position(text, Some(inner.offset)).unwrap_or(0), inner.message)
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?.trim().get_ron();
        let value = parse(written).map_err(D::Error::custom)?;
        Ok(Self { value, written: written.into() })
    }
}
