//! A folder, and what is open in it. Each of its jobs has a file with its methods.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use querent_engine::{Catalogue, Error, FileError};

use crate::class::Class;
use crate::teaching::Teaching;
use crate::worksheet::Worksheet;

/// Any thread may call its methods. Dropping it ends the runs that are open; their answers are on disk.
pub struct Desk {
    pub(crate) folder: PathBuf,
    /// These two are by the name of a job.
    pub(crate) teachings: Mutex<HashMap<String, Arc<Teaching>>>,
    pub(crate) classes: Mutex<HashMap<String, Arc<Class>>>,
    /// By their folders.
    pub(crate) worksheets: Mutex<HashMap<PathBuf, Arc<Mutex<Worksheet>>>>,
    /// The last one that was looked at.
    pub(crate) catalogue: Mutex<Option<Arc<Catalogue>>>,
}

/// A file to take away.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Desk {
    /// The folder is made if it is not there.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        create_folder(folder)?;
        let folder = std::path::absolute(folder).map_err(|it| FileError::unreadable(folder, it))?;
        let (teachings, classes, worksheets, catalogue) = Default::default();
        Ok(Self { folder, teachings, classes, worksheets, catalogue })
    }

    /// The message of an `error`, with its paths from the folder on, and without the flags that it has in brackets.
    pub fn explain(&self, error: &Error) -> String {
        let prefix = format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR);
        let mut message = error.to_string().replace(&prefix, "");
        while let Some(start) = message.find(" (`--")
            && let Some(length) = message[start..].find(')')
        {
            message.replace_range(start..=start + length, "");
        }
        message
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn create_folder(folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))
}

pub fn unwritable(path: &Path, error: std::io::Error) -> Error {
    FileError::unsuited(path, format!("cannot write it: {error}")).into()
}

pub fn bad_input(cause: impl ToString) -> Error {
    Error::BadInput(cause.to_string())
}
