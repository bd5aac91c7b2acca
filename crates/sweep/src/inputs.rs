//! The files that a config depends on.
//!
//! A plugin's options are its own business, so any string that names a file is taken for an input.
//! The engine adds what the problem leads to: imports, catalogs, and the files of a task.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use itertools::Itertools;
use querent_engine::{Error, Ontology, Plugins, Reading, Source};
use walkdir::WalkDir;

use crate::files::cannot;

/// The fields of a config that may name a folder.
const FOLDER_FIELDS: [&str; 2] = ["ontology", "solutions"];
/// How far down a folder's files are hashed. Like the next, it goes into the keys of stored rows.
const FOLDER_DEPTH: usize = 4;
/// How many hexadecimal digits of a file's hash are kept.
const HASH_DIGITS: usize = 16;
/// The name of the input that stands for all of a problem's files, if it cannot be told which they
/// are. With it, the key differs from that of any run which could read them.
const UNREADABLE: &str = "(unreadable)";

/// Finds the inputs of configs, and reads each only once.
pub struct Inputs<'a> {
    plugins: &'a Plugins,
    results: &'a Path,
    unwatched: &'a [String],
    known: HashMap<PathBuf, Arc<Input>>,
    /// The files of each ontology so far, or `None` if it cannot be read.
    ontologies: Vec<(Ontology, Option<Vec<PathBuf>>)>,
}

/// A file, or the files in a folder.
#[derive(Debug, Default)]
pub struct Input {
    pub hash: String,
    path: PathBuf,
    results: PathBuf,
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
        Self { plugins, results, unwatched, known: HashMap::new(), ontologies: Vec::new() }
    }

    /// By the name that the config has for each, or else by its path from the config's folder.
    pub fn of(&mut self, config: &Source) -> Result<BTreeMap<String, Arc<Input>>, Error> {
        let mut inputs = BTreeMap::new();
        for mention in self.mentions(config) {
            if let Some(input) = self.input(&mention)? {
                inputs.insert(mention.name, input);
            }
        }

        let Some(files) = self.files_of_problem(config) else {
            inputs.insert(UNREADABLE.to_owned(), Arc::default());
            return Ok(inputs);
        };
        for mention in self.beyond(&inputs, files, config) {
            if let Some(input) = self.input(&mention)? {
                inputs.insert(mention.name, input);
            }
        }
        Ok(inputs)
    }

    /// `None` if they cannot be read, which the run will report.
    fn files_of_problem(&mut self, config: &Source) -> Option<Vec<PathBuf>> {
        let Reading { mut files, ontology } = Reading::of(config).ok()?;
        files.extend(self.files_of_ontology(ontology)?);
        Some(files)
    }

    fn files_of_ontology(&mut self, ontology: Ontology) -> Option<Vec<PathBuf>> {
        if let Some((_, files)) = self.ontologies.iter().find(|(known, _)| *known == ontology) {
            return files.clone();
        }
        let files = ontology.files().ok();
        self.ontologies.push((ontology, files.clone()));
        files
    }

    /// The `files` that are not in the `named` inputs, nor in a folder that is unwatched.
    fn beyond(
        &self,
        named: &BTreeMap<String, Arc<Input>>,
        mut files: Vec<PathBuf>,
        config: &Source,
    ) -> Vec<Mention> {
        let stamps = named.values().flat_map(|input| &input.stamps);
        let hashed: HashSet<&PathBuf> = stamps.map(|stamp| &stamp.file).collect();
        let unwatched =
            self.unwatched.iter().map(|name| config.beside(name.as_ref())).collect_vec();
        files.retain(|file| {
            !hashed.contains(file) && !unwatched.iter().any(|it| file.starts_with(it))
        });

        let mention = |path: PathBuf| {
            let name = path.strip_prefix(config.folder()).unwrap_or(&path);
            Mention { name: name.to_string_lossy().into_owned(), path, may_be_folder: false }
        };
        files.into_iter().map(mention).collect()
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
            return Ok(Some(known.clone()));
        }

        let is_there = path.is_file() || *may_be_folder && path.is_dir();
        if !is_there || self.unwatched.contains(name) {
            return Ok(None);
        }
        let input = Arc::new(Input::read(path, self.results)?);
        self.known.insert(path.clone(), input.clone());
        Ok(Some(input))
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
        let hash = hasher.finalize().to_hex()[..HASH_DIGITS].to_owned();
        Ok(Self { hash, path: path.to_owned(), results: results.to_owned(), stamps })
    }

    /// A row must not be stored under the hash of a file that its run did not see.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        match self.changed_file().or_else(|| self.new_file()) {
            Some(changed) => Err(Error::Stopped(format!(
                "{} changed during the sweep. Run it again; \
                 if the runs write to that file, list it under `unwatched`",
                changed.display()
            ))),
            None => Ok(()),
        }
    }

    fn changed_file(&self) -> Option<PathBuf> {
        let changed = self.stamps.iter().find(|&stamp| Stamp::of(&stamp.file) != *stamp)?;
        Some(changed.file.clone())
    }

    fn new_file(&self) -> Option<PathBuf> {
        let hashed: HashSet<&PathBuf> = self.stamps.iter().map(|stamp| &stamp.file).collect();
        files_at(&self.path, &self.results).into_iter().find(|file| !hashed.contains(file))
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
