//! XML catalogs, after the OASIS standard, which say where the copy of an ontology is.
//!
//! horned-catalog takes their IRIs for paths, so it misreads `xml:base` and `file://localhost`.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use querent_settings::Mistake;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use url::Url;

use super::error::{ParseError, ReadError};
use super::file;
use super::xml::{self, Vocabulary};
use crate::names::Base;
use crate::stop::{Poller, Stop};

/// How many catalogs one search may open. It bounds a recursion.
const MAX_CATALOGS: usize = 200;

/// A search for one IRI.
pub struct Search<'a> {
    iri: String,
    stop: &'a Stop,
    /// The catalogs that it has opened.
    pub opened: Vec<PathBuf>,
}

/// In the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Exact,
    Rewrite,
    Suffix,
    Delegate,
    Next,
}

struct Entry {
    kind: Kind,
    /// What an IRI has to be, to start with or to end in.
    pattern: String,
    /// An absolute IRI.
    target: String,
}

impl<'a> Search<'a> {
    pub fn new(iri: &str, stop: &'a Stop) -> Self {
        Self { iri: iri.to_owned(), stop, opened: Vec::new() }
    }

    /// The file that the catalog at `path`, if there is one, gives for the IRI.
    pub fn look_in(&mut self, path: &Path) -> Result<Option<PathBuf>, ReadError> {
        let is_opened = |other: &PathBuf| other.canonicalize().ok() == path.canonicalize().ok();
        if !path.is_file() || self.opened.len() >= MAX_CATALOGS || self.opened.iter().any(is_opened)
        {
            return Ok(None);
        }
        self.opened.push(path.to_owned());

        let mut entries = read(path, self.stop)?;
        entries.sort_by_key(|entry| (entry.kind, std::cmp::Reverse(entry.pattern.len())));
        for entry in entries {
            let Some(place) = entry.target_for(&self.iri) else { continue };
            let found = match (entry.kind, local_path(&place, path)) {
                (Kind::Delegate | Kind::Next, Some(next)) => self.look_in(&next)?,
                (_, file) => file,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// The file that a `file:` IRI names, if it is there. The OWL API also writes `file:a.owl`, for a
/// file beside `document`.
pub fn local_path(iri: &str, document: &Path) -> Option<PathBuf> {
    let base = Url::parse(Base::of_file(document)?.as_str()).ok()?;
    let url = base.join(iri).ok().filter(|url| url.scheme() == "file")?;
    url.to_file_path().ok().filter(|path| path.is_file())
}

impl Entry {
    fn of(tag: &BytesStart) -> Result<Option<Self>, String> {
        let (kind, pattern, target) = match tag.local_name().as_ref() {
            b"uri" => (Kind::Exact, "name", "uri"),
            b"system" => (Kind::Exact, "systemId", "uri"),
            b"rewriteURI" => (Kind::Rewrite, "uriStartString", "rewritePrefix"),
            b"rewriteSystem" => (Kind::Rewrite, "systemIdStartString", "rewritePrefix"),
            b"uriSuffix" => (Kind::Suffix, "uriSuffix", "uri"),
            b"systemSuffix" => (Kind::Suffix, "systemIdSuffix", "uri"),
            b"delegateURI" => (Kind::Delegate, "uriStartString", "catalog"),
            b"delegateSystem" => (Kind::Delegate, "systemIdStartString", "catalog"),
            b"nextCatalog" => (Kind::Next, "", "catalog"),
            _ => return Ok(None),
        };
        let attribute = |key: &str| {
            let attribute = tag.try_get_attribute(key).ok().flatten();
            let value = attribute.and_then(|attribute| attribute.unescape_value().ok());
            value.map(String::from).ok_or_else(|| format!("this entry has no `{key}`"))
        };
        let pattern = if kind == Kind::Next { String::new() } else { attribute(pattern)? };
        Ok(Some(Self { kind, pattern, target: attribute(target)? }))
    }

    /// Where it sends `iri`, if it is about that.
    fn target_for(&self, iri: &str) -> Option<String> {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
        let applies = match self.kind {
            Kind::Exact => decoded(iri) == decoded(&self.pattern),
            Kind::Suffix => iri.ends_with(&self.pattern),
            Kind::Delegate | Kind::Next => iri.starts_with(&self.pattern),
            Kind::Rewrite => {
                return Some([self.target.as_str(), iri.strip_prefix(&self.pattern)?].concat());
            }
        };
        applies.then(|| self.target.clone())
    }
}

fn read(path: &Path, stop: &Stop) -> Result<Vec<Entry>, ReadError> {
    let bytes = file::bytes(path, stop)?;
    let text = file::decode(&bytes).text;
    let Some(base) = Base::of_file(path) else { return Ok(Vec::new()) };
    parse(&text, &base, stop).map_err(|error| {
        let ParseError::Mistake(mistake) = error else { return ReadError::Stopped };
        let (line, _) = mistake.line_and_column(&text);
        ReadError::Catalog { path: path.to_owned(), cause: format!("line {line}: {mistake}") }
    })
}

fn parse(text: &str, base: &Base, stop: &Stop) -> Result<Vec<Entry>, ParseError> {
    let plain = xml::plain(text, Vocabulary::Catalog, base, &mut Poller::new(stop))?;
    let mut reader = Reader::from_str(&plain.text);
    let mut entries = Vec::new();
    loop {
        match xml::next_event(&mut reader, 0).map_err(|mistake| plain.placed(mistake))? {
            (Event::Start(tag) | Event::Empty(tag), span) => {
                let entry = Entry::of(&tag);
                entries
                    .extend(entry.map_err(|cause| plain.placed(Mistake::new(span.start, cause)))?);
            }
            (Event::Eof, _) => return Ok(entries),
            _ => {}
        }
    }
}
