//! The files that a run reads for its problem, which may be more than its config names.

use std::path::PathBuf;

use querent_config::{Config, Examples, Problem, Solutions, Source};
use querent_ontology::never_stop;

use crate::error::Error;
use crate::fitting::Inputs;
use crate::job::Job;
use crate::knowledge::Ontology;

/// What a config's paths lead to, with each folder replaced by what is read from it or around it.
#[derive(Debug, Default)]
pub struct Reading {
    /// Sheets, and lists of examples.
    pub files: Vec<PathBuf>,
    /// It has no documents if the problem is about constraints.
    pub ontology: Ontology,
}

impl Reading {
    /// It lists folders, and opens no ontology.
    pub fn of(source: &Source) -> Result<Self, Error> {
        let job = Job::new(Config::read(source)?, Some(source.clone()))?;
        let mut reading = Self::default();
        match &job.config.problem {
            Problem::Constraints(problem) => {
                for entry in &problem.solutions {
                    if let Solutions::File(path) = entry {
                        reading.files.extend(querent_sheets::files(&[job.beside(path)])?);
                    }
                }
            }
            Problem::Concept(problem) => {
                reading.ontology.documents = job.documents(&problem.ontology);
                reading.ontology.skips_missing_imports = problem.skip_missing_imports;
            }
            Problem::Fitting(task) => {
                let inputs = Inputs::of(task, &job)?;
                for examples in [inputs.positive, inputs.negative].into_iter().flatten() {
                    match examples {
                        Examples::File(path) => reading.files.push(path),
                        Examples::Column(column) => reading.files.push(column.table),
                        Examples::Names(_) => {}
                    }
                }
                reading.ontology = inputs.ontology;
            }
        }
        Ok(reading)
    }
}

impl Ontology {
    /// Its files, with their imports and catalogs. To find those it is read whole.
    pub fn files(&self) -> Result<Vec<PathBuf>, Error> {
        Ok(self.read(&never_stop())?.files)
    }
}
