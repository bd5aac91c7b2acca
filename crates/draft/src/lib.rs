//! Drafts a config from what a user already has: past solutions, an ontology, or a saved model.

mod concept;
mod constraints;
mod draft;
mod request;
mod revision;

use std::path::{Path, PathBuf};

pub use draft::{Draft, DraftError, Note};
pub use querent_sheets::Arrangement;
pub use request::Request;

impl Draft {
    /// A config for a person to teach. The endings of the files tell what they are. Sheets alone are
    /// past solutions, unless there is an `example`.
    pub fn new(request: &Request) -> Result<Self, DraftError> {
        if let Some(model) = &request.from {
            return revision::draft(request, model);
        }
        let files = &request.files;
        if files.is_empty() {
            return Err(DraftError::NoFiles);
        }
        let is_solution = |it: &PathBuf| it.is_dir() || querent_sheets::is_sheet(it) || is_text(it);
        if files.iter().all(is_solution) && request.example.is_none() {
            constraints::draft(request)
        } else {
            concept::draft(request)
        }
    }
}

fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
}
