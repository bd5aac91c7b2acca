//! Drafts a config from what a user already has: past solutions, or an ontology.

mod concept;
mod constraints;
mod draft;
mod request;

use std::path::Path;

pub use draft::{Draft, DraftError, Note};
use querent_config::FileError;
pub use querent_sheets::Arrangement;
pub use request::Request;

impl Draft {
    /// A config for a person to teach. The endings of the files tell what they are.
    pub fn new(request: &Request) -> Result<Self, DraftError> {
        let files = &request.files;
        if files.is_empty() {
            return Err(DraftError::NoFiles);
        }
        if let Some(workbook) = files.iter().find(|it| ends_in(it, &["xlsx", "xls", "ods"])) {
            return Err(FileError::unsuited(workbook, "save each sheet as CSV first").into());
        }
        if files.iter().all(|it| it.is_dir() || ends_in(it, &["csv", "tsv", "txt"])) {
            constraints::draft(request)
        } else {
            concept::draft(request)
        }
    }
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
