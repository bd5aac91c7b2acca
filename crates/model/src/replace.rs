//! Puts a file in place in one step.

use std::io::Write;
use std::path::{Path, PathBuf};

use querent_config::FileError;

/// Unless what is at `path` `may_be_lost`, it is [kept aside](keep_aside) first.
pub fn replace(path: &Path, text: &str, may_be_lost: bool) -> Result<Option<PathBuf>, FileError> {
    let unwritable = |error| unwritable(path, error);
    // Such as a pipe, which cannot be replaced.
    if path.exists() && !path.is_file() {
        return std::fs::write(path, text).map(|()| None).map_err(unwritable);
    }

    let unfinished = path.with_added_extension(format!("{}.part", std::process::id()));
    let mut file = std::fs::File::create(&unfinished).map_err(unwritable)?;
    file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).map_err(unwritable)?;

    let aside = if may_be_lost { None } else { keep_aside(path)? };
    std::fs::rename(&unfinished, path).map_err(unwritable)?;
    Ok(aside)
}

/// Copies the file at `path`, if there is one, to a new name that ends in `.old`. Gives that name.
pub fn keep_aside(path: &Path) -> Result<Option<PathBuf>, FileError> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.old")));
    let Some(aside) = names.find(|name| !name.exists()).filter(|_| path.is_file()) else {
        return Ok(None);
    };
    std::fs::copy(path, &aside).map_err(|error| unwritable(&aside, error))?;
    Ok(Some(aside))
}

fn unwritable(path: &Path, error: std::io::Error) -> FileError {
    FileError::unsuited(path, format!("cannot write it: {error}"))
}
