//! Tells a random "I don't know" from a gap in the teacher's knowledge.
//!
//! A gap is about the cells that a question touches, so it shows again when the same cells are
//! asked with other values. A random omission does not. How often to ask again depends on how many
//! omissions have turned out to be random.

use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;
use rustc_hash::FxHashMap;

use super::Guided;
use crate::inquiry::Stop;
use crate::knowledge::{Layer, Spot, Status};

/// The odds of a mistake that are accepted on the way, since the end checks every doubt...
const PROVISIONAL: f64 = 0.05;
/// ...until the chance that its omissions were all random is below this.
const FINAL: f64 = 1e-5;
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
    /// Whether the last check left a doubt that had too few ways to be asked.
    has_weak_doubt: bool,
}

impl Omissions {
    /// Fails if the doubts may be no more than chance, so that the run has proved nothing there.
    pub fn vouch(&self) -> Result<(), Halt> {
        let reason = if self.gaps.is_empty() {
            return Ok(());
        } else if self.definite == 0 {
            "the oracle said \"I don't know\" to every question"
        } else if self.has_weak_doubt {
            "some \"I don't know\" answers may be chance, and there is no other way to put those questions"
        } else {
            return Ok(());
        };
        Err(Halt::Stopped(reason.to_owned()))
    }

    /// The chance of so many random omissions in a row. Their rate has a Beta(1, 4) prior, and
    /// before any is seen, the teacher is as likely as not to make none.
    fn chance_of(&self, omissions: i32) -> f64 {
        let (random, definite) = (self.random as f64, self.definite as f64);
        let makes_any = if self.random > 0 { 1.0 } else { 4.0 / (8.0 + definite) };
        let next = |before: i32| {
            (random + 1.0 + f64::from(before)) / (random + definite + 5.0 + f64::from(before))
        };
        makes_any * (0..omissions).map(next).product::<f64>()
    }

    fn suggest_gap(&self, omissions: i32) -> bool {
        let gap_rate =
            (self.gaps.len() as f64 + 0.5) / (self.gaps.len() + self.definite + 5) as f64;
        self.prove_gap(omissions)
            || omissions > 0 && self.chance_of(omissions) < PROVISIONAL * gap_rate
    }

    fn prove_gap(&self, omissions: i32) -> bool {
        omissions >= PHRASINGS || omissions >= 2 && self.chance_of(omissions) < FINAL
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
            // Complete assignments cannot check a doubt on its own later.
            if self.omissions.prove_gap(omissions)
                || self.inquiry.partial && self.omissions.suggest_gap(omissions)
            {
                return self.take_as_gap(question);
            }
            phrasing = self.inquiry.rephrase(question);
        }
        // There is no other way to put it, but there may be for one of its cells.
        let (bias, open) =
            (self.inquiry.knowledge.bias(), self.inquiry.knowledge.open_in(question));
        let parts = open.into_iter().map(|(scope, _)| question.project(bias.scope(scope)));
        match parts.filter(|part| !self.inquiry.has_asked(part)).min_by_key(Assignment::len) {
            Some(part) if self.inquiry.partial => self.consult(&part),
            Some(_) => Ok(()),
            None => self.take_as_gap(question),
        }
    }

    fn take_as_gap(&mut self, question: &Assignment) -> Result<(), Stop> {
        self.omissions.gaps.push(question.clone());
        self.take(question, Answer::Unknown)
    }

    /// Asks about each doubted cell that a gap was blamed on, until chance cannot explain it.
    pub(super) fn verify_doubts(&mut self) -> Result<(), Stop> {
        if self.omissions.gaps.is_empty() || !self.inquiry.partial {
            return Ok(());
        }
        let knowledge = &self.inquiry.knowledge;
        let (mut omitted, mut random) = (FxHashMap::<Spot, i32>::default(), 0);
        for fact in self.inquiry.facts.iter().filter(|fact| fact.answer == Answer::Unknown) {
            let touched = knowledge.touched(&fact.assignment);
            random += usize::from(
                touched.is_empty() || knowledge.rejection(Layer::Sure, &fact.assignment).is_some(),
            );
            if let [spot] = *touched {
                *omitted.entry(spot).or_default() += 1;
            }
        }
        self.omissions.random = self.omissions.random.max(random);
        let blamed = self.omissions.gaps.iter().flat_map(|gap| knowledge.touched(gap));
        let mut blamed: Vec<Spot> =
            blamed.filter(|&spot| knowledge.status(spot) == Status::Doubted).collect();
        blamed.sort_unstable();
        blamed.dedup();
        self.omissions.has_weak_doubt = false;
        for spot in blamed {
            let Some(question) = self.single(spot) else { continue };
            let mut omissions = omitted.get(&spot).copied().unwrap_or(0);
            while !self.omissions.prove_gap(omissions) {
                let unasked =
                    Some(question.clone()).filter(|question| !self.inquiry.has_asked(question));
                let Some(asked) = unasked.or_else(|| self.inquiry.rephrase(&question)) else {
                    break;
                };
                match self.ask_firmly(&asked)? {
                    Answer::Unknown => omissions += 1,
                    answer => return self.take(&asked, answer),
                }
            }
            let may_be_chance = self.omissions.random > 0 || omissions < 2;
            self.omissions.has_weak_doubt |= may_be_chance && !self.omissions.prove_gap(omissions);
        }
        Ok(())
    }
}
