//! What to draft a config from.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use querent_config::FileError;
use querent_model::Change;
use querent_sheets::Arrangement;

/// What to draft a config from.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Past solutions as CSV or workbooks, or what [`Document::from_argument`] takes.
    ///
    /// [`Document::from_argument`]: querent_config::Document::from_argument
    pub files: Vec<PathBuf>,
    /// Where the config will be, for the paths in it.
    pub config: Option<PathBuf>,
    /// Whether solutions are grids or rows. By default their headings tell.
    pub arrangement: Option<Arrangement>,
    /// What to call the array of a grid.
    pub name: Option<String>,
    /// An individual that is one of the things meant.
    pub example: Option<String>,
    /// Whether to go without the imports of an ontology that are not at hand.
    pub skips_missing_imports: bool,
    /// A saved model to start from. Then a file is not a past solution, but has the days and the people to plan for.
    pub from: Option<PathBuf>,
    /// Which of that file's sheets is meant.
    pub sheet: Option<String>,
    /// How the days and the people differ from the model's, or from that sheet's.
    pub change: Change,
    /// Set from anywhere to give up reading an ontology.
    pub cancelled: Arc<AtomicBool>,
}

impl Request {
    /// The files, as seen from where the config will be.
    pub(crate) fn paths_in_config(&self) -> Result<Vec<PathBuf>, FileError> {
        self.files.iter().map(|file| self.path_in_config(file)).collect()
    }

    pub(crate) fn path_in_config(&self, file: &Path) -> Result<PathBuf, FileError> {
        let config = self.config.as_deref().unwrap_or(Path::new("config"));
        let folder = absolute(config)?.with_file_name("");
        let file = absolute(file)?;
        Ok(file.strip_prefix(&folder).unwrap_or(&file).to_owned())
    }
}

fn absolute(path: &Path) -> Result<PathBuf, FileError> {
    std::path::absolute(path).map_err(|error| FileError::unreadable(path, error))
}
