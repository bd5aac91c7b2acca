//! A user's file, and errors that point into it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use querent_settings::Mistake;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The text of a file, and where it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// The parts of the text that are not from the file, and how each was given.
    overrides: Vec<(Range<usize>, String)>,
}

impl Source {
    /// A text that stands for the file at `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), overrides: Vec::new() }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(path)
            .map_err(|error| Error::BadInput(format!("cannot read {}: {error}", path.display())))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(path, text.replace("\r\n", "\n").replace('\r', "\n"));
        match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
            Some(offset) => {
                Err(source.error(Mistake::new(offset, "this is not UTF-8; save the file as UTF-8")))
            }
            None => Ok(source),
        }
    }

    /// Sets the config's field at a dotted `path`, such as `oracle.options.teacher`, to some RON.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let given = format!("{path}={value}");
        querent_settings::parse::<IgnoredAny>(value)
            .map_err(|mistake| Error::BadInput(format!("in the override `{given}`: {mistake}")))?;
        let (part, new) = querent_settings::set(&self.text, path, value)
            .map_err(|mistake| self.error(mistake))?;
        let shift = |offset: usize| {
            if offset >= part.end {
                offset - part.len() + new.len()
            } else {
                offset.min(part.start)
            }
        };
        self.overrides
            .iter_mut()
            .for_each(|(other, _)| *other = shift(other.start)..shift(other.end));
        self.overrides.push((part.start..part.start + new.len(), given));
        self.text.replace_range(part, &new);
        Ok(())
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

    /// Names the file, the line and the column, and shows the line.
    pub fn error(&self, mistake: Mistake) -> Error {
        const AROUND: usize = 60;
        if let Some((_, given)) = self
            .overrides
            .iter()
            .rfind(|(part, _)| (part.start..=part.end).contains(&mistake.offset))
        {
            return Error::BadInput(format!("in the override `{given}`: {mistake}"));
        }
        let (line, column) = mistake.line_and_column(&self.text);
        let skipped = (column - 1).saturating_sub(AROUND);
        let excerpt = self
            .text
            .lines()
            .nth(line - 1)
            .unwrap_or_default()
            .chars()
            .skip(skipped)
            .take(2 * AROUND);
        let excerpt: String = excerpt.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let (path, indent) = (self.path.display(), " ".repeat(column - 1 - skipped));
        Error::BadInput(format!("{path}:{line}:{column}: {mistake}\n  | {excerpt}\n  | {indent}^"))
    }
}
