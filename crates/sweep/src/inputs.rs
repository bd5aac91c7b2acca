//! The files that a config depends on.
//!
//! A plugin's options are its own business, so any string that names a file is taken for an input.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use itertools::Itertools;
use querent_engine::{Error, Plugins, Source};
use walkdir::WalkDir;

use crate::failure;

/// The fields that may name a folder, and how deep its files may be.
const FOLDERS: [&str; 2] = ["ontology", "solutions"];
const DEPTH: usize = 4;

pub struct Inputs<'a> {
    pub plugins: &'a Plugins,
    results: &'a Path,
    unwatched: &'a [String],
    known: HashMap<PathBuf, Option<Arc<Input>>>,
}

/// A file, or the files in a folder.
#[derive(Debug)]
pub struct Input {
    pub hash: String,
    stamps: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
}

impl<'a> Inputs<'a> {
    pub fn new(plugins: &'a Plugins, results: &'a Path, unwatched: &'a [String]) -> Self {
        Self { plugins, results, unwatched, known: HashMap::new() }
    }

    /// By the name that the config has for each.
    pub fn of(&mut self, source: &Source) -> Result<BTreeMap<String, Arc<Input>>, Error> {
        let strings = querent_settings::strings(source.text());
        let libraries =
            self.plugins.libraries(&strings.iter().map(|it| it.1.clone()).collect_vec());
        let named = strings
            .into_iter()
            .map(|(field, name)| (FOLDERS.contains(&field), source.beside(name.as_ref()), name));
        let mut inputs = BTreeMap::new();
        for (may_be_folder, path, name) in
            named.chain(libraries.into_iter().map(|(name, path)| (false, path, name)))
        {
            if !self.known.contains_key(&path) {
                let is_input = path.is_file() || may_be_folder && path.is_dir();
                let input = (is_input && !self.unwatched.contains(&name))
                    .then(|| Input::read(&path, self.results))
                    .transpose()?;
                self.known.insert(path.clone(), input.map(Arc::new));
            }
            inputs.extend(self.known[&path].clone().map(|input| (name, input)));
        }
        Ok(inputs)
    }
}

impl Input {
    /// A folder counts without configs and results.
    pub fn read(path: &Path, results: &Path) -> Result<Self, Error> {
        let is_ours = |file: &Path| {
            file == results
                || file != path && file.extension().is_some_and(|it| it == "results" || it == "ron")
        };
        let entries =
            WalkDir::new(path).max_depth(DEPTH).follow_links(true).sort_by_file_name().into_iter();
        let (mut hasher, mut stamps) = (blake3::Hasher::new(), Vec::new());
        for entry in entries
            .filter_entry(|it| !is_ours(it.path()))
            .flatten()
            .filter(|it| it.file_type().is_file())
        {
            let file = entry.path();
            stamps.push((file.to_owned(), stamp(file)));
            hasher.update(file.strip_prefix(path).unwrap_or(file).as_os_str().as_encoded_bytes());
            std::fs::File::open(file)
                .and_then(|it| hasher.update_reader(it))
                .map_err(failure("read", file))?;
        }
        Ok(Self { hash: hasher.finalize().to_hex()[..16].to_owned(), stamps })
    }

    /// A row must not be stored under the hash of a file that its run did not see.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        match self.stamps.iter().find(|(file, then)| stamp(file) != *then) {
            Some((file, _)) => Err(Error::Stopped(format!(
                "{} changed during the sweep. Run it again; if the runs write to that file, list it under `unwatched`",
                file.display()
            ))),
            None => Ok(()),
        }
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
