//! Loads an ontology, with errors that name it.

use std::fmt::Display;

use itertools::Itertools;
use querent_ontology::{
    Document, DocumentName, KnowledgeBase, MissingImports, ReadError, ReasonError, Stop, Stopped,
};

use crate::error::Error;

/// An ontology and its data, before they are read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ontology {
    /// Files or texts.
    pub documents: Vec<Document>,
    /// Whether to go without the imports that are not at hand.
    pub skips_missing_imports: bool,
}

impl Ontology {
    pub(crate) fn read(&self, stop: &Stop) -> Result<KnowledgeBase, Error> {
        let missing =
            if self.skips_missing_imports { MissingImports::Skip } else { MissingImports::Refuse };
        KnowledgeBase::read(&self.documents, missing, stop).map_err(|error| match error {
            ReadError::Stopped => Stopped.into(),
            other => Error::Ontology(other),
        })
    }

    /// For a reasoner that gave up on it.
    pub(crate) fn reasoning_error(&self, error: ReasonError) -> Error {
        match error {
            ReasonError::Stopped => Stopped.into(),
            ReasonError::Inconsistent(clash) => {
                Error::Inconsistent { ontology: self.name(), clash }
            }
        }
    }

    /// An error about what the documents say together.
    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::BadInput(format!("{}: {cause}", self.name()))
    }

    fn name(&self) -> String {
        let name = |(number, document): (usize, &Document)| match document {
            Document::File(path) => DocumentName::File(path.clone()),
            Document::Text(_) => DocumentName::Text(number),
        };
        (1..).zip(&self.documents).map(name).join(", ")
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped.to_string())
    }
}
