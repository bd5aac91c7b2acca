//! A sheet to check or to fill in, with its own days and people.

use std::path::Path;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::{Assignment, Declaration, Vocabulary, calendar};

use crate::days::align;
use crate::find::Expected;
use crate::read::{Blanks, Found, Placement};
use crate::roster::{Form, Roster, texts};
use crate::spelling::loose;
use crate::values::Values;
use crate::write::{self, Page};

/// One roster of a file: a grid, a long table, or a row under a header of variables.
#[derive(Clone, Debug)]
pub struct Sheet {
    found: Found,
    /// Which of its table's rosters it is, from 1, if that has several.
    number: Option<usize>,
}

impl Sheet {
    /// The rosters in a file, as a model's `vocabulary` sees them. There is at least one. They may be empty.
    pub fn all(path: &Path, vocabulary: &Vocabulary) -> Result<Vec<Self>, FileError> {
        let expected = Expected { may_be_unfilled: true, ..Expected::of(vocabulary) };
        let found = Found::all(path, vocabulary, &expected)?;

        let mut sheets = Vec::new();
        for of_table in
            found.chunk_by(|one, next| one.table().origin.tab() == next.table().origin.tab())
        {
            let number = |number| (of_table.len() > 1).then_some(number);
            sheets.extend(
                of_table
                    .iter()
                    .zip(1..)
                    .map(|(it, at)| Self { found: it.clone(), number: number(at) }),
            );
        }
        Ok(sheets)
    }

    /// Such as `rota.xlsx, sheet March`, or `weeks.csv, number 2`.
    pub fn place(&self) -> String {
        let place = self.found.table().origin.place();
        self.number.map_or_else(|| place.clone(), |number| format!("{place}, number {number}"))
    }

    /// The headings of the rows that were taken for notes or totals, and not for people.
    pub fn passed_over(&self) -> Vec<String> {
        let Found::Roster(roster) = &self.found else { return Vec::new() };
        roster.other_rows().iter().map(|row| row.heading.clone()).collect()
    }

    /// The model's declarations, with this sheet's own days and people.
    ///
    /// Those who stay keep the model's spelling and order, and newcomers follow. Nobody has left a sheet that
    /// only lists who works. Days that cannot be told, or that skip where the model's do not, stay the model's.
    pub fn declarations(&self, vocabulary: &Vocabulary) -> Vec<Declaration> {
        let mut declarations =
            vocabulary.arrays().iter().map(|it| it.declaration.clone()).collect_vec();
        let Found::Roster(roster) = &self.found else { return declarations };
        let Some(placement) = Placement::likeliest(roster, vocabulary) else { return declarations };

        let own = &placement.array.declaration;
        for Resized { axis, headings } in
            own_days(&placement).into_iter().chain(own_people(&placement))
        {
            for declaration in &mut declarations {
                // Other arrays share an axis by its name.
                let is_shared = |&it: &usize| {
                    let is_namesake = own
                        .axes
                        .get(axis)
                        .is_some_and(|name| declaration.axes.get(it) == Some(name));
                    declaration.name == own.name && it == axis
                        || is_namesake && declaration.shape[it] == own.shape[axis]
                };
                for shared in (0..declaration.shape.len()).filter(is_shared).collect_vec() {
                    declaration.headings.resize(declaration.shape.len(), Vec::new());
                    declaration.shape[shared] = headings.len();
                    declaration.headings[shared].clone_from(&headings);
                }
            }
        }
        declarations
    }

    /// Its values. `vocabulary` is made from [`Self::declarations`], or is the model's if the sheet fits that.
    pub fn assignment(
        &self,
        vocabulary: &Vocabulary,
        blanks: Blanks,
    ) -> Result<Assignment, FileError> {
        match &self.found {
            Found::Row(row) => row.assignment(vocabulary, &Values::all(vocabulary), blanks),
            Found::Roster(roster) => {
                let placement = place(roster, vocabulary)?;
                let mut positions = placement.exact_positions()?;
                if placement.roster.lists_names() {
                    positions.down.extend(placement.missing_rows(&positions).into_iter().map(Some));
                }
                placement.assignment(&positions, blanks)
            }
        }
    }

    /// The sheet as it is laid out, with the values of `assignment`. Totals are counted again, or else emptied.
    ///
    /// Where the layout has no room for all of `vocabulary`, it is [`Page::plain`].
    pub fn filled(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> Page {
        let page = match &self.found {
            Found::Row(row) => Some(write::row(row, vocabulary, assignment)),
            Found::Roster(roster) => {
                Placement::likeliest(roster, vocabulary).and_then(|placement| {
                    write::roster(&placement, vocabulary, assignment, self.number.is_none())
                })
            }
        };
        page.unwrap_or_else(|| Page::plain(vocabulary, assignment))
    }
}

/// New headings for an axis.
struct Resized {
    axis: usize,
    headings: Vec<String>,
}

fn place<'a>(roster: &'a Roster, vocabulary: &'a Vocabulary) -> Result<Placement<'a>, FileError> {
    Placement::likeliest(roster, vocabulary)
        .ok_or_else(|| roster.error("this grid is none of the problem's arrays"))
}

fn own_days(placement: &Placement) -> Option<Resized> {
    let axis = placement.across.as_ref().filter(|_| placement.has_days)?;
    let days = texts(&placement.roster.across);
    let own = axis.headings();

    let has_weekdays =
        |all: &[String]| !all.is_empty() && all.iter().all(|it| calendar::weekday(it).is_some());
    let is_unclear = has_weekdays(own) && !has_weekdays(&days);
    let skips = align::first_gap(&days).is_some() && align::first_gap(own).is_none();
    let is_same = !align::are_dates(&days) && align::are_alike(&days, own, axis.len());
    (!is_unclear && !skips && !is_same).then_some(Resized { axis: axis.index, headings: days })
}

fn own_people(placement: &Placement) -> Option<Resized> {
    let roster = &placement.roster;
    let sides = [(&placement.across, &roster.across), (&placement.down, &roster.down)];
    let (axis, written) = sides
        .into_iter()
        .find_map(|(axis, it)| Some((axis.as_ref().filter(|it| it.is_people)?, it)))?;
    if matches!(roster.form, Form::Names { .. }) {
        return None;
    }

    let found = if roster.lists_names() { axis.find(written) } else { axis.find_or_count(written) };
    let stay = (0..axis.len()).filter(|&it| roster.lists_names() || found.contains(&Some(it)));
    let newcomers = found
        .iter()
        .positions(Option::is_none)
        .map(|at| &written[at].text)
        .unique_by(|it| loose(it));
    let headings = stay.map(|at| &axis.names[at]).chain(newcomers).cloned().collect_vec();
    (headings != axis.names).then_some(Resized { axis: axis.index, headings })
}
