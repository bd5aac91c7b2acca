//! Tells a random "I don't know" from a gap in the teacher's knowledge.
//!
//! A gap is about the cells that a question touches, so it shows again when the same cells are
//! asked with other values. A random omission does not. How often to ask again depends on how many
//! omissions have turned out to be random.

use querent_oracle::Answer;
use querent_vocabulary::{Assignment, limits};
use rustc_hash::FxHashMap;

use super::Guided;
use crate::inquiry::Stop;
use crate::knowledge::{Spot, Status};

/// The odds of a mistake that are accepted on the way, since the end checks every doubt...
const PROVISIONAL: f64 = 0.05;
/// ...until the chance that its omissions were all random is below this.
const FINAL: f64 = 1e-4;
/// Nothing is asked in more ways than this.
const PHRASINGS: i32 = 24;

#[derive(Debug, Default)]
pub struct Omissions {
    /// The questions that are taken to touch a gap.
    pub gaps: Vec<Assignment>,
    /// The omissions that turned out to be random.
    pub random: usize,
    /// The answers that were "yes" or "no".
    definite: usize,
}

impl Omissions {
    /// The chance that a question gets a random omission. Before any is seen, the teacher is as
    /// likely as not to make none.
    fn rate(&self) -> f64 {
        let (random, definite) = (self.random as f64, self.definite as f64);
        let makes_any = if self.random > 0 { 1.0 } else { 5.0 / (10.0 + definite) };
        makes_any * (random + 1.0) / (random + definite + 6.0)
    }

    fn suggest_gap(&self, omissions: i32) -> bool {
        let gap_rate =
            (self.gaps.len() as f64 + 0.5) / (self.gaps.len() + self.definite + 5) as f64;
        omissions >= PHRASINGS || self.rate().powi(omissions) < PROVISIONAL * gap_rate
    }
}

impl Guided<'_, '_> {
    /// Asks, in as many ways as it takes to learn something.
    pub(super) fn consult(&mut self, question: &Assignment) -> Result<(), Stop> {
        let (mut phrasing, mut omissions) = (Some(question.clone()), 0);
        while let Some(asked) = phrasing {
            let is_new = !self.inquiry.has_asked(&asked);
            let answer = self.ask_firmly(&asked)?;
            if answer != Answer::Unknown {
                self.omissions.definite += 1;
                // A "yes" to less than was asked fits a gap too.
                let proves_chance = answer == Answer::No || asked.len() >= question.len();
                self.omissions.random += if proves_chance { omissions as usize } else { 0 };
                return self.take(&asked, answer);
            }
            omissions += i32::from(is_new);
            if omissions > 0 && self.omissions.suggest_gap(omissions) {
                return self.take_as_gap(question);
            }
            phrasing = self.inquiry.rephrase(question);
        }
        // There is no other way to put it. One of its cells may have more, or none to begin with.
        let (bias, open) =
            (self.inquiry.knowledge.bias(), self.inquiry.knowledge.open_in(question));
        let smallest = open.iter().copied().min_by_key(|spot| bias.scope(spot.0).len());
        match smallest.filter(|spot| bias.scope(spot.0).len() < question.len()) {
            None => self.take_as_gap(question),
            Some(_) if !self.inquiry.partial => Ok(()),
            Some((scope, _)) => self.consult(&question.project(bias.scope(scope))),
        }
    }

    fn take_as_gap(&mut self, question: &Assignment) -> Result<(), Stop> {
        self.omissions.gaps.push(question.clone());
        self.take(question, Answer::Unknown)
    }

    /// Asks about each doubted cell that a gap was blamed on, until chance cannot explain it.
    pub(super) fn verify_doubts(&mut self) -> Result<(), Stop> {
        let knowledge = &self.inquiry.knowledge;
        let mut omitted = FxHashMap::<Spot, i32>::default();
        for fact in self
            .inquiry
            .facts
            .iter()
            .filter(|fact| fact.answer == Answer::Unknown && !self.omissions.gaps.is_empty())
        {
            if let [spot] = *knowledge.touched(&fact.assignment) {
                *omitted.entry(spot).or_default() += 1;
            }
        }
        let blamed = self.omissions.gaps.iter().flat_map(|gap| knowledge.touched(gap));
        let mut blamed: Vec<Spot> =
            blamed.filter(|&spot| knowledge.status(spot) == Status::Doubted).collect();
        blamed.sort_unstable();
        blamed.dedup();
        for spot in blamed {
            let Some(question) = self.single(spot) else { continue };
            for omissions in omitted.get(&spot).copied().unwrap_or(0)..PHRASINGS {
                if omissions >= 2 && self.omissions.rate().powi(omissions) < FINAL {
                    break;
                }
                let is_new = !self.inquiry.has_asked(&question) && question.len() <= limits::ARITY;
                let Some(asked) =
                    is_new.then(|| question.clone()).or_else(|| self.inquiry.rephrase(&question))
                else {
                    break;
                };
                match self.ask_firmly(&asked)? {
                    Answer::Unknown => {}
                    answer => return self.take(&asked, answer),
                }
            }
        }
        Ok(())
    }
}
