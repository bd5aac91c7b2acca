//! What sheets break.

use querent_config::{FileError, Solutions};
use querent_sheets::Blanks;
use querent_vocabulary::{Assignment, WithLeave};
use serde::Serialize;

use crate::adapt::Adapted;
use crate::change::Change;
use crate::error::Error;
use crate::model::Model;
use crate::seam::Seam;
use crate::sheets::Cells;

/// An assignment from a file, and what it breaks.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    /// Its file, and which one in there it is.
    pub place: String,
    /// Where and how it breaks a rule, in plain words.
    pub breaks: Vec<String>,
    /// The variables that it gives no value. Only what is broken whatever goes there was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    /// The rules that the model does not settle for this sheet's days or people.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
    /// What was taken to differ from the model.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// How sheets are checked.
#[derive(Clone, Debug, Default)]
pub struct Checking {
    /// How their people differ from the model's, beyond what they show.
    pub change: Change,
    /// Whether to check the rules that the model can only guess for their days and people.
    pub guess: bool,
    /// The roster before. Runs, successions and weeks then reach back into it.
    pub after: Option<Solutions>,
}

impl Model {
    /// Checks each roster in some files or folders, on its own days and with its own people.
    pub fn check(
        &self,
        given: &[Solutions],
        checking: &Checking,
    ) -> Result<Vec<Inspection>, Error> {
        let mut inspections = Vec::new();
        // The rows of a file all have one shape.
        let mut last: Option<(_, Adapted)> = None;
        for entry in given {
            let before = inspections.len();
            for cells in Cells::all(entry, &self.vocabulary)? {
                let shape = self.vocabulary_for_cells(Some(&cells), &checking.change)?;
                let shape = (shape.declarations(), shape.data().to_vec(), cells.notes());
                let adapted = match last.take() {
                    Some((known, adapted)) if known == shape => adapted,
                    _ => self.adapted_for_check(&cells, checking)?,
                };
                let with_leave = adapted.model.with_leave();
                if !cells.written(&with_leave, Blanks::Open)?.is_empty() {
                    let written = cells.written(&with_leave, Blanks::TimeOff)?;
                    let mut inspection = adapted.inspection(cells.place(), &with_leave, &written);
                    if let Some(before) = &checking.after {
                        let seam = Seam::new(&adapted.model, self.vocabulary.labels(), before)?;
                        inspection
                            .breaks
                            .extend(seam.breaches(&with_leave.without_leave(&written)));
                        inspection.notes.extend(seam.note());
                    }
                    inspections.push(inspection);
                }
                last = Some((shape, adapted));
            }
            if inspections.len() == before {
                let cause = "it has no values to check";
                return Err(match entry {
                    Solutions::File(path) => FileError::unsuited(path, cause).into(),
                    Solutions::Values(_) => Error::BadInput(cause.into()),
                });
            }
        }
        Ok(inspections)
    }

    fn adapted_for_check(&self, cells: &Cells, checking: &Checking) -> Result<Adapted, Error> {
        let adapted = self.adapted_to_cells(Some(cells), &checking.change)?;
        if !checking.guess {
            return Ok(adapted);
        }
        let (model, notes) = adapted.settled(true)?;
        Ok(Adapted { model, guesses: Vec::new(), notes })
    }
}

impl Adapted {
    fn inspection(
        &self,
        place: String,
        with_leave: &WithLeave,
        written: &Assignment,
    ) -> Inspection {
        let vocabulary = &self.model.vocabulary;
        let assignment = &with_leave.as_time_off(written);
        let broken = self.model.broken(assignment, &with_leave.leave_in(written));
        let missing = vocabulary.variables().filter(|&variable| assignment.get(variable).is_none());
        Inspection {
            place,
            breaks: broken
                .iter()
                .flat_map(|it| querent_wording::breaches(vocabulary, it, assignment))
                .collect(),
            missing: missing
                .map(|variable| querent_wording::variable(vocabulary, variable))
                .collect(),
            unchecked: self.guesses.iter().map(|guess| guess.text.clone()).collect(),
            notes: self.notes.clone(),
        }
    }
}
