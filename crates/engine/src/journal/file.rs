//! A file of JSON lines that only grows, that one run at a time writes, and that survives a kill.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Error;

pub struct JournalFile {
    pub path: PathBuf,
    file: File,
    /// The length of its whole lines.
    length: u64,
}

impl JournalFile {
    /// Opens or makes it, and gives its bytes. Nothing is changed before the first line is added.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>), Error> {
        let unusable = |cause: String| {
            Error::BadInput(format!("cannot use the journal {}: {cause}", path.display()))
        };
        let mut file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(|it| unusable(it.to_string()))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => unusable("another run is writing to it".into()),
            TryLockError::Error(error) => unusable(error.to_string()),
        })?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|error| unusable(error.to_string()))?;
        Ok((Self { path: path.to_owned(), file, length: bytes.len() as u64 }, bytes))
    }

    /// Has the next line replace all from `length` on.
    pub fn keep(&mut self, length: usize) {
        self.length = length as u64;
    }

    /// Returns once it is on the disk. Each line starts with the break that ends the last.
    pub fn add(&mut self, line: &impl Serialize) -> std::io::Result<()> {
        let is_first = self.length == 0;
        let text = format!("{}{}\n", if is_first { "" } else { "\n" }, serde_json::json!(line));
        self.file.set_len(self.length)?;
        self.file.write_all(text.as_bytes())?;
        self.file.sync_data()?;
        self.length += text.len() as u64 - 1;
        if is_first
            && let Ok(folder) = File::open(std::path::absolute(&self.path)?.with_file_name(""))
        {
            folder.sync_all().ok();
        }
        Ok(())
    }
}
