//! A page as CSV, and as a file.

use std::io::Write;
use std::path::Path;

use querent_settings::FileError;

use super::page::{Field, Page};
use super::xlsx;
use crate::escape::escaped;
use crate::files::ends_in;

/// Without it, Excel reads the accents in a CSV file in some other encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Page {
    /// With the separator of the sheet that it is laid out as, or else commas. A text that a spreadsheet would
    /// run as a formula gets an apostrophe in front, which reading takes off.
    pub fn csv(&self) -> String {
        self.separated_by(self.separator)
    }

    /// Refuses a `path` that [`Self::write`] would refuse for its ending, so that no work is done in vain.
    pub fn check_ending(path: &Path) -> Result<(), FileError> {
        if ends_in(path, &["csv", "tsv", "xlsx"]) {
            return Ok(());
        }
        Err(FileError::unsuited(
            path,
            "a sheet is written as .csv, .tsv or .xlsx; give it one of those endings",
        ))
    }

    /// Saves it as `.csv`, `.tsv` or `.xlsx`. A file that is there is replaced in one step, or not at all.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        replace(path, &self.bytes(path)?).map_err(|error| unwritable(path, error))
    }

    /// What [`Self::write`] would put there.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        Self::check_ending(path)?;
        if ends_in(path, &["xlsx"]) {
            return xlsx::bytes(self).map_err(|error| unwritable(path, error));
        }
        let text = if ends_in(path, &["tsv"]) { self.separated_by(b'\t') } else { self.csv() };
        let mark = if text.is_ascii() { "" } else { BYTE_ORDER_MARK };
        Ok([mark, &text].concat().into_bytes())
    }

    fn separated_by(&self, separator: u8) -> String {
        let text = |field: &Field| {
            if field.cell.is_number { field.cell.text.clone() } else { escaped(&field.cell.text) }
        };
        let width = self.width();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        for row in &self.rows {
            let cells = (0..width).map(|column| row.get(column).map(text).unwrap_or_default());
            writer.write_record(cells).expect("the rows are of one width, and go to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("it goes to memory")).into_owned()
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> FileError {
    FileError::unsuited(path, format!("cannot write it: {cause}"))
}

/// A link is followed, and the file keeps its permissions.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |temporary: &Path| std::fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(std::io::ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
