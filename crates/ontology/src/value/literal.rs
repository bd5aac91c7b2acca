//! A value as a document writes it.

use std::sync::Arc;

use super::datatypes::Shape;
use super::meaning::Meaning;
use crate::names::{RDF, XSD};

/// A literal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    /// As it was written.
    pub text: Box<str>,
    /// The IRI of its datatype, or `@` and its language.
    pub datatype: Arc<str>,
}

impl Value {
    /// Its number, if it has a numeric datatype.
    pub fn number(&self) -> Option<f64> {
        self.meaning()?.number()
    }

    /// Its truth, if it is a Boolean.
    pub fn truth(&self) -> Option<bool> {
        let Meaning::Boolean(truth) = self.meaning()? else { return None };
        Some(truth)
    }

    /// Its value space, and a text that is the same for equal values. Equal values of a datatype
    /// that we do not know, such as durations, may have different texts.
    pub fn canonical(&self) -> (&str, String) {
        match self.meaning() {
            Some(meaning) => meaning.canonical(),
            None => (&self.datatype, self.text.to_string()),
        }
    }

    /// Whether we know which values are equal to it.
    pub(crate) fn is_understood(&self) -> bool {
        self.meaning().is_some()
    }

    /// A language goes before a datatype. With neither, it is a string.
    pub(crate) fn new(text: &str, datatype: Option<&str>, language: Option<&str>) -> Self {
        let datatype = match (language, datatype) {
            (Some(language), _) if !language.is_empty() => format!("@{}", language.to_lowercase()),
            (_, Some(iri)) if iri.strip_prefix(RDF) == Some("PlainLiteral") => {
                return Self::plain(text);
            }
            (None, Some(iri)) => return Self { text: text.into(), datatype: iri.into() },
            _ => format!("{XSD}string"),
        };
        Self { text: text.into(), datatype: datatype.into() }
    }

    pub(super) fn meaning(&self) -> Option<Meaning<'_>> {
        Meaning::of(&self.text, &self.datatype)
    }

    /// An `rdf:PlainLiteral` ends in `@` and its language, if it has one.
    fn plain(text: &str) -> Self {
        match text.rsplit_once('@') {
            Some((text, tag)) if tag.is_empty() || Shape::Language.fits(tag) => {
                Self::new(text, None, Some(tag))
            }
            _ => Self::new(text, None, None),
        }
    }
}
