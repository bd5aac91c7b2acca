//! Reads a file as tables: one for CSV, and one for each tab of a workbook.

mod ods;
mod text;
mod workbook;

use std::path::Path;
use std::sync::Arc;

use querent_settings::{FileError, Source};

use crate::files::is_workbook;
use crate::table::Table;

/// The tables of a file. Hidden tabs and empty ones are left out.
pub fn tables(path: &Path) -> Result<Vec<Arc<Table>>, FileError> {
    if is_workbook(path) {
        Ok(workbook::tables(path)?.into_iter().map(Arc::new).collect())
    } else {
        Ok(vec![Arc::new(text::table(Source::read(path)?)?)])
    }
}
