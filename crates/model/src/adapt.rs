//! A model for other days or people, with what it could not settle.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_config::Solutions;
use querent_rules::{Carried, Doubt, Likeness, carry, gather};
use querent_settings::{loose, unknown_name};
use querent_vocabulary::{Data, Declaration, DomainSpec, Ground, Layout, Per, Vocabulary};
use querent_wording::list;

use crate::change::Change;
use crate::error::Error;
use crate::model::{Model, Standing};
use crate::sheets::Cells;
use crate::wishes;

/// The rules that are named in a note. The rest are counted.
const MOST_NAMED: usize = 5;

/// A model that has been carried over.
#[derive(Clone, Debug)]
pub struct Adapted {
    /// It has what is sure to hold.
    pub model: Model,
    /// The enforced rules that may hold too.
    pub guesses: Vec<Guess>,
    /// What was taken to have changed, and what was left out. Each is a sentence.
    pub notes: Vec<String>,
}

/// One rule, with the likeliest limits.
#[derive(Clone, Debug)]
pub struct Guess {
    /// They are on the new variables.
    pub constraints: Vec<Ground>,
    /// The rule in words, and why it is not sure.
    pub text: String,
}

impl Model {
    /// For the days and the people of a sheet, and then with a `change`. `name` picks one of several sheets.
    pub fn adapted_to_sheet(
        &self,
        sheet: Option<&Solutions>,
        name: Option<&str>,
        change: &Change,
    ) -> Result<Adapted, Error> {
        let cells = sheet.map(|it| Cells::one(it, name, &self.vocabulary)).transpose()?;
        self.adapted_to_cells(cells.as_ref(), change)
    }

    pub(crate) fn adapted_to_cells(
        &self,
        cells: Option<&Cells>,
        change: &Change,
    ) -> Result<Adapted, Error> {
        let declarations = self.declarations_for(cells, change)?;
        let vocabulary = self
            .vocabulary_with(declarations, Vec::new(), &change.like)
            .map_err(Error::BadInput)?;
        let mut adapted = self.adapted(vocabulary.into(), &change.like).map_err(Error::BadInput)?;
        adapted.notes.extend(cells.into_iter().flat_map(Cells::notes));
        Ok(adapted)
    }

    /// Its declarations, for the days and the people of a sheet, and then with a `change`.
    pub fn declarations(
        &self,
        sheet: Option<&Solutions>,
        name: Option<&str>,
        change: &Change,
    ) -> Result<Vec<Declaration>, Error> {
        let cells = sheet.map(|it| Cells::one(it, name, &self.vocabulary)).transpose()?;
        self.declarations_for(cells.as_ref(), change)
    }

    fn declarations_for(
        &self,
        cells: Option<&Cells>,
        change: &Change,
    ) -> Result<Vec<Declaration>, Error> {
        let mut declarations = match cells {
            Some(cells) => cells.declarations(&self.vocabulary),
            None => self.vocabulary.declarations(),
        };
        change.apply(&self.vocabulary, &mut declarations).map_err(Error::BadInput)?;
        Ok(declarations)
    }

    /// Other variables, with some `data` of their own and as much of the model's as there are numbers for.
    pub fn vocabulary_with(
        &self,
        declarations: Vec<Declaration>,
        data: Vec<Data>,
        like: &BTreeMap<String, String>,
    ) -> Result<Vocabulary, String> {
        let likenesses = self.likenesses(like)?;
        let mut vocabulary = Vocabulary::of(declarations)?;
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

    /// For other variables. Each newcomer in `like` has the rules of someone in the model.
    pub fn adapted(
        &self,
        vocabulary: Arc<Vocabulary>,
        like: &BTreeMap<String, String>,
    ) -> Result<Adapted, String> {
        if vocabulary.declarations() == self.vocabulary.declarations()
            && vocabulary.data() == self.vocabulary.data()
        {
            return Ok(Adapted { model: self.clone(), guesses: Vec::new(), notes: Vec::new() });
        }
        let likenesses = self.likenesses(like)?;
        let mut adapted = Adapted {
            model: Self {
                is_finished: self.is_finished,
                trusts_presumed: self.trusts_presumed,
                caveats: self.caveats.clone(),
                ..Self::new(vocabulary.clone())
            },
            guesses: Vec::new(),
            notes: comings_and_goings(&self.vocabulary, &vocabulary, &likenesses),
        };
        for standing in Standing::ALL {
            let carried =
                carry(&self.vocabulary, self.part(standing).grounds(), &vocabulary, &likenesses)?;
            adapted.note(&carried, "rules")?;
            for ground in carried.sure {
                adapted.model.part_mut(standing).add_ground(&vocabulary, ground)?;
            }
            if self.enforces(standing) {
                adapted.guesses.extend(guesses(&vocabulary, carried.guessed));
            }
        }
        self.carry_wishes(&mut adapted, &likenesses)?;
        Ok(adapted)
    }

    /// A wish binds nobody, so a guess at one is taken, with a note.
    fn carry_wishes(&self, adapted: &mut Adapted, likenesses: &[Likeness]) -> Result<(), String> {
        let vocabulary = adapted.model.vocabulary.clone();
        let wishes =
            wishes::read(&self.vocabulary, &self.wishes, "wishes").map_err(|it| it.to_string())?;
        let mut wished = Vec::new();
        for same in wishes.constraints.chunk_by(|one, next| one.weight == next.weight) {
            let grounds = same.iter().map(|wish| &wish.constraint.ground);
            let carried = carry(&self.vocabulary, grounds, &vocabulary, likenesses)?;
            adapted.note(&carried, "wishes")?;
            let guessed = guesses(&vocabulary, carried.guessed);
            adapted
                .notes
                .extend(guessed.iter().map(|guess| format!("Guessed, as a wish: {}.", guess.text)));
            let all =
                carried.sure.into_iter().chain(guessed.into_iter().flat_map(|it| it.constraints));
            wished.extend(all.map(|ground| (ground, same[0].weight)));
        }
        adapted.model.wishes = wishes::statements(&vocabulary, wished);
        adapted.model.wishes.extend(self.wishes.iter().filter(|wish| wish.even.is_some()).cloned());
        Ok(())
    }

    fn likenesses(&self, like: &BTreeMap<String, String>) -> Result<Vec<Likeness>, String> {
        let people = people(&self.vocabulary);
        let likeness = |(newcomer, model): (&String, &String)| {
            let found = people
                .iter()
                .find(|it| *it == model)
                .or_else(|| people.iter().find(|it| loose(it) == loose(model)));
            let model = found.ok_or_else(|| unknown_name("person", model, &people))?.clone();
            Ok(Likeness { newcomer: newcomer.clone(), model })
        };
        like.iter().map(likeness).collect()
    }
}

impl Adapted {
    /// The model with its guesses enforced, if it `may_guess`; and all that there is to tell of it.
    pub fn settled(mut self, may_guess: bool) -> Result<(Model, Vec<String>), Error> {
        if !may_guess && !self.guesses.is_empty() {
            return Err(Error::Unsettled(
                self.guesses.into_iter().map(|guess| guess.text).collect(),
            ));
        }
        let vocabulary = self.model.vocabulary.clone();
        for Guess { constraints, text } in self.guesses {
            self.notes.push(format!("Guessed: {text}."));
            self.model.caveats.push(format!("Guessed: {text}."));
            for ground in constraints {
                self.model.confirmed.add_ground(&vocabulary, ground).map_err(Error::BadInput)?;
            }
        }
        Ok((self.model, self.notes))
    }

    /// Tells of the `things` that were left out. It fails if data is missing.
    fn note(&mut self, carried: &Carried, things: &str) -> Result<(), String> {
        if let Some(name) = carried.missing_data.first() {
            return Err(format!(
                "some {things} depend on `{name}`, which has no number for what is new; say whom a newcomer is \
                 `like`, or give `{name}` under `data` in a config that starts `from` the model"
            ));
        }
        let mut sentences = Vec::new();
        for lost in &carried.lost {
            let rules = gather(&lost.vocabulary, &lost.grounds);
            sentences
                .extend(rules.iter().map(|rule| querent_wording::sentence(&lost.vocabulary, rule)));
        }
        if sentences.len() > MOST_NAMED {
            let more = sentences.split_off(MOST_NAMED).len();
            sentences.push(format!("and {more} more"));
        }
        if !sentences.is_empty() {
            self.notes.push(format!(
                "These {things} have no counterpart here, and are left out: {}.",
                sentences.join("; ")
            ));
        }
        Ok(())
    }
}

fn guesses(vocabulary: &Vocabulary, guessed: Vec<(Ground, Doubt)>) -> Vec<Guess> {
    let mut by_doubt = IndexMap::<Doubt, Vec<Ground>>::new();
    for (ground, doubt) in guessed {
        by_doubt.entry(doubt).or_default().push(ground);
    }
    let mut guesses = Vec::new();
    for (doubt, grounds) in by_doubt {
        let reason = match doubt {
            Doubt::Length => "the limit was for another length",
            Doubt::Newcomer => "it differs from one person to the next",
            Doubt::Recurrence => "it held on some such days",
        };
        for rule in gather(vocabulary, &grounds) {
            let text = format!("{} ({reason})", querent_wording::sentence(vocabulary, &rule));
            guesses.push(Guess { constraints: rule.grounds(vocabulary), text });
        }
    }
    guesses
}

/// The names of all who are positions or values.
fn people(vocabulary: &Vocabulary) -> Vec<String> {
    let mut people = Vec::new();
    for (number, array) in vocabulary.arrays().iter().enumerate() {
        let layout = Layout::of(vocabulary, number);
        people
            .extend(layout.people.into_iter().flat_map(|axis| array.declaration.headings_of(axis)));
        if let DomainSpec::Labels(labels) = &array.declaration.domain
            && layout.values_are_people
        {
            people.extend(labels);
        }
    }
    people.into_iter().unique().cloned().collect()
}

fn comings_and_goings(old: &Vocabulary, new: &Vocabulary, likenesses: &[Likeness]) -> Vec<String> {
    let before = people(old);
    let now = people(new);
    let mut notes = Vec::new();
    let leavers = before.iter().filter(|name| !now.contains(name)).cloned().collect_vec();
    if !leavers.is_empty() && !now.is_empty() {
        notes.push(format!("Taken to have left: {}.", list(leavers, "and")));
    }
    for name in now.iter().filter(|name| !before.is_empty() && !before.contains(name)) {
        notes.push(match likenesses.iter().find(|it| it.newcomer == *name) {
            Some(likeness) => format!("{name} is new, and has the rules of {}.", likeness.model),
            None => format!("{name} is new, and has the rules that hold for everyone."),
        });
    }
    let codes =
        new.labels().iter().filter(|it| !now.contains(it) && old.value_of_label(it).is_none());
    notes
        .extend(codes.map(|code| format!("{code} is new, and no rule of the model speaks of it.")));
    notes
}

/// `None` if there is something new that has no number.
fn carried_numbers(
    data: &Data,
    old: &Vocabulary,
    new: &Vocabulary,
    likenesses: &[Likeness],
) -> Option<Vec<i64>> {
    let before = data.keys(old)?;
    let number = |key: &String| Some(data.numbers[Likeness::source(likenesses, key, &before)?]);
    let now = data.keys(new)?;
    let is_by_position = matches!(data.per, Per::Position(_));
    now.iter().map(number).collect::<Option<_>>().or_else(|| {
        // Days that have only been given dates keep their numbers.
        let days = |it: &Vocabulary| {
            Layout::of(it, 0).days.filter(|days| data.axis_in(&it.arrays()[0]) == Some(days.axis))
        };
        let is_dated = before.iter().any(|key| querent_vocabulary::calendar::date(key).is_some());
        let (one, other) = days(old).zip(days(new))?;
        (is_by_position
            && !is_dated
            && one.count == other.count
            && one.weekday(0) == other.weekday(0))
        .then(|| data.numbers.clone())
    })
}
