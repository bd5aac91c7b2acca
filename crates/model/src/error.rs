//! Why a model cannot do what it is asked.

use querent_config::{ConfigError, FileError};

/// Why a model cannot do what it is asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A field of the model or of a wish is wrong.
    #[error(transparent)]
    Field(#[from] ConfigError),
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// Something else that was given is wrong. The message names it.
    #[error("{0}")]
    BadInput(String),
    /// For other days or people, the model has only these guesses at some rules.
    #[error(
        "the model does not settle everything for these days and people. It can only guess that:\n  {}\n\
         Answer for those in a run that `querent init --from` drafts, or take the guesses with `--guess`",
        .0.join("\n  ")
    )]
    Unsettled(Vec<String>),
    /// The search ended with no solution, and none is ruled out.
    #[error(
        "no solution was found in the time, and none is ruled out; pin or ask for less, or try again (`--time-limit` gives it longer)"
    )]
    GaveUp,
}
