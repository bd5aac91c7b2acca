//! The sheets that a model is given.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_config::{FileError, Solutions, Source};
use querent_settings::loose;
use querent_sheets::{Blanks, Page, Sheet};
use querent_vocabulary::{Assignment, Declaration, Layout, Vocabulary, WithLeave, calendar};
use serde::Deserialize;

use crate::error::Error;
use crate::file::{self, Values};

/// Values for some variables, and where they are from.
pub enum Cells {
    Sheet { sheet: Box<Sheet>, path: PathBuf },
    Named { place: String, values: Values },
}

/// What `solve --json` prints.
#[derive(Deserialize)]
struct Printed {
    solution: Values,
}

impl Cells {
    /// Each roster in a file or a folder, or the values themselves.
    pub fn all(given: &Solutions, vocabulary: &Vocabulary) -> Result<Vec<Self>, Error> {
        let path = match given {
            Solutions::File(path) => path,
            Solutions::Values(values) => {
                return Ok(vec![Self::Named {
                    place: "the values".into(),
                    values: values.clone(),
                }]);
            }
        };
        let mut all = Vec::new();
        for path in querent_sheets::files(std::slice::from_ref(path))? {
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
                all.push(Self::printed(&path)?);
            } else {
                all.extend(
                    Sheet::all(&path, vocabulary)?
                        .into_iter()
                        .map(|it| Self::Sheet { sheet: it.into(), path: path.clone() }),
                );
            }
        }
        Ok(all)
    }

    /// The only one; or the one that `name` is the tab or the number of.
    pub fn one(
        given: &Solutions,
        name: Option<&str>,
        vocabulary: &Vocabulary,
    ) -> Result<Self, Error> {
        let all = Self::all(given, vocabulary)?;
        let places = all.iter().map(Self::place).collect_vec();
        let is_meant = |cells: &Self| match name {
            Some(name) if places.len() > 1 || cells.place().contains(", sheet ") => {
                cells.is_called(name)
            }
            _ => true,
        };
        all.into_iter().filter(is_meant).exactly_one().map_err(|_| {
            Error::BadInput(format!(
                "say which of these is meant, by its name or its number (`--sheet`):\n  {}",
                places.join("\n  ")
            ))
        })
    }

    pub fn place(&self) -> String {
        match self {
            Self::Sheet { sheet, .. } => sheet.place(),
            Self::Named { place, .. } => place.clone(),
        }
    }

    /// The model's declarations, with its own days and people. A sheet with some of the model's own days, or with
    /// fewer than half of its people and no others, is taken for a part of the model's roster.
    pub fn declarations(&self, vocabulary: &Vocabulary) -> Vec<Declaration> {
        let mut declarations = match self {
            Self::Sheet { sheet, .. } => sheet.declarations(vocabulary),
            Self::Named { .. } => {
                return vocabulary.declarations();
            }
        };
        for (number, (new, array)) in declarations.iter_mut().zip(vocabulary.arrays()).enumerate() {
            let old = &array.declaration;
            let people = Layout::of(vocabulary, number).people;
            for axis in 0..old.shape.len() {
                let is_few = people != Some(axis) || 2 * new.shape[axis] < old.shape[axis];
                let is_among =
                    new.headings_of(axis).iter().all(|it| old.headings_of(axis).contains(it));
                if new.shape[axis] < old.shape[axis] && is_few && is_among {
                    new.set_axis(axis, old.shape[axis], old.headings_of(axis).to_vec());
                }
            }
        }
        declarations
    }

    /// What it says of how it was read.
    pub fn notes(&self) -> Vec<String> {
        let Self::Sheet { sheet, .. } = self else { return Vec::new() };
        let rows = sheet.passed_over();
        let note = || {
            format!("Taken for totals or notes: {}.", querent_wording::list(rows.clone(), "and"))
        };
        (!rows.is_empty()).then(note).into_iter().collect()
    }

    /// With time off for any leave.
    pub fn assignment(&self, vocabulary: &Vocabulary, blanks: Blanks) -> Result<Assignment, Error> {
        let with_leave = WithLeave::of(vocabulary);
        Ok(with_leave.as_time_off(&self.written(&with_leave, blanks)?))
    }

    pub fn written(&self, with_leave: &WithLeave, blanks: Blanks) -> Result<Assignment, Error> {
        let vocabulary = &*with_leave.vocabulary;
        match self {
            Self::Sheet { sheet, .. } => {
                self.check_dates(vocabulary)?;
                Ok(sheet.assignment(vocabulary, blanks)?)
            }
            Self::Named { place, values } => file::assignment(vocabulary, values)
                .map_err(|cause| Error::BadInput(format!("in {place}: {cause}"))),
        }
    }

    /// A `written` solution in its layout, if it has one.
    pub fn filled(&self, with_leave: &WithLeave, written: &Assignment) -> Page {
        match self {
            Self::Sheet { sheet, .. } => sheet.filled(&with_leave.vocabulary, written),
            Self::Named { .. } => Page::plain(&with_leave.vocabulary, written),
        }
    }

    /// What a column beside the roster has for data by person. The flag tells that it is ones and zeros, for a
    /// word or a rank in that column.
    pub fn column(&self, name: &str, people: &[String]) -> Option<(Vec<i64>, bool)> {
        let Self::Sheet { path, .. } = self else { return None };
        let numbers = querent_sheets::numbers(path, &name.replace('_', " "), people).ok();
        let groups = || Some((querent_sheets::group(path, name, people)?, true));
        numbers.map(|it| (it, false)).or_else(groups)
    }

    /// A sheet for other dates must not be laid on these just because its weekdays agree.
    fn check_dates(&self, vocabulary: &Vocabulary) -> Result<(), Error> {
        let dates = |declarations: Vec<Declaration>| {
            let headings = declarations.into_iter().flat_map(|it| it.headings).flatten();
            headings.filter(|heading| calendar::date(heading).is_some()).collect_vec()
        };
        let wanted = dates(vocabulary.declarations());
        match (
            dates(self.declarations(vocabulary)).iter().find(|it| !wanted.contains(it)),
            wanted.as_slice(),
        ) {
            (Some(stray), [first, .., last]) => Err(Error::BadInput(format!(
                "{} has {stray}, and this roster runs from {first} to {last}",
                self.place()
            ))),
            _ => Ok(()),
        }
    }

    /// By its tab's name or its number, or by both as in `March, number 2`.
    fn is_called(&self, name: &str) -> bool {
        let place = loose(&self.place());
        let parts = [format!(", sheet {name}"), format!(", number {name}")];
        parts.iter().any(|part| place.ends_with(&loose(part)))
    }

    fn printed(path: &Path) -> Result<Self, FileError> {
        let Printed { solution } =
            serde_json::from_str(Source::read(path)?.text()).map_err(|error| {
                FileError::unsuited(
                    path,
                    format!("expected what `querent solve --json` prints: {error}"),
                )
            })?;
        Ok(Self::Named { place: path.display().to_string(), values: solution })
    }
}
