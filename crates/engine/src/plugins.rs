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
        let found = |(name, origin): (String, Origin)| Found {
            description: load(&name, &origin).and_then(|module| module.describe()),
            name,
            origin,
        };
        self.named().into_iter().map(found).collect()
    }

    /// The libraries on the path that a config with these `names` may load: those, and any that
    /// hides a bundled plugin. This loads none.
    pub fn libraries(&self, names: &[String]) -> Vec<(String, PathBuf)> {
        let may_load = |name: &str| {
            BUNDLED.iter().any(|it| it.0 == name)
                || names.iter().any(|it| it.replace('_', "-") == name)
        };
        let library = |(name, origin): (String, Origin)| match origin {
            Origin::Library(path) if may_load(&name) => Some((name, path)),
            _ => None,
        };
        self.named().into_iter().filter_map(library).collect()
    }

    /// This loads nothing.
    pub(crate) fn check_name(&self, name: &str) -> Result<(), String> {
        let names = self.named().into_iter().map(|it| it.0).collect_vec();
        (is_path(name) || names.contains(&name.replace('_', "-")))
            .then_some(())
            .ok_or_else(|| unknown_name("plugin", name, &names))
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
            let named = self.named();
            let found = named.iter().find(|(other, _)| *other == name.replace('_', "-"));
            found.map(|(_, origin)| origin.clone()).ok_or_else(|| {
                let has_role = |name: &str| {
                    load(name, &Origin::Bundled)
                        .and_then(|it| it.describe())
                        .map_or(true, |it| it.role == role)
                };
                unknown_name(
                    "plugin",
                    name,
                    named.iter().map(|(name, _)| name).filter(|name| has_role(name)),
                )
            })?
        };
        let module = load(&name.replace('_', "-"), &origin)
            .map_err(|cause| format!("cannot load the plugin `{name}` ({origin}): {cause}"))?;
        Ok((module, origin))
    }

    /// A library `libmax_b.so` is called `max-b`. The first of a name hides the others.
    fn named(&self) -> Vec<(String, Origin)> {
        let files = self.path.iter().flat_map(|folder| {
            let entries = folder
                .read_dir()
                .inspect_err(|error| tracing::warn!("plugin path {}: {error}", folder.display()));
            entries.into_iter().flatten().flatten().map(|entry| entry.path()).sorted()
        });
        let libraries = files.filter_map(|path| {
            let stem = path.file_name()?.to_str()?.strip_suffix(DLL_SUFFIX)?;
            Some((
                stem.strip_prefix(DLL_PREFIX).unwrap_or(stem).replace('_', "-"),
                Origin::Library(path),
            ))
        });
        let bundled = BUNDLED.map(|(name, _)| (name.to_owned(), Origin::Bundled));
        libraries.chain(bundled).unique_by(|(name, _)| name.clone()).collect()
    }
}

pub(crate) fn is_path(name: &str) -> bool {
    name.contains(std::path::is_separator) || name.ends_with(DLL_SUFFIX)
}

fn load(name: &str, origin: &Origin) -> Result<Module, String> {
    match origin {
        Origin::Library(path) => Module::load(path),
        Origin::Bundled => BUNDLED
            .iter()
            .find(|(other, _)| *other == name)
            .map(|(_, module)| module())
            .ok_or("it is not bundled".into()),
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
