//! Finds the sheets that a list of files and folders stands for.

use std::path::{Path, PathBuf};

use itertools::Itertools;

/// A folder that was given for its sheets, and has none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: it holds no .csv files", .0.display())]
pub struct EmptyFolder(pub PathBuf);

/// The `paths`, with each folder replaced by the CSV and TSV files in it, in the order of their names.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, EmptyFolder> {
    let mut files = Vec::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            files.push(path.clone());
            continue;
        };

        let within = entries.flatten().map(|entry| entry.path());
        let sheets = within.filter(|path| is_sheet(path)).sorted().collect_vec();
        if sheets.is_empty() {
            return Err(EmptyFolder(path.clone()));
        }
        files.extend(sheets);
    }
    Ok(files)
}

fn is_sheet(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("csv") || ending.eq_ignore_ascii_case("tsv")
}
