//! What the relative IRIs of a document resolve against.

use std::borrow::Cow;
use std::path::Path;

use oxiri::Iri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::Url;

/// The path of a URL may have these, but not that of an IRI.
const NOT_IN_AN_IRI: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'|').add(b'^');

/// A base IRI, as in RFC 3986.
#[derive(Clone, Debug)]
pub struct Base(Iri<String>);

impl Base {
    /// It is the same by whichever way the path leads to the folder.
    pub fn of_file(path: &Path) -> Option<Self> {
        let path = std::path::absolute(path).ok()?;
        let path = path.parent()?.canonicalize().ok()?.join(path.file_name()?);
        let url = Url::from_file_path(path).ok()?;
        Iri::parse(utf8_percent_encode(url.as_str(), NOT_IN_AN_IRI).to_string()).ok().map(Self)
    }

    /// For a document that has no place. They are like the files of one folder.
    pub fn numbered(document: usize) -> Self {
        Self(Iri::parse_unchecked(format!("querent:/text-{document}")))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn resolve<'a>(&self, reference: &'a str) -> Cow<'a, str> {
        if is_absolute(reference) {
            return reference.into();
        }
        self.0.resolve_unchecked(reference).into_inner().into()
    }

    /// The base within an element whose `xml:base` is `reference`.
    pub fn moved_to(&self, reference: &str) -> Self {
        Self(self.0.resolve_unchecked(reference))
    }
}

/// Whether `text` starts with a scheme.
pub fn is_absolute(text: &str) -> bool {
    let is_in_scheme = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.');
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.trim_start_matches(is_in_scheme).starts_with(':')
}
