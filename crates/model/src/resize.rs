//! A model's variables and data, for other days and people.

use std::collections::BTreeMap;

use querent_config::Solutions;
use querent_rules::Likeness;
use querent_vocabulary::{Data, Declaration, Layout, Roster, Vocabulary, calendar};

use crate::change::Change;
use crate::error::Error;
use crate::model::Model;
use crate::people::likenesses;
use crate::sheets::Cells;

impl Model {
    /// Its variables and its data, for the days and the people of a sheet, and then with a `change`. `name` picks
    /// one of several sheets.
    pub fn vocabulary_for(
        &self,
        sheet: Option<&Solutions>,
        name: Option<&str>,
        change: &Change,
    ) -> Result<Vocabulary, Error> {
        let cells = sheet.map(|it| Cells::one(it, name, &self.vocabulary)).transpose()?;
        self.vocabulary_for_cells(cells.as_ref(), change)
    }

    pub(crate) fn vocabulary_for_cells(
        &self,
        cells: Option<&Cells>,
        change: &Change,
    ) -> Result<Vocabulary, Error> {
        let mut declarations = cells
            .map_or_else(|| self.vocabulary.declarations(), |it| it.declarations(&self.vocabulary));
        change.apply(&self.vocabulary, &mut declarations).map_err(Error::BadInput)?;
        let resized = Vocabulary::of(declarations.clone()).map_err(Error::BadInput)?;
        let data = self
            .vocabulary
            .data()
            .iter()
            .filter_map(|data| self.beside_the_roster(data, cells?, &resized));
        self.vocabulary_with(declarations, data.collect(), &change.like).map_err(Error::BadInput)
    }

    /// Data by person, as a column of the sheet has it. A column of numbers may as well be a total, so it counts
    /// only if it agrees with the model on all who are in that.
    fn beside_the_roster(&self, data: &Data, cells: &Cells, resized: &Vocabulary) -> Option<Data> {
        let roster = Roster::of(resized).ok()?;
        data.axis_in(roster.array).filter(|&axis| Some(axis) == roster.layout.people)?;
        let people = data.keys(resized)?;
        let before = data.keys(&self.vocabulary)?;
        let (numbers, are_marks) = cells.column(&data.name, &people)?;
        let agrees = |(name, number)| {
            before.iter().position(|it| it == name).is_none_or(|at| data.numbers[at] == number)
        };
        (are_marks || people.iter().zip(numbers.clone()).all(agrees))
            .then(|| Data { numbers, ..data.clone() })
    }

    /// Other variables, with some `data` of their own and as much of the model's as there are numbers for.
    pub fn vocabulary_with(
        &self,
        declarations: Vec<Declaration>,
        data: Vec<Data>,
        like: &BTreeMap<String, String>,
    ) -> Result<Vocabulary, String> {
        let mut vocabulary = Vocabulary::of(declarations)?;
        let likenesses = likenesses(&self.vocabulary, &vocabulary, like)?;
        for own in data {
            vocabulary.add_data(own)?;
        }
        for old in self.vocabulary.data() {
            if vocabulary.data_named(&old.name).is_none()
                && let Some(numbers) =
                    carried_numbers(old, &self.vocabulary, &vocabulary, &likenesses)
            {
                vocabulary.add_data(Data { numbers, ..old.clone() })?;
            }
        }
        Ok(vocabulary)
    }
}

/// `None` if there is something new that has no number.
fn carried_numbers(
    data: &Data,
    old: &Vocabulary,
    new: &Vocabulary,
    likenesses: &[Likeness],
) -> Option<Vec<i64>> {
    let before = data.keys(old)?;
    let is_dated = before.iter().any(|key| calendar::date(key).is_some());
    if !is_dated && weekdays(data, old).is_some_and(|days| Some(days) == weekdays(data, new)) {
        // Its days have only been given dates.
        return Some(data.numbers.clone());
    }
    let number = |key: &String| Some(data.numbers[Likeness::source(likenesses, key, &before)?]);
    data.keys(new)?.iter().map(number).collect()
}

/// If `data` runs along days: the weekday of each.
fn weekdays(data: &Data, vocabulary: &Vocabulary) -> Option<Vec<usize>> {
    vocabulary.arrays().iter().enumerate().find_map(|(number, array)| {
        let days = Layout::of(vocabulary, number)
            .days
            .filter(|it| data.axis_in(array) == Some(it.axis))?;
        Some((0..days.count).map(|day| days.weekday(day)).collect())
    })
}
