//! Settles a whole pattern at once: by a rule question, or by presuming it.
//!
//! A "no" to a rule is not used as evidence. It only steers: next come the pattern's slices, and
//! ordinary questions in the slice that fails, until the pattern can be asked with its exceptions.

mod find;
mod pattern;
mod suggested;

use itertools::Itertools;
use querent_oracle::Rule;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::adopted::RULE_RISK;
use super::consultation::Consultation;
use crate::claims::Claims;
use crate::settings::Settings;
use crate::stop::Stop;
use pattern::{Claim, Pattern, Unproved};

/// A rule question has to settle so many members, with this mean chance, to beat asking them one by one.
const FEWEST_TO_ASK: usize = 3;
const LEAST_CONFIDENCE: f64 = 0.7;
/// Presuming costs certainty, so it has to save a little more.
const FEWEST_TO_PRESUME: usize = 4;
/// A pattern is presumed after this many of its least likely members are confirmed...
const TESTS_BEFORE_PRESUMING: usize = 10;
/// ...and once each member has this chance.
const PRESUMABLE: f64 = 0.9;
/// The pause after a refusal doubles at most so often, which no run outlasts.
const MOST_DOUBLINGS: u32 = 20;

pub struct PatternSearch {
    may_presume: bool,
    is_person: bool,
    /// How many rules in a row did not get a "yes".
    refusals: u32,
    /// The number of answers from which a rule may be asked again.
    paused_until: usize,
    /// Whether the known solutions may suggest another pattern.
    has_suggestions: bool,
    /// How many members of each pattern have been tested, with a view to presuming it.
    tests: FxHashMap<Claim, usize>,
}

impl PatternSearch {
    pub fn new(settings: &Settings) -> Self {
        Self {
            may_presume: settings.presume,
            is_person: settings.is_person,
            refusals: 0,
            paused_until: 0,
            has_suggestions: true,
            tests: FxHashMap::default(),
        }
    }

    /// Does something about the most valuable pattern, and says whether there was one. The predictor
    /// has just been refitted.
    pub fn step(&mut self, consultation: &mut Consultation) -> Result<bool, Stop> {
        if let Some(pattern) = self.next_to_ask(consultation) {
            self.ask(consultation, pattern)?;
        } else if let Some(pattern) = self.next_to_presume(consultation) {
            self.presume(consultation, pattern)?;
        } else {
            return Ok(false);
        }
        consultation.beliefs.call_for_refit();
        Ok(true)
    }

    fn next_to_ask(&mut self, consultation: &mut Consultation) -> Option<Pattern> {
        let Consultation { inquiry, beliefs, adopted, .. } = consultation;
        if !inquiry.accepts.rules || inquiry.answers.facts().len() < self.paused_until {
            return None;
        }
        let predictor = &mut beliefs.forecast.predictor;
        let is_new = |pattern: &Pattern| !adopted.has_refused(&pattern.members);
        if self.has_suggestions {
            match suggested::by_solutions(&inquiry.knowledge, predictor, is_new) {
                Some(pattern) => return Some(pattern),
                None => self.has_suggestions = false,
            }
        }
        find::by_answers(&inquiry.knowledge, predictor, |pattern| {
            is_new(pattern) && is_promising(pattern, FEWEST_TO_ASK)
        })
    }

    fn next_to_presume(&self, consultation: &mut Consultation) -> Option<Pattern> {
        if !self.may_presume {
            return None;
        }
        let Consultation { inquiry, beliefs, adopted, .. } = consultation;
        find::by_answers(&inquiry.knowledge, &mut beliefs.forecast.predictor, |pattern| {
            !adopted.has_refused(&pattern.members)
                && pattern.claim.is_whole()
                && is_promising(pattern, FEWEST_TO_PRESUME)
        })
    }

    fn ask(&mut self, consultation: &mut Consultation, pattern: Pattern) -> Result<(), Stop> {
        let inquiry = &mut *consultation.inquiry;
        let bias = &inquiry.problem.bias;
        let constraints =
            pattern.members.iter().map(|member| member.constraint(bias)).collect_vec();
        let rule =
            Rule { text: String::new(), constraints: Claims::of(bias, &constraints).relations };

        // A person would repeat a slip if asked again now, so their second opinion waits for the end.
        let margin = if self.is_person { 1 } else { inquiry.slips.margin_for(RULE_RISK) };
        if inquiry.confirm_rule(&rule, margin, false)? {
            self.refusals = 0;
            return consultation.adopt(pattern.adopted_by(Some(rule)));
        }
        consultation.adopted.refuse(pattern.members);
        let pause = (1 << self.refusals.min(MOST_DOUBLINGS)) - 1;
        self.paused_until = inquiry.answers.facts().len() + pause;
        self.refusals += 1;
        Ok(())
    }

    /// Adopts the pattern if it is well supported, and otherwise tests it where it is weakest.
    fn presume(&mut self, consultation: &mut Consultation, pattern: Pattern) -> Result<(), Stop> {
        let weakest =
            pattern.unproved.iter().copied().min_set_by_key(|member| member.chance.to_bits());
        let &Unproved { cell, chance } =
            weakest.choose(&mut consultation.inquiry.random).expect("some members are unproved");
        let tests = self.tests.entry(pattern.claim.clone()).or_default();
        if *tests >= TESTS_BEFORE_PRESUMING && chance >= PRESUMABLE {
            return consultation.adopt(pattern.adopted_by(None));
        }

        *tests += 1;
        let is_partial = consultation.inquiry.accepts.partial;
        match consultation.question_about(cell) {
            Some(question) if is_partial || consultation.inquiry.answers.is_new(&question) => {
                consultation.consult(&question)?
            }
            None if is_partial => consultation.inquiry.knowledge.dismiss(cell),
            _ => consultation.adopted.refuse(pattern.members),
        }
        Ok(())
    }
}

fn is_promising(pattern: &Pattern, fewest_unproved: usize) -> bool {
    pattern.unproved.len() >= fewest_unproved && pattern.confidence() >= LEAST_CONFIDENCE
}
