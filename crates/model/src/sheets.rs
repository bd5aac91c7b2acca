//! The sheets that a model is given, and their cells as constraints.

use std::path::Path;

use itertools::Itertools;
use querent_config::{FileError, Solutions, Source};
use querent_settings::loose;
use querent_sheets::{Blanks, Sheet};
use querent_vocabulary::{
    Assignment, Binary, Declaration, Enforced, Expr, Ground, Layout, Network, Value, VarId,
    Vocabulary,
};
use serde::Deserialize;

use crate::error::Error;
use crate::file::{self, Values};

/// Values for some variables, and where they are from.
pub enum Cells {
    Sheet(Box<Sheet>),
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
                    Sheet::all(&path, vocabulary)?.into_iter().map(|it| Self::Sheet(it.into())),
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
        let is_meant = |cells: &Self| {
            let ends_so = |name| {
                cells.place().split(", ").any(|part| {
                    ["sheet", "number"]
                        .iter()
                        .any(|it| loose(part) == loose(&format!("{it} {name}")))
                })
            };
            places.len() == 1 || name.is_some_and(ends_so)
        };
        all.into_iter().filter(is_meant).exactly_one().map_err(|_| {
            Error::BadInput(format!(
                "say which `sheet` is meant, by its name or its number:\n  {}",
                places.join("\n  ")
            ))
        })
    }

    pub fn place(&self) -> String {
        match self {
            Self::Sheet(sheet) => sheet.place(),
            Self::Named { place, .. } => place.clone(),
        }
    }

    /// The model's declarations, with its own days and people. A sheet with some of the model's own days, or with
    /// fewer than half of its people and no others, is taken for a part of the model's roster.
    pub fn declarations(&self, vocabulary: &Vocabulary) -> Vec<Declaration> {
        let mut declarations = match self {
            Self::Sheet(sheet) => sheet.declarations(vocabulary),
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
                    new.shape[axis] = old.shape[axis];
                    new.headings[axis] = old.headings_of(axis).to_vec();
                }
            }
        }
        declarations
    }

    /// What it says of how it was read.
    pub fn notes(&self) -> Vec<String> {
        let Self::Sheet(sheet) = self else { return Vec::new() };
        let rows = sheet.passed_over();
        let note = || {
            format!("Taken for totals or notes: {}.", querent_wording::list(rows.clone(), "and"))
        };
        (!rows.is_empty()).then(note).into_iter().collect()
    }

    pub fn assignment(&self, vocabulary: &Vocabulary, blanks: Blanks) -> Result<Assignment, Error> {
        match self {
            Self::Sheet(sheet) => Ok(sheet.assignment(vocabulary, blanks)?),
            Self::Named { place, values } => file::assignment(vocabulary, values)
                .map_err(|cause| Error::BadInput(format!("in {place}: {cause}"))),
        }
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

/// `variable` compared with a value of its domain.
pub fn compared(vocabulary: &Vocabulary, variable: VarId, operator: Binary, value: Value) -> Expr {
    Expr::binary(operator, Expr::Slot(variable.0), literal(vocabulary, variable, value))
}

/// A value of `variable`, as an expression.
pub fn literal(vocabulary: &Vocabulary, variable: VarId, value: Value) -> Expr {
    if vocabulary.domain(variable).is_labelled() { Expr::Label(value) } else { Expr::Number(value) }
}

/// Conditions that compare variables with values, or count such comparisons.
pub fn enforced(
    vocabulary: &Vocabulary,
    conditions: impl IntoIterator<Item = Expr>,
) -> Vec<Enforced> {
    let mut network = Network::new(vocabulary);
    for condition in conditions {
        network
            .add_ground(vocabulary, Ground::Condition(condition))
            .expect("it is within every limit");
    }
    network.enforced().collect()
}

/// For each variable of `assignment`, that it has its value.
pub fn pinned(vocabulary: &Vocabulary, assignment: &Assignment) -> Vec<Enforced> {
    let pin =
        |&(variable, value): &(VarId, Value)| compared(vocabulary, variable, Binary::Equal, value);
    enforced(vocabulary, assignment.pairs().iter().map(pin))
}
