//! Starts the plugins that a config names.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use querent_config::{ConfigError, Document, Plugin, Respondent};
use querent_ontology::Stop;
use querent_oracle::Limits;
use querent_plugin::Generator;
use querent_plugin::host::{
    Launch, Module, Refusal, Role, RunningGenerator, RunningOracle, Subject,
};
use querent_tables::as_table;
use serde::Serialize;
use tempfile::NamedTempFile;

use super::catalogue::{Origin, Plugins};
use crate::error::Error;
use crate::job::Job;
use crate::knowledge::Ontology;

/// A plugin that took part in a run.
#[derive(Clone, Debug, Serialize)]
pub struct PluginUsed {
    /// Its name in the config.
    pub plugin: String,
    /// Where it came from.
    pub origin: Origin,
    /// What it has measured.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub figures: BTreeMap<String, f64>,
}

impl PluginUsed {
    pub(crate) fn new(name: &str, origin: Origin) -> Self {
        Self { plugin: name.to_owned(), origin, figures: BTreeMap::new() }
    }
}

/// The generator of one pass.
pub enum Chooser {
    Plugin(Box<RunningGenerator>, PluginUsed),
    Absent(Absent),
}

/// For a learner that chooses its questions by itself.
pub struct Absent;

impl Generator for Absent {}

impl Chooser {
    pub fn get(&mut self) -> &mut dyn Generator {
        match self {
            Self::Plugin(running, _) => &mut **running,
            Self::Absent(absent) => absent,
        }
    }

    /// With what it has measured.
    pub fn finish(self) -> PluginUsed {
        let Self::Plugin(mut running, mut used) = self else {
            return PluginUsed::new("no generator", Origin::Bundled);
        };
        used.figures.extend(running.figures());
        used
    }
}

pub struct Launcher<'a> {
    job: &'a Job,
    plugins: &'a Plugins,
    limits: Limits,
    ontology: Vec<PathBuf>,
    /// Those of the ontology's files that stand for texts.
    _copies: Vec<NamedTempFile>,
}

impl<'a> Launcher<'a> {
    /// Plugins read an ontology from files. So if the config names a plugin, each text is copied to one,
    /// and so is what the tables state.
    pub fn new(
        job: &'a Job,
        plugins: &'a Plugins,
        limits: Limits,
        documents: &[Document],
    ) -> Result<Self, Error> {
        let names_plugin =
            job.config.generator.is_some() || matches!(job.respondent, Respondent::Plugin(_));
        let mut ontology = Vec::new();
        let mut copies = Vec::new();
        for document in documents.iter().filter(|document| as_table(document).is_none()) {
            match document {
                Document::File(path) => {
                    ontology.push(std::path::absolute(path).map_err(Error::failed)?);
                }
                Document::Text(text) if names_plugin => {
                    copies.push(copy_of(text, &mut ontology)?);
                }
                _ => {}
            }
        }
        if names_plugin && documents.iter().any(|document| as_table(document).is_some()) {
            let whole = Ontology { documents: documents.to_vec(), skips_missing_imports: true };
            let watched = limits.clone();
            let stop: Stop = Arc::new(move || watched.check().is_err());
            copies.push(copy_of(&whole.read_with_tables(&stop)?.facts, &mut ontology)?);
        }
        Ok(Self { job, plugins, limits, ontology, _copies: copies })
    }

    pub fn oracle(&self, plugin: &Plugin) -> Result<(RunningOracle, PluginUsed), Error> {
        self.start(Role::Oracle, plugin, Module::start_oracle)
    }

    /// The config's, or else the one called `default`. With no default, the learner takes none.
    pub fn generator(&self, default: Option<&str>) -> Result<Chooser, Error> {
        let Some(default) = default else { return Ok(Chooser::Absent(Absent)) };
        let plugin = self.job.config.generator.clone().unwrap_or_else(|| Plugin::named(default));
        let (running, used) = self.start(Role::Generator, &plugin, Module::start_generator)?;
        Ok(Chooser::Plugin(running.into(), used))
    }

    fn start<T>(
        &self,
        role: Role,
        plugin: &Plugin,
        start: fn(&Module, Launch) -> Result<T, Refusal>,
    ) -> Result<(T, PluginUsed), Error> {
        let name = &plugin.plugin;
        let found = self.plugins.find(name, role, self.job.folder());
        let (module, origin) = found.map_err(|cause| at_name(role, cause))?;
        tracing::info!("starting `{name}` ({origin})");

        let launch = Launch {
            name,
            subject: Subject { vocabulary: &self.job.vocabulary, ontology: &self.ontology },
            options: plugin.options(),
            folder: &std::path::absolute(self.job.folder()).map_err(Error::failed)?,
            seed: self.job.config.seed(),
            limits: &self.limits,
        };
        let running = start(&module, launch).map_err(|refusal| match self.limits.check() {
            Err(halt) => Error::Stopped(format!("{halt} while starting `{name}`")),
            Ok(()) => explain(refusal, role, plugin),
        })?;
        Ok((running, PluginUsed::new(name, origin)))
    }
}

/// Its path is added to `paths`.
fn copy_of(text: &str, paths: &mut Vec<PathBuf>) -> Result<NamedTempFile, Error> {
    let mut copy = NamedTempFile::new().map_err(Error::failed)?;
    copy.write_all(text.as_bytes()).map_err(Error::failed)?;
    paths.push(copy.path().to_owned());
    Ok(copy)
}

/// The field of a config that names the plugin for `role`.
pub fn field_of(role: Role) -> &'static str {
    match role {
        Role::Oracle => "oracle",
        Role::Generator => "generator",
    }
}

fn explain(refusal: Refusal, role: Role, Plugin { plugin: name, options }: &Plugin) -> Error {
    match refusal {
        Refusal::Mistake(mistake) if options.is_some() => {
            ConfigError::within(format!("{}.options", field_of(role)), mistake).into()
        }
        Refusal::Mistake(mistake) => at_name(role, format!("`{name}` needs `options`: {mistake}")),
        Refusal::Role if role == Role::Oracle => {
            at_name(role, format!("`{name}` is a generator, not an oracle"))
        }
        Refusal::Role => at_name(role, format!("`{name}` is an oracle, not a generator")),
        Refusal::Failed(cause) => {
            Error::Failed(format!("the plugin `{name}` did not start: {cause}"))
        }
    }
}

fn at_name(role: Role, cause: String) -> Error {
    ConfigError::new(format!("{}.plugin", field_of(role)), cause).into()
}
