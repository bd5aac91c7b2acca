//! The files in the folder that a job can start from, and bringing new ones.

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use querent_engine::Error;
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use crate::desk::{Desk, bad_input, create_folder, unwritable};
use crate::job::{CLASS_ENDING, JobEntry, ROSTERS_ENDING};

/// In bytes. A larger file can be copied into the folder by hand.
pub const LARGEST_UPLOAD: usize = 200 << 20;
const UPLOADS: &str = "uploads";
/// Files are looked for in the folder, and in those right below it.
const DEPTH: usize = 2;
const MOST_FILES: usize = 500;
/// File systems take 255 bytes, and an upload may need a number added.
const LONGEST_NAME: usize = 200;

/// All that there is to choose from.
#[derive(Clone, Debug, Serialize)]
pub struct Overview {
    /// Its path.
    pub folder: String,
    /// The latest first.
    pub jobs: Vec<JobEntry>,
    /// In the order of their paths.
    pub files: Vec<FileEntry>,
    /// In bytes.
    pub largest_upload: usize,
}

/// A sheet or an ontology.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileEntry {
    /// From the folder on.
    pub path: String,
    /// Otherwise it is an ontology.
    pub is_sheet: bool,
}

impl Desk {
    /// As the folder is now.
    pub fn overview(&self) -> Result<Overview, Error> {
        let is_ours = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            name.starts_with(['.', '~'])
                || name.ends_with(ROSTERS_ENDING)
                || name.ends_with(CLASS_ENDING)
        };
        let walk = WalkDir::new(&self.folder).min_depth(1).max_depth(DEPTH).sort_by_file_name();
        let entries = walk.into_iter().filter_entry(|it| !is_ours(it)).flatten();
        let files =
            entries.filter(|it| it.file_type().is_file()).filter_map(|it| self.entry(it.path()));
        Ok(Overview {
            folder: self.folder.display().to_string(),
            jobs: self.jobs()?,
            files: files.take(MOST_FILES).collect(),
            largest_upload: LARGEST_UPLOAD,
        })
    }

    /// Keeps a sheet or an ontology. Nothing else is taken, so no upload is a config, a program or a library.
    /// It replaces no file: if another has its name, it gets a number.
    pub fn upload(&self, name: &str, bytes: &[u8]) -> Result<FileEntry, Error> {
        check_name(name)?;
        if bytes.len() > LARGEST_UPLOAD {
            return Err(bad_input(format!("{name} is over {} MiB", LARGEST_UPLOAD >> 20)));
        }
        let folder = self.folder.join(UPLOADS);
        let unknown = || {
            let endings = querent_ontology::ENDINGS.iter().join(", ");
            bad_input(format!(
                "{name} is neither a sheet (.xlsx, .ods, .csv) nor an ontology ({endings})"
            ))
        };
        self.entry(&folder.join(name)).ok_or_else(unknown)?;
        create_folder(&folder)?;

        let numbered = (2..).map(|number| folder.join(format!("{number}-{name}")));
        let is_taken = |path: &PathBuf| path.symlink_metadata().is_ok();
        let is_same = |path: &PathBuf| std::fs::read(path).is_ok_and(|old| old == bytes);
        let mut paths = [folder.join(name)].into_iter().chain(numbered);
        let path = paths.find(|it| !is_taken(it) || is_same(it)).ok_or_else(unknown)?;
        if !is_taken(&path) {
            create_new(&path, bytes)?;
        }
        self.entry(&path).ok_or_else(unknown)
    }

    /// Where the paths of some [`FileEntry`]s lead.
    pub(crate) fn paths(&self, files: &[String]) -> Result<Vec<PathBuf>, Error> {
        let inside = |file: &String| {
            let is_inside =
                Path::new(file).components().all(|it| matches!(it, Component::Normal(_)));
            let path = self.folder.join(file);
            let is_offered = is_inside && self.entry(&path).is_some();
            is_offered
                .then_some(path)
                .ok_or_else(|| bad_input(format!("{file} is no sheet or ontology in the folder")))
        };
        files.iter().map(inside).collect()
    }

    fn entry(&self, path: &Path) -> Option<FileEntry> {
        let name = path.file_name()?.to_str()?.to_lowercase();
        let is_ontology =
            querent_ontology::ENDINGS.iter().any(|it| name.trim_end_matches(".gz").ends_with(it));
        let is_sheet = querent_sheets::is_sheet(path);
        let path = path.strip_prefix(&self.folder).ok()?.to_str()?.to_owned();
        (is_sheet || is_ontology).then_some(FileEntry { path, is_sheet })
    }
}

/// It has to name one visible file, on any system.
pub fn check_name(name: &str) -> Result<(), Error> {
    let is_barred = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    if name.trim().is_empty()
        || name.starts_with('.')
        || name.len() > LONGEST_NAME
        || name.contains(is_barred)
    {
        return Err(bad_input(format!(
            "`{name}` cannot name a file. A name has up to {LONGEST_NAME} letters, no dot at its start, and none of \
             / \\ : * ? \" < > |"
        )));
    }
    Ok(())
}

/// Fails if anything is there.
pub fn create_new(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut file = std::fs::File::create_new(path).map_err(|error| unwritable(path, error))?;
    file.write_all(bytes).and_then(|()| file.sync_all()).map_err(|error| {
        std::fs::remove_file(path).ok();
        unwritable(path, error)
    })
}
