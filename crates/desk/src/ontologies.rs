//! Starts a job from an ontology: what it holds, and a first example.

use std::sync::Arc;

use itertools::Itertools;
use querent_draft::{Draft, Request};
use querent_engine::config::{ConceptLanguage, Document, Problem};
use querent_engine::{Among, Catalogue, Census, Error, Match, Ontology};
use serde::Deserialize;

use crate::desk::{Desk, bad_input, locked};
use crate::work::Work;

/// A job that is about a class.
#[derive(Clone, Debug, Deserialize)]
pub struct NewClass {
    /// That of its files.
    pub name: String,
    /// The paths in the folder of the ontology, and of any tables.
    pub files: Vec<String>,
    /// Whether to go without the imports that are not among them.
    #[serde(default)]
    pub skip_missing_imports: bool,
    /// The IRI of one that belongs.
    pub example: String,
    /// What that is.
    pub among: Among,
    /// What the class is built from.
    pub language: ConceptLanguage,
    /// The IRIs of the classes and properties that it may not use.
    #[serde(default)]
    pub exclude: Vec<String>,
}

impl Desk {
    /// It reads the files anew, and writes nothing.
    pub fn understand_ontology(
        &self,
        files: &[String],
        skips_imports: bool,
        work: &Work,
    ) -> Result<Census, Error> {
        *locked(&self.catalogue) = None;
        let catalogue = self.catalogue(self.ontology(files, skips_imports)?, work)?;
        work.say("Working out what follows from the ontology…");
        catalogue.census(&work.stop())
    }

    /// Among the files that were last understood.
    pub fn search(
        &self,
        files: &[String],
        skips_imports: bool,
        text: &str,
        among: Among,
        work: &Work,
    ) -> Result<Vec<Match>, Error> {
        Ok(self.catalogue(self.ontology(files, skips_imports)?, work)?.search(text, among))
    }

    /// Writes its config.
    pub fn start_class(&self, new: &NewClass, work: &Work) -> Result<(), Error> {
        let job = self.files_of(&new.name)?;
        job.check_is_new()?;
        work.say("Reading the ontology…");
        let request = Request {
            files: self.paths(&new.files)?,
            config: Some(job.config()),
            example: Some(new.example.clone()),
            skips_missing_imports: new.skip_missing_imports,
            cancelled: work.cancelled.clone(),
            ..Request::default()
        };
        let mut draft = Draft::new(&request).map_err(bad_input)?;
        if let Problem::Concept(problem) = &mut draft.config.problem {
            problem.exclude.clone_from(&new.exclude);
            // With nothing to label, the draft has chosen the settings for invented instances.
            if problem.among.is_some() {
                problem.among = Some(new.among);
                problem.language = new.language;
            }
        }
        job.create(&draft.text().map_err(bad_input)?)
    }

    pub(crate) fn catalogue(
        &self,
        ontology: Ontology,
        work: &Work,
    ) -> Result<Arc<Catalogue>, Error> {
        if let Some(last) = locked(&self.catalogue).as_ref().filter(|it| *it.ontology() == ontology)
        {
            return Ok(last.clone());
        }
        work.say("Reading the ontology…");
        let catalogue = Arc::new(Catalogue::read(ontology, &work.stop())?);
        *locked(&self.catalogue) = Some(catalogue.clone());
        Ok(catalogue)
    }

    fn ontology(&self, files: &[String], skips_missing_imports: bool) -> Result<Ontology, Error> {
        let documents = self.paths(files)?.into_iter().map(Document::File).collect_vec();
        Ok(Ontology { documents, skips_missing_imports })
    }
}
