//! Why there is no knowledge base.

use querent_config::FileError;
use querent_ontology::{ReadError, Stopped};

/// Why documents were not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A table cannot be read, or does not suit its mapping.
    #[error(transparent)]
    Table(#[from] FileError),
    /// Another document cannot be read, or reading was cancelled.
    #[error(transparent)]
    Ontology(#[from] ReadError),
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::Ontology(stopped.into())
    }
}
