//! Loads an ontology, with errors that name it.

use std::fmt::Display;

use itertools::Itertools;
use querent_config::Document;
use querent_ontology::{
    DocumentName, KnowledgeBase, MissingImports, ReadError, ReasonError, Stop, Stopped,
};
use querent_tables as tables;

use crate::error::Error;

/// An ontology and its data, before they are read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ontology {
    /// Files, texts or tables.
    pub documents: Vec<Document>,
    /// Whether to go without the imports that are not at hand.
    pub skips_missing_imports: bool,
}

impl Ontology {
    pub(crate) fn read(&self, stop: &Stop) -> Result<KnowledgeBase, Error> {
        Ok(self.read_with_tables(stop)?.knowledge)
    }

    pub(crate) fn read_with_tables(&self, stop: &Stop) -> Result<tables::Read, Error> {
        let missing =
            if self.skips_missing_imports { MissingImports::Skip } else { MissingImports::Refuse };
        tables::read(&self.documents, missing, stop).map_err(|error| match error {
            tables::Error::Ontology(ReadError::Stopped) => Stopped.into(),
            tables::Error::Ontology(error) => Error::Ontology(error),
            tables::Error::Table(error) => error.into(),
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
        let name = |(number, document): (usize, &Document)| match document.path() {
            Some(path) => DocumentName::File(path.to_owned()),
            None => DocumentName::Text(number),
        };
        (1..).zip(&self.documents).map(name).join(", ")
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped.to_string())
    }
}
