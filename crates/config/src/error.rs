//! What is wrong with a field of a config.

use std::fmt;

use querent_settings::{Mistake, Place, Source, position_of};

/// A field whose value cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ConfigError {
    /// Such as `problem.language[1]` or `oracle.options`.
    pub field: String,
    /// The byte of its value at which the mistake is, if that is a text.
    pub offset: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// Where it was written, if the config was read from a text.
    pub place: Option<Box<Place>>,
}

impl ConfigError {
    /// For a value that is wrong as a whole.
    pub fn new(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { field: field.into(), offset: None, cause: cause.into(), place: None }
    }

    /// For a mistake inside a string, or inside a plugin's options.
    pub fn within(field: impl Into<String>, mistake: Mistake) -> Self {
        Self { offset: Some(mistake.offset), ..Self::new(field, mistake.message) }
    }

    /// With its place in the text that the config was read from.
    pub fn placed_in(self, source: &Source) -> Self {
        let place = source.place(position_of(source.text(), &self.field, self.offset));
        Self { place: Some(place.into()), ..self }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => out.write_str(&place.explain(&self.cause)),
            None => write!(out, "in `{}`: {}", self.field, self.cause),
        }
    }
}
