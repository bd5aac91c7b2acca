//! The array that was last submitted for a folder of results.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use querent_engine::Error;

use super::commands::Job;
use crate::files::cannot;
use crate::store::Store;

const NAME: &str = "slurm-job";

/// While it is open, another submission of the same sweep waits.
pub struct Record {
    file: File,
    path: PathBuf,
}

impl Record {
    pub fn open(store: &Store) -> Result<Self, Error> {
        let path = store.create("")?.join(NAME);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = opened.map_err(cannot("open", &path))?;
        // Some shared file systems have no locks. Only two submissions at one moment need one.
        file.lock().ok();
        Ok(Self { file, path })
    }

    pub fn job(&self) -> Result<Option<Job>, Error> {
        let text = io::read_to_string(&self.file).map_err(cannot("read", &self.path))?;
        Ok(Job::parse(&text))
    }

    pub fn keep(&mut self, job: &Job) -> Result<(), Error> {
        self.replace(&job.line()).map_err(cannot("write", &self.path))
    }

    fn replace(&mut self, text: &str) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())
    }
}
