//! Errors of the file system, with the path that they are about.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use querent_engine::Error;

/// For `map_err`: such as "cannot read a.ron", and the cause.
pub fn cannot<E: Display>(verb: &str, path: &Path) -> impl Fn(E) -> Error {
    move |cause| Error::Failed(format!("cannot {verb} {}: {cause}", path.display()))
}

pub fn absolute(path: &Path) -> Result<PathBuf, Error> {
    std::path::absolute(path).map_err(cannot("find", path))
}
