//! A file of JSON lines that only grows, that one run at a time writes, and that survives a kill.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::JournalError;

pub struct JournalFile {
    path: PathBuf,
    file: File,
    /// The length of its whole lines, without the last line break.
    length: u64,
}

impl JournalFile {
    /// Opens or makes it, and gives its bytes. Nothing is changed before the first line is added.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>), JournalError> {
        let unusable = |error: io::Error| JournalError::Unusable {
            path: path.to_owned(),
            cause: error.to_string(),
        };
        let mut file =
            OpenOptions::new().read(true).append(true).create(true).open(path).map_err(unusable)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => JournalError::InUse { path: path.to_owned() },
            TryLockError::Error(error) => unusable(error),
        })?;

        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(unusable)?;
        Ok((Self { path: path.to_owned(), file, length: bytes.len() as u64 }, bytes))
    }

    /// Has the next line replace all from `length` on.
    pub fn keep(&mut self, length: usize) {
        self.length = length as u64;
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Returns once it is on the disk.
    pub fn add(&mut self, line: &impl Serialize) -> Result<(), JournalError> {
        self.append(&serde_json::json!(line).to_string()).map_err(|error| {
            JournalError::Unwritable { path: self.path.clone(), cause: error.to_string() }
        })
    }

    /// It first writes the break that ends the last line, which an editor may have dropped.
    fn append(&mut self, line: &str) -> io::Result<()> {
        let is_first = self.is_empty();
        let text = if is_first { format!("{line}\n") } else { format!("\n{line}\n") };
        self.file.set_len(self.length)?;
        self.file.write_all(text.as_bytes())?;
        self.file.sync_data()?;
        self.length += text.len() as u64 - 1;

        // A new file is only safe once its folder is. Some systems cannot open a folder.
        if is_first
            && let Ok(folder) = File::open(std::path::absolute(&self.path)?.with_file_name(""))
        {
            folder.sync_all().ok();
        }
        Ok(())
    }
}
