//! Puts a file in place in one step.

use std::io::Write;
use std::path::{Path, PathBuf};

use querent_config::FileError;

/// Unless what is at `path` `may_be_lost`, it is moved aside first, and its new path is returned.
pub fn replace(path: &Path, text: &str, may_be_lost: bool) -> Result<Option<PathBuf>, FileError> {
    let unwritable =
        |error: std::io::Error| FileError::unsuited(path, format!("cannot write it: {error}"));
    // Such as a pipe, which cannot be replaced.
    if path.exists() && !path.is_file() {
        return std::fs::write(path, text).map(|()| None).map_err(unwritable);
    }

    let unfinished = path.with_added_extension(format!("{}.part", std::process::id()));
    let mut file = std::fs::File::create(&unfinished).map_err(unwritable)?;
    file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).map_err(unwritable)?;

    let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.old")));
    let aside = if path.exists() && !may_be_lost { names.find(|it| !it.exists()) } else { None };
    if let Some(aside) = &aside {
        std::fs::rename(path, aside).map_err(unwritable)?;
    }
    std::fs::rename(&unfinished, path).map_err(unwritable)?;
    Ok(aside)
}
