//! Hashes of the files that a config depends on.
//!
//! A plugin's options are its own business, so any string that names a file is taken for an input.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use querent_engine::{Error, Plugins, Source};
use walkdir::WalkDir;

use crate::failure;

/// The files of a task folder are no deeper than this.
const DEPTH: usize = 4;

pub struct Inputs<'a> {
    plugins: &'a Plugins,
    results: &'a Path,
    hashes: HashMap<PathBuf, Option<String>>,
}

impl<'a> Inputs<'a> {
    pub fn new(plugins: &'a Plugins, results: &'a Path) -> Self {
        Self { plugins, results, hashes: HashMap::new() }
    }

    /// By the name that the config has for each.
    pub fn of(&mut self, source: &Source) -> Result<BTreeMap<String, String>, Error> {
        let names = querent_settings::strings(source.text());
        let paths = names
            .iter()
            .filter(|name| name.contains(char::is_alphanumeric))
            .map(|name| (name.clone(), source.beside(name.as_ref())));
        let mut files = BTreeMap::new();
        for (name, path) in paths.chain(self.plugins.libraries(&names)) {
            if !self.hashes.contains_key(&path) {
                let hash = path.exists().then(|| hash(&path, self.results)).transpose()?;
                self.hashes.insert(path.clone(), hash);
            }
            files.extend(self.hashes[&path].clone().map(|hash| (name, hash)));
        }
        Ok(files)
    }
}

/// Of a file, or of the files in a folder, without the `results`.
pub fn hash(path: &Path, results: &Path) -> Result<String, Error> {
    let mut hasher = blake3::Hasher::new();
    let entries =
        WalkDir::new(path).max_depth(DEPTH).follow_links(true).sort_by_file_name().into_iter();
    let is_input =
        |path: &Path| path != results && path.extension().is_none_or(|it| it != "results");
    for entry in entries
        .filter_entry(|it| is_input(it.path()))
        .flatten()
        .filter(|it| it.file_type().is_file())
    {
        let file = entry.path();
        hasher.update(file.strip_prefix(path).unwrap_or(file).as_os_str().as_encoded_bytes());
        std::fs::File::open(file)
            .and_then(|it| hasher.update_reader(it))
            .map_err(failure("read", file))?;
    }
    Ok(hasher.finalize().to_hex()[..16].to_owned())
}
