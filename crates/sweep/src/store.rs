//! The rows on disk. Each writer appends to a file of its own, which is safe on a shared folder.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use itertools::Itertools;
use querent_engine::Error;
use serde::Deserialize;

use crate::failure;
use crate::row::{FORMAT, Row};

#[derive(Debug)]
pub struct Store {
    pub folder: PathBuf,
}

pub struct Writer {
    file: File,
    path: PathBuf,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// A report must not replace files that someone else has made.
    pub fn check_is_ours(&self) -> Result<(), Error> {
        let names = ["results.csv", "results.jsonl", "report.html", "plots"];
        match names.map(|name| self.folder.join(name)).iter().find(|path| path.exists()) {
            Some(path) if !self.folder.join("rows").is_dir() => Err(Error::BadInput(format!(
                "{} is not from a sweep; name another folder with `--results`",
                path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// By key. Of two for one run, the later counts. A line that was cut short is passed over.
    pub fn rows(&self) -> Result<HashMap<String, Row>, Error> {
        #[derive(Deserialize)]
        struct Any {
            format: u32,
        }
        let files = self
            .folder
            .join("rows")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut rows = HashMap::new();
        for path in files.filter(|path| path.extension().is_some_and(|it| it == "jsonl")).sorted() {
            let file = BufReader::new(File::open(&path).map_err(failure("read", &path))?);
            for (line, number) in file.split(b'\n').zip(1..) {
                let line = line.map_err(failure("read", &path))?;
                if let Ok(row @ Row { format: FORMAT, .. }) = serde_json::from_slice(&line) {
                    rows.insert(row.key.clone(), row);
                } else if let Ok(Any { format }) = serde_json::from_slice(&line)
                    && format != FORMAT
                {
                    let path = path.display();
                    return Err(Error::BadInput(format!(
                        "{path}:{number}: this row has format {format}, and this program reads {FORMAT}"
                    )));
                }
            }
        }
        Ok(rows)
    }

    pub fn writer(&self) -> Result<Writer, Error> {
        let folder = self.create("rows")?;
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let new = tempfile::Builder::new()
            .prefix(&format!("{time:017}-"))
            .suffix(".jsonl")
            .disable_cleanup(true)
            .make_in(&folder, |path| File::create_new(path));
        let (file, path) = new.map_err(failure("write to", &folder))?.into_parts();
        Ok(Writer { file, path: path.to_path_buf() })
    }

    /// Replaces a file at one stroke, so that nobody sees half of it.
    pub fn publish(&self, name: &str, content: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(name);
        let folder = self.create(name.rsplit_once('/').map_or("", |it| it.0))?;
        let written = tempfile::Builder::new()
            .make_in(folder, |path| File::create_new(path))
            .and_then(|mut file| {
                file.write_all(content)?;
                file.persist(&path).map_err(Into::into)
            });
        written.map(drop).map_err(failure("write", &path))
    }

    pub fn create(&self, subfolder: &str) -> Result<PathBuf, Error> {
        let folder = self.folder.join(subfolder);
        std::fs::create_dir_all(&folder).map_err(failure("create", &folder))?;
        Ok(folder)
    }
}

impl Writer {
    pub fn add(&mut self, row: &Row) -> Result<(), Error> {
        let line = serde_json::to_string(row).map_err(failure("write to", &self.path))? + "\n";
        self.file.write_all(line.as_bytes()).map_err(failure("write to", &self.path))
    }
}
