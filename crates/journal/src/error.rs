//! Why a journal cannot be used.

use std::path::PathBuf;

use querent_oracle::Halt;

const ADVICE: &str = "It is left as it is; name another file as the journal";

/// Why a journal cannot be used. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum JournalError {
    #[error("cannot read the journal {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    /// It cannot be opened for writing.
    #[error("cannot use the journal {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: String },
    #[error("cannot use the journal {}: another run is writing to it", path.display())]
    InUse { path: PathBuf },
    /// It is no journal, has a later format, or has a line that cannot be read.
    #[error("{}:{line}: {cause}. {ADVICE}", path.display())]
    Malformed { path: PathBuf, line: usize, cause: String },
    /// It names what the problem lacks.
    #[error("{}:{line}: this journal is for another problem: {cause}. {ADVICE}", path.display())]
    OtherProblem { path: PathBuf, line: usize, cause: String },
    #[error("cannot write to the journal {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: String },
}

impl From<JournalError> for Halt {
    fn from(error: JournalError) -> Self {
        Self::Failed(error.to_string())
    }
}
