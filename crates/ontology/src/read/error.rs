//! Why reading ends without a knowledge base.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use querent_settings::Mistake;

use crate::concept::NESTING;
use crate::stop::Stopped;

/// Protégé and ROBOT keep the places of imports in a file of this name.
pub const CATALOG: &str = "catalog-v001.xml";

/// What `incomplete` calls an axiom that makes no sense, where the rest of its document does.
pub const MALFORMED: &str = "malformed or too deeply nested axiom";

/// Why documents were not read. The message names the document, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// Reading was cancelled.
    #[error("stopped")]
    Stopped,
    /// A file cannot be opened or unpacked, or is too large.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the operating system calls the failure.
        kind: ErrorKind,
        /// In words.
        cause: String,
    },
    /// A document is malformed.
    #[error("{document}:{line}:{column}: {cause}")]
    Mistake {
        /// Which one.
        document: DocumentName,
        /// From 1.
        line: usize,
        /// From 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The catalog that lists the places of imports is malformed.
    #[error("{}: {cause}", path.display())]
    Catalog {
        /// The catalog.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// An import is neither among the documents nor in a local file.
    #[error(
        "{importer}: it imports <{iri}>, and Querent never uses the network. Give a copy as one \
         more file, or list one in {CATALOG}; or go without it by `--skip-missing-imports` \
         (`skip_missing_imports: true` in a config)"
    )]
    MissingImport {
        /// The document that asks for it.
        importer: DocumentName,
        /// What it asks for.
        iri: String,
    },
}

/// What messages call a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DocumentName {
    /// A file that was given or imported.
    File(PathBuf),
    /// A text, by its place among the documents that were given, from 1.
    Text(usize),
}

/// Why a parser ended early. It does not know which document it reads.
#[derive(Debug)]
pub enum ParseError {
    Stopped,
    Mistake(Mistake),
}

impl ReadError {
    pub(super) fn unreadable(path: &Path, error: std::io::Error) -> Self {
        Self::Unreadable { path: path.to_owned(), kind: error.kind(), cause: error.to_string() }
    }
}

impl ParseError {
    /// With its line and column in `text`.
    pub fn located(self, document: &DocumentName, text: &str) -> ReadError {
        let Self::Mistake(mistake) = self else { return ReadError::Stopped };
        let (line, column) = mistake.line_and_column(text);
        ReadError::Mistake { document: document.clone(), line, column, cause: mistake.to_string() }
    }
}

impl fmt::Display for DocumentName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => write!(out, "{}", path.display()),
            Self::Text(number) => write!(out, "text {number}"),
        }
    }
}

impl From<Stopped> for ReadError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Stopped> for ParseError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Mistake> for ParseError {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

/// The levels of nesting around a class expression: the ontology and the axiom.
pub const AXIOM_LEVELS: usize = 2;

pub fn too_deep(offset: usize) -> Mistake {
    Mistake::new(offset, format!("this is nested more than {NESTING} deep"))
}
