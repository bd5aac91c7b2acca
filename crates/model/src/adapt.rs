//! A model for other days or people, with what it could not settle.

use std::collections::BTreeMap;
use std::sync::Arc;

use querent_config::Solutions;
use querent_rules::{Carried, Likeness, carry, gather};
use querent_vocabulary::{Bound, Ground, Interval, Quantity, Vocabulary};

use crate::change::Change;
use crate::error::Error;
use crate::form::bounds;
use crate::guess::{Guess, guesses};
use crate::model::{Model, Standing};
use crate::people::{changed_data, comings_and_goings, likenesses};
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
        let vocabulary = self.vocabulary_for_cells(cells, change)?;
        let mut adapted = self.adapted(vocabulary.into(), &change.like).map_err(Error::BadInput)?;
        adapted.notes.extend(cells.into_iter().flat_map(Cells::notes));
        adapted.notes.extend(changed_data(&self.vocabulary, &adapted.model.vocabulary));
        Ok(adapted)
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
        let likenesses = likenesses(&self.vocabulary, &vocabulary, like)?;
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
        for wish in self.wishes.iter().filter(|wish| wish.even.is_some()) {
            // A shift, `work` and `weekends` mean the same for any days and people.
            let totals =
                wish.even.as_ref().and_then(|list| Quantity::totals(&self.vocabulary, list).ok());
            let Some(totals) = totals else {
                adapted.model.wishes.push(wish.clone());
                continue;
            };
            let limits = Interval { least: None, most: Some(0) };
            let bounds: Vec<_> = totals
                .into_iter()
                .map(|it| Ground::Bound(Bound { quantity: it.into(), limits }))
                .collect();
            let Carried { mut sure, guessed, .. } =
                carry(&self.vocabulary, &bounds, &vocabulary, likenesses)?;
            sure.extend(guessed.into_iter().map(|(ground, _)| ground));
            adapted.model.wishes.extend(
                (!sure.is_empty()).then(|| wishes::share_of(&vocabulary, &sure, wish.weight)),
            );
        }
        Ok(())
    }
}

impl Adapted {
    /// The model with what a person says of each guess: `None` for no such rule, or else its limits. They are
    /// ignored for a guess that has none.
    pub fn answered(mut self, answers: &[Option<Interval>]) -> Result<Model, Error> {
        let vocabulary = self.model.vocabulary.clone();
        for (guess, answer) in self.guesses.iter().zip(answers) {
            let Some(limits) = *answer else { continue };
            for ground in &guess.constraints {
                let grounds = match ground {
                    Ground::Bound(bound) => bounds([Quantity::clone(&bound.quantity)], limits),
                    Ground::Condition(_) => Ok(vec![ground.clone()]),
                };
                for ground in grounds.map_err(Error::BadInput)? {
                    self.model.known.add_ground(&vocabulary, ground).map_err(Error::BadInput)?;
                }
            }
        }
        self.guesses.drain(..answers.len().min(self.guesses.len()));
        self.settled(false).map(|(model, _)| model)
    }

    /// The model with its guesses enforced, if it `may_guess`; and all that there is to tell of it.
    pub fn settled(mut self, may_guess: bool) -> Result<(Model, Vec<String>), Error> {
        if !may_guess && !self.guesses.is_empty() {
            return Err(Error::Unsettled(
                self.guesses.into_iter().map(|guess| guess.text).collect(),
            ));
        }
        let vocabulary = self.model.vocabulary.clone();
        for Guess { constraints, text, .. } in self.guesses {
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
                "some {things} depend on `{name}`, which has no number for what is new. Say whom a newcomer is like \
                 (`--join Jo=Ann`), or give `{name}` under `data` in a config that starts from the model. {}",
                self.notes.join(" ")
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
