//! The files that a config depends on.
//!
//! A plugin's options are its own business, so any string that names a file is taken for an input.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use itertools::Itertools;
use querent_engine::{Error, Plugins, Source};
use walkdir::WalkDir;

use crate::files::cannot;

/// The fields of a config that may name a folder.
const FOLDER_FIELDS: [&str; 2] = ["ontology", "solutions"];
/// How far down a folder's files are hashed. Like the next, it goes into the keys of stored rows.
const FOLDER_DEPTH: usize = 4;
/// How many hexadecimal digits of a file's hash are kept.
const HASH_DIGITS: usize = 16;

/// Finds the inputs of configs, and reads each only once.
pub struct Inputs<'a> {
    plugins: &'a Plugins,
    results: &'a Path,
    unwatched: &'a [String],
    /// `None` for a path that is no input.
    known: HashMap<PathBuf, Option<Arc<Input>>>,
}

/// A file, or the files in a folder.
#[derive(Debug)]
pub struct Input {
    pub hash: String,
    stamps: Vec<Stamp>,
}

/// A string in a config, or a plugin library, and the path that it would stand for.
struct Mention {
    name: String,
    path: PathBuf,
    may_be_folder: bool,
}

/// Enough of a file to notice a change without reading it again.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    file: PathBuf,
    bytes: Option<u64>,
    modified: Option<SystemTime>,
}

impl<'a> Inputs<'a> {
    pub fn new(plugins: &'a Plugins, results: &'a Path, unwatched: &'a [String]) -> Self {
        Self { plugins, results, unwatched, known: HashMap::new() }
    }

    /// By the name that the config has for each.
    pub fn of(&mut self, config: &Source) -> Result<BTreeMap<String, Arc<Input>>, Error> {
        let mut inputs = BTreeMap::new();
        for mention in self.mentions(config) {
            if let Some(input) = self.input(&mention)? {
                inputs.insert(mention.name, input);
            }
        }
        Ok(inputs)
    }

    fn mentions(&self, config: &Source) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for (field, name) in querent_settings::strings(config.text()) {
            let path = config.beside(name.as_ref());
            mentions.push(Mention { name, path, may_be_folder: FOLDER_FIELDS.contains(&field) });
        }

        let strings = mentions.iter().map(|mention| mention.name.clone()).collect_vec();
        for (name, path) in self.plugins.libraries(&strings) {
            mentions.push(Mention { name, path, may_be_folder: false });
        }
        mentions
    }

    fn input(&mut self, mention: &Mention) -> Result<Option<Arc<Input>>, Error> {
        let Mention { name, path, may_be_folder } = mention;
        if let Some(known) = self.known.get(path) {
            return Ok(known.clone());
        }

        let is_there = path.is_file() || *may_be_folder && path.is_dir();
        let input = if is_there && !self.unwatched.contains(name) {
            Some(Arc::new(Input::read(path, self.results)?))
        } else {
            None
        };
        self.known.insert(path.clone(), input.clone());
        Ok(input)
    }
}

impl Input {
    /// A folder counts without configs and results.
    pub fn read(path: &Path, results: &Path) -> Result<Self, Error> {
        let mut hasher = blake3::Hasher::new();
        let mut stamps = Vec::new();
        for file in files_at(path, results) {
            stamps.push(Stamp::of(&file));

            let name = file.strip_prefix(path).unwrap_or(&file);
            hasher.update(name.as_os_str().as_encoded_bytes());
            let content = File::open(&file).map_err(cannot("read", &file))?;
            hasher.update_reader(content).map_err(cannot("read", &file))?;
        }
        Ok(Self { hash: hasher.finalize().to_hex()[..HASH_DIGITS].to_owned(), stamps })
    }

    /// A row must not be stored under the hash of a file that its run did not see.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        match self.stamps.iter().find(|&stamp| Stamp::of(&stamp.file) != *stamp) {
            Some(changed) => Err(Error::Stopped(format!(
                "{} changed during the sweep. Run it again; \
                 if the runs write to that file, list it under `unwatched`",
                changed.file.display()
            ))),
            None => Ok(()),
        }
    }
}

impl Stamp {
    fn of(file: &Path) -> Self {
        let metadata = file.metadata().ok();
        Self {
            file: file.to_owned(),
            bytes: metadata.as_ref().map(|metadata| metadata.len()),
            modified: metadata.and_then(|metadata| metadata.modified().ok()),
        }
    }
}

/// The file at `path`, or those in the folder, in the order of their names.
fn files_at(path: &Path, results: &Path) -> Vec<PathBuf> {
    let is_ours = |found: &Path| {
        let ending = found.extension().unwrap_or_default();
        found == results || found != path && (ending == "results" || ending == "ron")
    };
    let walk = WalkDir::new(path).max_depth(FOLDER_DEPTH).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| !is_ours(entry.path())).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}
