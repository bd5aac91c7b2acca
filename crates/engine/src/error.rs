//! Why there is no report.

use querent_config::{ConfigError, FileError};
use querent_journal::JournalError;
use querent_ontology::{Inconsistent, ReadError};

/// Why a run did not start, or a command has no result. What goes wrong once a learner runs is in its report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A field of the config is wrong.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The config's RON, a sheet or a list of examples cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// An ontology cannot be read.
    #[error(transparent)]
    Ontology(ReadError),
    /// An ontology contradicts itself, or its data.
    #[error("{ontology}: {clash}")]
    Inconsistent {
        /// Its documents.
        ontology: String,
        /// What cannot hold together.
        clash: Inconsistent,
    },
    /// The journal cannot be used.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// Some other input is wrong, such as an argument. The message names it.
    #[error("{0}")]
    BadInput(String),
    /// A plugin or the system broke.
    #[error("{0}")]
    Failed(String),
    /// It was cancelled, or reached a limit, before there was anything to report.
    #[error("{0}")]
    Stopped(String),
}

impl Error {
    /// Whether the user has to mend something.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Failed(_) | Self::Stopped(_))
    }

    /// 1 if something failed, 2 for bad input, and 3 if it stopped.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::Stopped(_) => 3,
            _ => 2,
        }
    }

    pub(crate) fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

impl From<querent_model::Error> for Error {
    fn from(error: querent_model::Error) -> Self {
        use querent_model::Error::*;
        match error {
            Field(error) => error.into(),
            File(error) => error.into(),
            BadInput(_) | Unsettled(_) => Self::BadInput(error.to_string()),
            GaveUp => Self::Stopped(error.to_string()),
        }
    }
}
