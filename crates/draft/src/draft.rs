//! A drafted config, with advice for whoever reads it through.

use querent_config::{Config, FileError};
use querent_ontology::ReadError;
use querent_settings::with_comment;

const HEADING: &str = "// A draft. Read it through; then `querent run` asks you the questions.";

/// A drafted config.
#[derive(Clone, Debug)]
pub struct Draft {
    /// It can be run as it is.
    pub config: Config,
    /// What its reader should know.
    pub notes: Vec<Note>,
    /// What was taken for what in the sheets, in sentences. The notes have them too.
    pub account: Vec<String>,
}

/// Advice on one field, which the config may have left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Such as `problem.example`.
    pub field: &'static str,
    /// One or more lines.
    pub text: String,
}

/// Why there is no draft.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DraftError {
    /// There is nothing to draft from.
    #[error("give past solutions, or the files of an ontology")]
    NoFiles,
    /// A sheet is wrong, or an ontology does not suit the request.
    #[error(transparent)]
    File(#[from] FileError),
    /// An ontology cannot be read.
    #[error(transparent)]
    Ontology(#[from] ReadError),
    /// A saved model cannot be read, or does not suit the request.
    #[error(transparent)]
    Model(#[from] querent_model::Error),
    /// A path is not Unicode.
    #[error("cannot write the config: {0}")]
    Unwritable(#[from] ron::Error),
}

impl Draft {
    /// The config as RON, with the notes as comments.
    pub fn text(&self) -> Result<String, DraftError> {
        let mut text = self.config.to_ron()?;
        for note in &self.notes {
            text = with_comment(&text, note.field, &note.text);
        }
        Ok(format!("{HEADING}\n{text}"))
    }
}

impl From<querent_tables::Error> for DraftError {
    fn from(error: querent_tables::Error) -> Self {
        match error {
            querent_tables::Error::Table(error) => error.into(),
            querent_tables::Error::Ontology(error) => error.into(),
        }
    }
}

impl Note {
    pub(crate) fn new(field: &'static str, text: impl Into<String>) -> Self {
        Self { field, text: text.into() }
    }
}
