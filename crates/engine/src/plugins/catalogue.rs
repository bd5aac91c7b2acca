//! Finds plugins by name: at a path, on the plugin path, or linked into the program.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fmt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_generators::{EvenOdds, First, Halves, Max, MaxB, Min, OneByOne};
use querent_plugin::host::{Description, Module, Role};
use querent_settings::unknown_name;
use serde::{Serialize, Serializer};

type Bundled = (&'static str, fn() -> Module);

const BUNDLED: [Bundled; 10] = [
    ("command", Module::oracle::<querent_command::Command>),
    ("concept", Module::oracle::<querent_concept::Teacher>),
    ("network", Module::oracle::<querent_network::Teacher>),
    ("even-odds", Module::generator::<EvenOdds>),
    ("first", Module::generator::<First>),
    ("min", Module::generator::<Min>),
    ("max", Module::generator::<Max>),
    ("max-b", Module::generator::<MaxB>),
    ("halves", Module::generator::<Halves>),
    ("one-by-one", Module::generator::<OneByOne>),
];

/// Where plugins are looked for.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub struct Plugins {
    path: Vec<PathBuf>,
}

/// Where a plugin comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is linked into the program.
    Bundled,
    /// It is this shared library.
    Library(PathBuf),
}

/// A plugin that a config can name.
#[derive(Clone, Debug)]
pub struct Found {
    /// Its name.
    pub name: String,
    /// Where it comes from.
    pub origin: Origin,
    /// What it says of itself, or why it cannot be loaded.
    pub description: Result<Description, String>,
}

impl Plugins {
    /// Only the bundled plugins, and libraries that a config gives the path of.
    pub fn bundled() -> Self {
        Self::on_path([])
    }

    /// The libraries in these folders come before the bundled plugins.
    pub fn on_path(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        // An empty entry would mean the working folder, which nobody has asked to run code from.
        Self { path: folders.into_iter().filter(|folder| !folder.as_os_str().is_empty()).collect() }
    }

    /// With the folders in `QUERENT_PLUGIN_PATH`.
    pub fn from_environment() -> Self {
        Self::on_path(std::env::split_paths(
            &std::env::var_os("QUERENT_PLUGIN_PATH").unwrap_or_default(),
        ))
    }

    /// Every plugin that has a name. This loads the libraries.
    pub fn list(&self) -> Vec<Found> {
        let found = |Named { name, origin }| {
            let description = load(&name, &origin).and_then(|module| module.describe());
            Found { name, origin, description }
        };
        self.named().into_iter().map(found).collect()
    }

    /// The libraries on the path that a config with these `names` may load: those, and any that
    /// hides a bundled plugin. This loads none.
    pub fn libraries(&self, names: &[String]) -> Vec<(String, PathBuf)> {
        let may_load =
            |name: &str| bundled(name).is_some() || names.iter().any(|it| canonical(it) == name);
        let library = |Named { name, origin }| match origin {
            Origin::Library(path) if may_load(&name) => Some((name, path)),
            _ => None,
        };
        self.named().into_iter().filter_map(library).collect()
    }

    /// This loads nothing.
    pub(crate) fn check_name(&self, name: &str) -> Result<(), String> {
        let names = self.named().into_iter().map(|plugin| plugin.name).collect_vec();
        if is_path(name) || names.contains(&canonical(name)) {
            return Ok(());
        }
        Err(unknown_name("plugin", name, &names))
    }

    /// The plugin that a config in `folder` means by `name`.
    pub(crate) fn find(
        &self,
        name: &str,
        role: Role,
        folder: &Path,
    ) -> Result<(Module, Origin), String> {
        let origin = if is_path(name) {
            Origin::Library(folder.join(name))
        } else {
            self.origin(name, role)?
        };
        let module = load(&canonical(name), &origin)
            .map_err(|cause| format!("cannot load the plugin `{name}` ({origin}): {cause}"))?;
        Ok((module, origin))
    }

    /// For a name that is not known, it offers those that may have the `role`.
    fn origin(&self, name: &str, role: Role) -> Result<Origin, String> {
        let all = self.named();
        if let Some(found) = all.iter().find(|plugin| plugin.name == canonical(name)) {
            return Ok(found.origin.clone());
        }
        let may_suit = |name: &&String| {
            bundled(name).and_then(|module| module.describe().ok()).is_none_or(|it| it.role == role)
        };
        Err(unknown_name("plugin", name, all.iter().map(|plugin| &plugin.name).filter(may_suit)))
    }

    /// The first of a name hides the others.
    fn named(&self) -> Vec<Named> {
        let libraries = self.path.iter().flat_map(|folder| files_in(folder)).filter_map(library);
        let bundled = BUNDLED.map(|(name, _)| Named { name: name.into(), origin: Origin::Bundled });
        libraries.chain(bundled).unique_by(|plugin| plugin.name.clone()).collect()
    }
}

pub fn is_path(name: &str) -> bool {
    name.contains(std::path::is_separator) || name.ends_with(DLL_SUFFIX)
}

struct Named {
    name: String,
    origin: Origin,
}

/// Cargo writes the `-` of a name as `_`.
fn canonical(name: &str) -> String {
    name.replace('_', "-")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    match folder.read_dir() {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).sorted().collect(),
        Err(error) => {
            tracing::warn!("plugin path {}: {error}", folder.display());
            Vec::new()
        }
    }
}

/// A library `libmax_b.so` is called `max-b`.
fn library(path: PathBuf) -> Option<Named> {
    let stem = path.file_name()?.to_str()?.strip_suffix(DLL_SUFFIX)?;
    let name = canonical(stem.strip_prefix(DLL_PREFIX).unwrap_or(stem));
    Some(Named { name, origin: Origin::Library(path) })
}

fn bundled(name: &str) -> Option<Module> {
    BUNDLED.iter().find(|(own, _)| *own == name).map(|(_, module)| module())
}

fn load(name: &str, origin: &Origin) -> Result<Module, String> {
    match origin {
        Origin::Library(path) => Module::load(path),
        Origin::Bundled => bundled(name).ok_or_else(|| "it is not bundled".into()),
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bundled => formatter.write_str("bundled"),
            Self::Library(path) => path.display().fmt(formatter),
        }
    }
}

impl Serialize for Origin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
