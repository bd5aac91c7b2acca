//! A user's file, and errors that point into it.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::edit;
use crate::mistake::Mistake;
use crate::notation::{parse, write};

/// An excerpt has up to this many characters on each side of the mistake, to fit a wide terminal.
const EXCERPT_SIDE: usize = 60;

/// The text of a file, and where it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    path: PathBuf,
    text: String,
    overrides: Vec<Override>,
}

/// A part of the text that is not from the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Override {
    part: Range<usize>,
    /// Such as `seed=2`.
    given: String,
}

/// Where a mistake was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// In a file.
    Line {
        /// The file.
        path: PathBuf,
        /// From 1.
        line: usize,
        /// From 1, in characters.
        column: usize,
        /// The line, and below it a mark at the column.
        excerpt: String,
    },
    /// In what was given to [`Source::set`], such as `seed=2`.
    Override(String),
}

/// A file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum FileError {
    /// It is missing, or the system refuses it.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    /// It is wrong as a whole.
    #[error("{}: {cause}", path.display())]
    Unsuited { path: PathBuf, cause: String },
    /// It is wrong at one place.
    #[error("{}", place.explain(cause))]
    Mistake { place: Place, cause: String },
}

impl Source {
    /// A text that stands for the file at `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), overrides: Vec::new() }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = std::fs::read(path).map_err(|error| FileError::unreadable(path, error))?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(path, text.replace("\r\n", "\n").replace('\r', "\n"));
        if is_malformed && let Some(offset) = source.text.find(char::REPLACEMENT_CHARACTER) {
            let cause = "this is not UTF-8; save the file as UTF-8";
            return Err(source.error(Mistake::new(offset, cause)));
        }
        Ok(source)
    }

    /// Sets the field at a dotted `path`, such as `oracle.options.teacher`, to some RON.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), FileError> {
        let given = format!("{path}={value}");
        if let Err(mistake) = parse::<IgnoredAny>(value) {
            return Err(FileError::Mistake {
                place: Place::Override(given),
                cause: mistake.message,
            });
        }
        let (old, new) = edit::set(&self.text, path, value).map_err(|it| self.error(it))?;

        let shifted = |offset: usize| {
            if offset >= old.end { offset - old.len() + new.len() } else { offset.min(old.start) }
        };
        for Override { part, .. } in &mut self.overrides {
            *part = shifted(part.start)..shifted(part.end);
        }
        self.overrides.push(Override { part: old.start..old.start + new.len(), given });
        self.text.replace_range(old, &new);
        Ok(())
    }

    /// Sets the field at a dotted `path` to a value.
    pub fn set_value(&mut self, path: &str, value: &impl Serialize) -> Result<(), FileError> {
        let ron = write(value, 0).map_err(|error| FileError::Mistake {
            place: Place::Override(path.to_owned()),
            cause: error.to_string(),
        })?;
        self.set(path, &ron)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, with what has been set.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The folder to which the paths in this file are relative.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Where a path in this file leads.
    pub fn beside(&self, path: &Path) -> PathBuf {
        self.path.with_file_name("").join(path)
    }

    /// A mistake in the text, with its place.
    pub fn error(&self, mistake: Mistake) -> FileError {
        FileError::Mistake { place: self.place(mistake.offset), cause: mistake.message }
    }

    /// Where the byte at `offset` of the text was written.
    pub fn place(&self, offset: usize) -> Place {
        let holds_it = |it: &&Override| (it.part.start..=it.part.end).contains(&offset);
        if let Some(latest) = self.overrides.iter().rfind(holds_it) {
            return Place::Override(latest.given.clone());
        }
        let (line, column) = Mistake::new(offset, "").line_and_column(&self.text);
        let excerpt = excerpt(self.text.lines().nth(line - 1).unwrap_or_default(), column);
        Place::Line { path: self.path.clone(), line, column, excerpt }
    }
}

impl Place {
    /// The whole message for a mistake here.
    pub fn explain(&self, cause: impl fmt::Display) -> String {
        match self {
            Self::Line { path, line, column, excerpt } => {
                format!("{}:{line}:{column}: {cause}\n{excerpt}", path.display())
            }
            Self::Override(given) => format!("in the override `{given}`: {cause}"),
        }
    }
}

impl FileError {
    /// For a file or a folder that the system did not give.
    pub fn unreadable(path: &Path, error: std::io::Error) -> Self {
        Self::Unreadable { path: path.to_owned(), cause: error.to_string() }
    }

    /// For one that is wrong as a whole.
    pub fn unsuited(path: &Path, cause: impl Into<String>) -> Self {
        Self::Unsuited { path: path.to_owned(), cause: cause.into() }
    }
}

fn excerpt(line: &str, column: usize) -> String {
    let skipped = (column - 1).saturating_sub(EXCERPT_SIDE);
    let shown: String = line.chars().skip(skipped).take(2 * EXCERPT_SIDE).collect();
    let indent = " ".repeat(column - 1 - skipped);
    format!("  | {}\n  | {indent}^", shown.replace(char::is_control, " "))
}
