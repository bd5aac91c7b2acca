//! Where a task's knowledge base and examples are.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_config::{ConfigError, Document, Examples, FileError, Fitting};
use querent_ontology::{ENDINGS, is_document};
use querent_settings::unknown_name;

use super::columns;
use crate::error::Error;
use crate::job::Job;
use crate::knowledge::Ontology;

/// With their paths resolved.
pub struct Inputs {
    pub ontology: Ontology,
    pub positive: Option<Examples>,
    pub negative: Option<Examples>,
}

/// What a folder holds.
struct Layout {
    documents: Vec<Document>,
    /// The folder with `pos.txt` and `neg.txt`.
    lists: Option<PathBuf>,
}

impl Inputs {
    pub fn of(task: &Fitting, job: &Job) -> Result<Self, Error> {
        let task = &columns::settled(task, job);
        let documents = task.ontology.clone();
        let Layout { documents, lists } = match &documents[..] {
            [] => return Err(ConfigError::new("problem", "the field `ontology` is missing").into()),
            [Document::File(folder)] if folder.is_dir() => in_folder(folder, task)?,
            _ => Layout { documents, lists: None },
        };
        let ontology = Ontology { documents, skips_missing_imports: task.skip_missing_imports };
        if let Some(name) = &task.task
            && !lists.as_ref().is_some_and(|folder| folder.ends_with(name))
        {
            return Err(ontology.error(
                "`task` chooses among the problems of an SML-Bench folder; give the folder above `owl`",
            ));
        }

        let lists = lists.filter(|_| task.class.is_none());
        let given = |examples: &Option<Examples>| match examples {
            Some(Examples::File(path)) => Some(Examples::File(job.beside(path))),
            other => other.clone(),
        };
        let positives_file = lists.as_ref().map(|folder| folder.join("pos.txt"));
        let negatives_file = lists.map(|folder| folder.join("neg.txt")).filter(|it| it.exists());
        Ok(Self {
            ontology,
            positive: given(&task.positive).or(positives_file.map(Examples::File)),
            negative: given(&task.negative).or(negatives_file.map(Examples::File)),
        })
    }
}

/// SML-Bench keeps a task in `owl/data` and `owl/lp/NAME`. Any other folder holds all its files itself.
fn in_folder(folder: &Path, task: &Fitting) -> Result<Layout, FileError> {
    let places = [folder.join("owl"), folder.to_owned(), folder.join("../..")];
    let is_owl = |place: &PathBuf| place.join("data").is_dir() && place.join("lp").is_dir();
    let Some(owl) = places.into_iter().find(is_owl) else {
        return Ok(Layout { documents: ontologies(folder)?, lists: Some(folder.to_owned()) });
    };

    let documents = ontologies(&owl.join("data"))?;
    let has_lists = folder.join("pos.txt").is_file()
        || task.positive.is_some() && task.negative.is_some()
        || task.class.is_some();
    if has_lists {
        return Ok(Layout { documents, lists: Some(folder.to_owned()) });
    }
    let problems = entries(&owl.join("lp"))?.into_iter().filter(|path| path.is_dir()).collect_vec();
    let names = problems.iter().filter_map(|path| path.file_name()?.to_str()).collect_vec();
    let name =
        choose(task.task.as_deref(), &names).map_err(|it| FileError::unsuited(folder, it))?;
    Ok(Layout { documents, lists: Some(owl.join("lp").join(name)) })
}

fn choose<'a>(wanted: Option<&'a str>, names: &[&'a str]) -> Result<&'a str, String> {
    match (wanted, names) {
        (Some(name), _) if names.contains(&name) => Ok(name),
        (Some(name), _) => Err(unknown_name("task", name, names)),
        (None, [only]) => Ok(only),
        (None, _) => Err(format!("choose a task with `--task`: {}", names.join(", "))),
    }
}

fn ontologies(folder: &Path) -> Result<Vec<Document>, FileError> {
    let mut paths = entries(folder)?;
    paths.retain(|path| is_document(path));
    if paths.is_empty() {
        let cause = format!("no file here ends in {}", ENDINGS.join(", "));
        return Err(FileError::unsuited(folder, cause));
    }
    Ok(paths.into_iter().map(Document::File).collect())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder.read_dir().map_err(|error| FileError::unreadable(folder, error))?;
    Ok(entries.flatten().map(|entry| entry.path()).sorted().collect())
}
