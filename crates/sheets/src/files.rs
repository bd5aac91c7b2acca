//! Finds the sheets that a list of files and folders stands for.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_settings::FileError;

const TEXT_ENDINGS: [&str; 2] = ["csv", "tsv"];
const WORKBOOK_ENDINGS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

/// The `paths`, with each folder replaced by the CSV files and workbooks in it, in the order of their names.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            files.push(path.clone());
            continue;
        };

        let within = entries.flatten().map(|entry| entry.path());
        let sheets = within
            .filter(|path| is_sheet(path) && !is_left_by_program(path))
            .sorted()
            .collect_vec();
        if sheets.is_empty() {
            return Err(FileError::unsuited(path, "it holds no .csv, .xlsx or .ods files"));
        }
        files.extend(sheets);
    }
    Ok(files)
}

/// Whether the name ends as that of a CSV file or a workbook.
pub fn is_sheet(path: &Path) -> bool {
    ends_in(path, &TEXT_ENDINGS) || is_workbook(path)
}

/// Whether the name ends as that of a workbook.
pub fn is_workbook(path: &Path) -> bool {
    ends_in(path, &WORKBOOK_ENDINGS)
}

pub fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Excel's lock on an open workbook, or a hidden file such as macOS puts beside each one that it copies.
fn is_left_by_program(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("~$") || name.starts_with('.')
}
