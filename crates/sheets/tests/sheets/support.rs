//! Solutions and mistakes as short texts.

use std::path::{Path, PathBuf};

use querent_settings::{FileError, Place};
use querent_sheets::{Arrangement, Suggestion};
use querent_vocabulary::{Assignment, Declaration, DomainSpec, Network, Vocabulary};

/// Variables, and what is known of them.
pub struct Problem {
    pub vocabulary: Vocabulary,
    pub known: Network,
}

impl Problem {
    pub fn new(declarations: impl IntoIterator<Item = Declaration>, known: &[&str]) -> Self {
        let mut vocabulary = Vocabulary::default();
        for declaration in declarations {
            vocabulary.declare(declaration).unwrap();
        }
        let mut network = Network::new(&vocabulary);
        for statement in known {
            network.add(&vocabulary, statement).unwrap();
        }
        Self { vocabulary, known: network }
    }

    /// The known solutions in `text`, each as [`Self::show`] has it.
    pub fn read(&self, text: &str) -> Vec<String> {
        self.past(&Folder::new().write("a.csv", text))
    }

    pub fn past(&self, path: &Path) -> Vec<String> {
        let solutions = querent_sheets::past(path, &self.vocabulary, &self.known).unwrap();
        solutions.iter().map(|past| self.show(&past.values)).collect()
    }

    /// The line of the mistake in `text`, and its cause.
    pub fn mistake(&self, text: &str) -> String {
        let folder = Folder::new();
        let found =
            querent_sheets::past(&folder.write("a.csv", text), &self.vocabulary, &self.known);
        line_and_cause(found.unwrap_err())
    }

    /// The assignment that [`Self::show`] gives as `text`.
    pub fn assignment(&self, text: &str) -> Assignment {
        let value = |text: &str| self.vocabulary.value_of_label(text).or(text.parse().ok());
        let pairs = self.vocabulary.variables().zip(text.split_whitespace());
        pairs.filter_map(|(variable, text)| Some((variable, value(text)?))).collect()
    }

    /// The values in the order of the variables, with `?` for one that is left out.
    pub fn show(&self, solution: &Assignment) -> String {
        let value = |variable| match solution.get(variable) {
            Some(value) => self.vocabulary.show(variable, value),
            None => "?".into(),
        };
        self.vocabulary.variables().map(value).collect::<Vec<_>>().join(" ")
    }
}

pub fn words(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

pub fn labels(text: &str) -> DomainSpec {
    DomainSpec::Labels(words(text))
}

/// A folder that is removed with its files.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

/// What CSV files with these `texts` suggest, or the cause of the refusal.
pub fn suggestion(texts: &[&str], arrangement: Option<Arrangement>) -> Result<Suggestion, String> {
    let folder = Folder::new();
    let write = |(number, text): (usize, &&str)| folder.write(&format!("{number}.csv"), text);
    let paths: Vec<_> = texts.iter().enumerate().map(write).collect();
    querent_sheets::suggest(&paths, arrangement, None).map_err(line_and_cause)
}

pub fn line_and_cause(error: FileError) -> String {
    match error {
        FileError::Mistake { place: Place::Line { line, .. }, cause } => format!("{line}: {cause}"),
        FileError::Unsuited { cause, .. } => cause,
        other => other.to_string(),
    }
}

/// Days by people, with the codes `E`, `L` and one for time off.
pub fn ward(days: Vec<String>, people: &str, off: &str) -> Declaration {
    let people = words(people);
    Declaration {
        name: "cell".into(),
        shape: vec![days.len(), people.len()],
        axes: words("day name"),
        headings: vec![days, people],
        domain: labels(&format!("E L {off}")),
        leave: Vec::new(),
    }
}

pub fn dates(first: &str, count: usize) -> Vec<String> {
    querent_vocabulary::calendar::headings(first.parse().unwrap(), count)
}
