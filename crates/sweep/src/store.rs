//! The rows on disk. Each writer appends to a file of its own, which is safe on a shared folder.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use querent_engine::Error;
use serde::Deserialize;

use crate::files::cannot;
use crate::row::{FORMAT, Row};

// What a report writes into the folder.
pub const CSV: &str = "results.csv";
pub const JSON_LINES: &str = "results.jsonl";
pub const PAGE: &str = "report.html";
pub const PLOTS: &str = "plots";
/// The subfolder with every row that was ever written.
const ROWS: &str = "rows";

/// The folder of a sweep's results. It is made when something is first written.
#[derive(Debug)]
pub struct Store {
    pub folder: PathBuf,
}

/// Appends rows to one file.
pub struct Writer {
    file: File,
    path: PathBuf,
}

/// What a row of any format has.
#[derive(Deserialize)]
struct AnyRow {
    format: u32,
}

impl Store {
    /// Refuses a folder in which a report would replace files that someone else has made.
    pub fn open(folder: PathBuf) -> Result<Self, Error> {
        let reported = [CSV, JSON_LINES, PAGE, PLOTS].map(|name| folder.join(name));
        if let Some(path) = reported.iter().find(|path| path.exists())
            && !folder.join(ROWS).is_dir()
        {
            return Err(Error::BadInput(format!(
                "{} is not from a sweep; name another folder with `--results`",
                path.display()
            )));
        }
        Ok(Self { folder })
    }

    /// By key. Of two for one run, the later counts.
    pub fn rows(&self) -> Result<HashMap<String, Row>, Error> {
        let mut rows = HashMap::new();
        for path in self.row_files() {
            read_rows(&path, &mut rows)?;
        }
        Ok(rows)
    }

    /// On a new file. Its name starts with the time, so that the files sort by age.
    pub fn writer(&self) -> Result<Writer, Error> {
        let folder = self.create(ROWS)?;
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let new = tempfile::Builder::new()
            .prefix(&format!("{time:017}-"))
            .suffix(".jsonl")
            .disable_cleanup(true)
            .make_in(&folder, |path| File::create_new(path));

        let (file, path) = new.map_err(cannot("write to", &folder))?.into_parts();
        Ok(Writer { file, path: path.to_path_buf() })
    }

    /// Replaces a file at one stroke, so that nobody sees half of it. `name` may have a subfolder.
    pub fn publish(&self, name: &str, content: &[u8]) -> Result<(), Error> {
        let (subfolder, _) = name.rsplit_once('/').unwrap_or_default();
        let folder = self.create(subfolder)?;
        let path = self.folder.join(name);
        replace(&folder, &path, content).map_err(cannot("write", &path))
    }

    /// Makes a subfolder if need be, and gives its path.
    pub fn create(&self, subfolder: &str) -> Result<PathBuf, Error> {
        let folder = self.folder.join(subfolder);
        std::fs::create_dir_all(&folder).map_err(cannot("create", &folder))?;
        Ok(folder)
    }

    /// The oldest first.
    fn row_files(&self) -> Vec<PathBuf> {
        let Ok(entries) = self.folder.join(ROWS).read_dir() else { return Vec::new() };
        let paths = entries.flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().unwrap_or_default() == "jsonl").sorted().collect()
    }
}

impl Writer {
    pub fn add(&mut self, row: &Row) -> Result<(), Error> {
        let line = serde_json::to_string(row).map_err(cannot("write to", &self.path))? + "\n";
        self.file.write_all(line.as_bytes()).map_err(cannot("write to", &self.path))
    }
}

/// A line that was cut short is passed over.
fn read_rows(path: &Path, rows: &mut HashMap<String, Row>) -> Result<(), Error> {
    let file = File::open(path).map_err(cannot("read", path))?;
    for (line, number) in BufReader::new(file).split(b'\n').zip(1..) {
        let line = line.map_err(cannot("read", path))?;
        if let Ok(row @ Row { format: FORMAT, .. }) = serde_json::from_slice(&line) {
            rows.insert(row.key.clone(), row);
        } else if let Ok(AnyRow { format }) = serde_json::from_slice(&line)
            && format != FORMAT
        {
            return Err(Error::BadInput(format!(
                "{}:{number}: this row has format {format}, and this program reads {FORMAT}",
                path.display()
            )));
        }
    }
    Ok(())
}

/// By way of a new file in `folder`, which gets the usual permissions and not those of a temporary one.
fn replace(folder: &Path, path: &Path, content: &[u8]) -> io::Result<()> {
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.write_all(content)?;
    new.persist(path)?;
    Ok(())
}
