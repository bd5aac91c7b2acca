//! A config that has been checked as far as that goes without reading its sheets or its ontology.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use querent_config::{Concept, Config, ConfigError, Document, Problem, Respondent, Source};
use querent_model::Model;
use querent_vocabulary::Vocabulary;

use crate::declare::{Declared, declare};
use crate::error::Error;
use crate::knowledge::Ontology;

#[derive(Debug)]
pub struct Job {
    pub config: Config,
    pub respondent: Respondent,
    pub time_limit: Option<Duration>,
    /// It is empty unless the problem is about constraints.
    pub vocabulary: Arc<Vocabulary>,
    /// The saved model that it starts from.
    pub earlier: Option<Model>,
    /// What the config was read from, if it was.
    source: Option<Source>,
}

impl Job {
    pub fn new(config: Config, source: Option<Source>) -> Result<Self, Error> {
        let place = |error: ConfigError| placed(error.into(), source.as_ref());
        let time_limit = config.time_limit().map_err(place)?;
        let respondent = config.respondent().map_err(place)?;
        check_settings(&config).map_err(place)?;
        let Declared { vocabulary, earlier } = match &config.problem {
            Problem::Constraints(problem) => declare(problem, |path| beside(path, source.as_ref()))
                .map_err(|error| placed(error, source.as_ref()))?,
            _ => Declared { vocabulary: Vocabulary::default(), earlier: None },
        };
        Ok(Self { config, respondent, time_limit, vocabulary: vocabulary.into(), earlier, source })
    }

    /// An error about a field gains the line that the field is on.
    pub fn placed(&self, error: Error) -> Error {
        placed(error, self.source.as_ref())
    }

    /// The folder to which the config's paths are relative.
    pub fn folder(&self) -> &Path {
        self.source.as_ref().map_or(Path::new("."), Source::folder)
    }

    /// Where a path in the config leads.
    pub fn beside(&self, path: &Path) -> PathBuf {
        beside(path, self.source.as_ref())
    }

    /// With their paths resolved.
    pub fn documents(&self, documents: &[Document]) -> Vec<Document> {
        let resolved = |document: &Document| match document.path() {
            Some(path) => document.at(self.beside(path)),
            None => document.clone(),
        };
        documents.iter().map(resolved).collect()
    }

    pub fn ontology_of(&self, spec: &Concept) -> Ontology {
        Ontology {
            documents: self.documents(&spec.ontology),
            skips_missing_imports: spec.skip_missing_imports,
        }
    }

    /// A person's answers are kept beside the config's file.
    pub fn default_journal(&self) -> Option<PathBuf> {
        let source = self.source.as_ref().filter(|_| self.respondent.is_person())?;
        Some(source.path().with_extension("journal"))
    }
}

/// Whether the learner's name and its options are right.
pub fn check_settings(config: &Config) -> Result<(), ConfigError> {
    match &config.problem {
        Problem::Constraints(_) => config.acquisition_settings().map(drop),
        Problem::Concept(problem) => config.concept_settings(problem).map(drop),
        Problem::Fitting(problem) => problem.settings(config.seed(), false).map(drop),
    }
}

fn beside(path: &Path, source: Option<&Source>) -> PathBuf {
    source.map_or(path.to_owned(), |source| source.beside(path))
}

fn placed(error: Error, source: Option<&Source>) -> Error {
    match (error, source) {
        (Error::Config(error), Some(source)) => error.placed_in(source).into(),
        (other, _) => other,
    }
}
