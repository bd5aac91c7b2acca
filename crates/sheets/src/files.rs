//! Finds the sheets that a list of files and folders stands for.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_settings::FileError;

/// The `paths`, with each folder replaced by the CSV and TSV files in it, in the order of their names.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            files.push(path.clone());
            continue;
        };

        let within = entries.flatten().map(|entry| entry.path());
        let sheets = within.filter(|path| is_sheet(path)).sorted().collect_vec();
        if sheets.is_empty() {
            return Err(FileError::unsuited(path, "it holds no .csv files"));
        }
        files.extend(sheets);
    }
    Ok(files)
}

fn is_sheet(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("csv") || ending.eq_ignore_ascii_case("tsv")
}
