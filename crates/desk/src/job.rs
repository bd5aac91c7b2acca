//! The files of one job, and how far it is.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use itertools::Itertools;
use querent_engine::config::{Constraints, Problem, Solutions};
use querent_engine::model::Latest;
use querent_engine::{Config, Error, Experiment, FileError, Model, Plugins, Source};
use serde::Serialize;

use crate::desk::{Desk, bad_input};
use crate::folder::{check_name, create_new};

const CONFIG_ENDING: &str = ".ron";
const MODEL_ENDING: &str = ".model.ron";
pub const CLASS_ENDING: &str = ".class.ofn";
pub const ROSTERS_ENDING: &str = ".rosters";
/// Ends the folder of a roster that is no longer listed.
pub const DISCARDED_ENDING: &str = ".old";

/// A job, as it is listed.
#[derive(Clone, Debug, Serialize)]
pub struct JobEntry {
    /// That of its files.
    pub name: String,
    /// What is taught.
    pub kind: Kind,
    /// How far that is.
    pub stage: Stage,
    /// Otherwise it is just a saved model.
    pub has_config: bool,
    /// Whether it has rules to use, finished or not.
    pub has_model: bool,
    /// The ids of its rosters, in order.
    pub rosters: Vec<String>,
    /// When it was last worked on, in seconds since 1970.
    pub changed: u64,
}

/// What a job is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Kind {
    Rules,
    Class,
}

/// How far the teaching is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Stage {
    New,
    UnderWay,
    Taught,
}

/// Its files need not be there.
pub struct Job {
    pub name: String,
    folder: PathBuf,
}

impl Desk {
    /// Fails unless it has a config that a person answers, or a saved model.
    pub fn job(&self, name: &str) -> Result<JobEntry, Error> {
        self.files_of(name)?.entry()
    }

    pub(crate) fn files_of(&self, name: &str) -> Result<Job, Error> {
        check_name(name)?;
        Ok(Job { name: name.to_owned(), folder: self.folder.clone() })
    }

    pub(crate) fn jobs(&self) -> Result<Vec<JobEntry>, Error> {
        let entries =
            self.folder.read_dir().map_err(|it| FileError::unreadable(&self.folder, it))?;
        let names = entries.flatten().filter_map(|entry| {
            let file = entry.file_name().into_string().ok()?;
            Some(file.strip_suffix(MODEL_ENDING).or(file.strip_suffix(CONFIG_ENDING))?.to_owned())
        });
        let jobs = names.sorted().dedup().filter_map(|name| self.job(&name).ok());
        Ok(jobs.sorted_by_key(|job| Reverse(job.changed)).collect())
    }
}

impl Job {
    pub fn config(&self) -> PathBuf {
        self.file(CONFIG_ENDING)
    }

    pub fn model(&self) -> PathBuf {
        self.file(MODEL_ENDING)
    }

    pub fn class(&self) -> PathBuf {
        self.file(CLASS_ENDING)
    }

    pub fn roster(&self, id: &str) -> Result<PathBuf, Error> {
        check_name(id)?;
        Ok(self.file(ROSTERS_ENDING).join(id))
    }

    pub fn rosters(&self) -> Vec<String> {
        let entries = self.file(ROSTERS_ENDING).read_dir().into_iter().flatten().flatten();
        let folders = entries.filter(|it| it.path().join(crate::worksheet::MODEL).is_file());
        folders
            .filter_map(|it| it.file_name().into_string().ok())
            .filter(|id| !id.ends_with(DISCARDED_ENDING))
            .sorted_by_key(|id| (id.parse::<u64>().ok(), id.clone()))
            .collect()
    }

    pub fn experiment(&self) -> Result<Experiment, Error> {
        experiment(Source::read(&self.config())?)
    }

    /// The past roster that ends last, among those that its `model` was taught from. It is only a help, so sheets that
    /// can no longer be read are passed over.
    pub fn latest_sheet(&self, model: &Model) -> Option<Latest> {
        let config = Source::read(&self.config()).ok()?;
        let Problem::Constraints(problem) = Config::read(&config).ok()?.problem else {
            return None;
        };
        model.latest(&past_sheets(&problem, &config)).ok()?
    }

    /// Whether its saved model was written after the last change to its config or its answers.
    pub fn has_current_model(&self) -> bool {
        modified(&self.model()) >= modified(&self.config()).max(modified(&self.journal()))
    }

    /// Whether its saved model is that of a run that came to an end.
    pub fn has_finished_model(&self) -> bool {
        Model::open(&self.model()).is_ok_and(|model| model.is_finished)
    }

    /// Fails if it cannot be the name of a new job.
    pub fn check_is_new(&self) -> Result<(), Error> {
        if self.name.contains('.') {
            return Err(bad_input("the name of a job has no dot"));
        }
        let files =
            [self.config(), self.journal(), self.model(), self.class(), self.file(ROSTERS_ENDING)];
        if files.iter().any(|file| file.exists()) {
            return Err(bad_input(format!(
                "there is a job called {} already; choose another name",
                self.name
            )));
        }
        Ok(())
    }

    /// Writes its config, unless that is wrong.
    pub fn create(&self, config: &str) -> Result<(), Error> {
        experiment(Source::new(self.config(), config))?;
        create_new(&self.config(), config.as_bytes())
    }

    fn journal(&self) -> PathBuf {
        self.file(".journal")
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", self.name))
    }

    fn entry(&self) -> Result<JobEntry, Error> {
        let config =
            Source::read(&self.config()).map_err(Error::from).and_then(|it| config_for_person(&it));
        let kind = match &config {
            Ok(Config { problem: Problem::Concept(_), .. }) => Kind::Class,
            Err(error) if !self.model().is_file() => return Err(error.clone()),
            _ => Kind::Rules,
        };
        let is_taught =
            if kind == Kind::Class { self.class().is_file() } else { self.has_finished_model() };
        let stage = if is_taught || config.is_err() {
            Stage::Taught
        } else if self.journal().exists() {
            Stage::UnderWay
        } else {
            Stage::New
        };
        let rosters = self.rosters();
        let mut files = vec![self.config(), self.journal(), self.model()];
        files.extend(rosters.iter().flat_map(|id| self.roster(id)));
        let latest = files.iter().filter_map(|file| modified(file)).max();
        let changed =
            latest.and_then(|it| it.duration_since(UNIX_EPOCH).ok()).unwrap_or_default().as_secs();
        Ok(JobEntry {
            name: self.name.clone(),
            kind,
            stage,
            has_config: config.is_ok(),
            has_model: self.model().is_file(),
            rosters,
            changed,
        })
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Those of the `problem` in a `config`, with paths that hold from anywhere.
pub fn past_sheets(problem: &Constraints, config: &Source) -> Vec<Solutions> {
    let beside_config = |sheet: &Solutions| match sheet {
        Solutions::File(path) => Solutions::File(config.beside(path)),
        values => values.clone(),
    };
    problem.solutions.iter().map(beside_config).collect()
}

/// Fails unless it is [for a person](config_for_person).
pub fn experiment(source: Source) -> Result<Experiment, Error> {
    config_for_person(&source)?;
    Experiment::new(source)
}

/// The same, and it fails unless its sheets can be read and keep its rules.
pub fn check(source: Source) -> Result<(), Error> {
    experiment(source)?.check(&Plugins::bundled()).map(drop)
}

/// Refuses a config that names a plugin, so that opening a job starts no program and loads no library.
fn config_for_person(source: &Source) -> Result<Config, Error> {
    let config = Config::read(source)?;
    if !config.respondent()?.is_person() || config.generator.is_some() {
        let cause = "the workbench opens only configs that ask a person, and name no generator";
        return Err(FileError::unsuited(source.path(), cause).into());
    }
    Ok(config)
}
