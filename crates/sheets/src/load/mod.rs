//! Reads a file as tables: one for CSV, and one for each tab of a workbook.

mod ods;
mod serials;
mod text;
mod workbook;

use std::path::Path;
use std::sync::Arc;

use querent_settings::{FileError, Source};

use crate::files::is_workbook;
use crate::table::Table;

/// The tables of a file. Hidden tabs and empty ones are left out.
pub fn tables(path: &Path) -> Result<Vec<Arc<Table>>, FileError> {
    let mut tables = if is_workbook(path) {
        workbook::tables(path)?
    } else {
        vec![text::table(Source::read(path)?)?]
    };
    tables.iter_mut().for_each(serials::restore_dates);
    Ok(tables.into_iter().map(Arc::new).collect())
}
