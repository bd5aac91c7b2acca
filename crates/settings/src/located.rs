//! Values that remember where they were written, for mistakes that show only after reading.

use std::ops::Deref;

use ron::value::RawValue;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};

use crate::Mistake;

/// A small value, such as a string or a number, and its place.
#[derive(Clone, Debug)]
pub struct Located<T> {
    value: T,
    /// Serde passes no positions, but a raw value borrows from the text, so its address tells.
    address: usize,
}

/// A piece of RON that is left unread, and its place.
pub type Raw = Located<Box<str>>;

impl<T> Located<T> {
    /// A mistake at this value. `text` is the very string that it was parsed from.
    pub fn mistake(&self, text: &str, message: impl Into<String>) -> Mistake {
        Mistake::new(self.offset(text), message)
    }

    fn offset(&self, text: &str) -> usize {
        self.address.saturating_sub(text.as_ptr().addr()).min(text.len())
    }
}

impl Located<String> {
    /// Moves a mistake in the string's content to its place in `text`.
    pub fn relocate(&self, text: &str, inner: Mistake) -> Mistake {
        let start = self.offset(text);
        let content = start + text[start..].find('"').map_or(0, |quote| quote + 1);
        // An escape shifts what follows it; then the string's start has to do.
        let before = self.value.get(..inner.offset);
        let verbatim = before.is_some_and(|before| text[content..].starts_with(before));
        Mistake::new(if verbatim { content + inner.offset } else { start }, inner.message)
    }
}

impl Raw {
    /// For `#[serde(deserialize_with)]`: keeps an optional field's RON as it is written.
    pub fn keep<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        let ron = <&RawValue>::deserialize(deserializer)?.trim().get_ron();
        Ok(Some(Self { value: ron.into(), address: ron.as_ptr().addr() }))
    }

    /// Moves a mistake in this piece to its place in `text`.
    pub fn relocate(&self, text: &str, inner: Mistake) -> Mistake {
        Mistake::new(self.offset(text) + inner.offset, inner.message)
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
        let ron = <&RawValue>::deserialize(deserializer)?.trim().get_ron();
        let value = crate::parse(ron).map_err(D::Error::custom)?;
        Ok(Self { value, address: ron.as_ptr().addr() })
    }
}
