//! Where a task's files are, and the individuals that its lists name.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_ontology::{Finder, IndividualId};
use querent_settings::{Mistake, unknown_name};

use crate::{Error, Files, FitTask, Source};

/// An individual, and where its list names it.
pub type Listed = (IndividualId, usize);

/// The knowledge base, and the lists of positive and negative examples.
pub fn locate(task: &FitTask) -> Result<(Files, [PathBuf; 2]), Error> {
    let (files, lists) = match &task.ontology.0[..] {
        [] => return Err(Error::BadInput("the field `ontology` is missing".into())),
        [folder] if folder.is_dir() => in_folder(folder, task)?,
        _ => (task.ontology.clone(), None),
    };
    if task
        .task
        .as_ref()
        .is_some_and(|name| !lists.as_ref().is_some_and(|folder| folder.ends_with(name)))
    {
        return Err(files.error(
            "`task` chooses among the problems of an SML-Bench folder; give the folder above `owl`",
        ));
    }
    let list = |given: &Option<PathBuf>, name: &str, flag: &str| {
        let path = given.clone().or(lists.as_ref().map(|folder| folder.join(name)));
        path.ok_or_else(|| {
            Error::BadInput(format!("give the list of {flag} examples with `--{flag}`"))
        })
    };
    Ok((
        files,
        [
            list(&task.positive, "pos.txt", "positive")?,
            list(&task.negative, "neg.txt", "negative")?,
        ],
    ))
}

/// One individual a line. Empty lines and those that start with `#` are skipped. A line that is not
/// one name may be several, as a spreadsheet saves a row.
pub fn read(source: &Source, finder: &Finder<IndividualId>) -> Result<Vec<Listed>, Error> {
    let is_skipped =
        |line: &str| line.is_empty() || line.starts_with('#') && finder.matches(line).is_empty();
    let (text, mut examples) = (&source.text, Vec::new());
    for line in text.lines().map(str::trim).filter(|line| !is_skipped(line)) {
        let cells = match finder.matches(line).is_empty() {
            true => line
                .split([',', ';', '\t'])
                .map(str::trim)
                .filter(|cell| !cell.is_empty())
                .collect(),
            false => vec![line],
        };
        for cell in cells {
            let offset = cell.as_ptr().addr() - text.as_ptr().addr();
            let individual =
                finder.find(cell).map_err(|cause| source.error(Mistake::new(offset, cause)))?;
            examples.push((individual, offset));
        }
    }
    if examples.is_empty() {
        return Err(Error::BadInput(format!("{}: it lists no examples", source.path.display())));
    }
    Ok(examples.into_iter().unique_by(|&(individual, _)| individual).collect())
}

/// SML-Bench keeps a task in `owl/data` and `owl/lp/NAME`. Any other folder holds all its files itself.
fn in_folder(folder: &Path, task: &FitTask) -> Result<(Files, Option<PathBuf>), Error> {
    let owl = [folder.join("owl"), folder.to_owned(), folder.join("../..")];
    let Some(owl) = owl.into_iter().find(|it| it.join("data").is_dir() && it.join("lp").is_dir())
    else {
        return Ok((ontologies(folder)?, Some(folder.to_owned())));
    };
    let files = ontologies(&owl.join("data"))?;
    if folder.join("pos.txt").is_file() || task.positive.is_some() && task.negative.is_some() {
        return Ok((files, Some(folder.to_owned())));
    }
    let problems = entries(&owl.join("lp"))?.into_iter().filter(|path| path.is_dir()).collect_vec();
    let names = problems.iter().filter_map(|path| path.file_name()?.to_str()).collect_vec();
    let cause = match (&task.task, &names[..]) {
        (None, [name]) => return Ok((files, Some(owl.join("lp").join(name)))),
        (Some(name), _) if names.contains(&&**name) => {
            return Ok((files, Some(owl.join("lp").join(name))));
        }
        (Some(name), _) => unknown_name("task", name, names),
        (None, _) => format!("choose a task with `--task`: {}", names.join(", ")),
    };
    Err(Error::BadInput(format!("{}: {cause}", folder.display())))
}

fn ontologies(folder: &Path) -> Result<Files, Error> {
    const ENDINGS: [&str; 8] = [".owl", ".rdf", ".ttl", ".nt", ".owx", ".ofn", ".omn", ".obo"];
    let mut paths = entries(folder)?;
    paths.retain(|path| {
        let name = path.to_string_lossy().to_lowercase();
        ENDINGS.iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
    });
    match paths.is_empty() {
        true => Err(Error::BadInput(format!(
            "{}: no file here ends in {}",
            folder.display(),
            ENDINGS.join(", ")
        ))),
        false => Ok(Files(paths)),
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = folder
        .read_dir()
        .map_err(|error| Error::BadInput(format!("cannot read {}: {error}", folder.display())))?;
    Ok(entries.flatten().map(|entry| entry.path()).sorted().collect())
}
