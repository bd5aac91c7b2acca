//! Asking a question again, until one answer leads by enough votes to be safe.

use querent_ontology::Graph;
use querent_oracle::Answer;

use crate::inquiry::{Asking, Inquiry};
use crate::memory::Example;
use crate::outcome::Trouble;

/// The most chance that a repeated question settles on the wrong answer. A run closes with some
/// dozens of checks, and their chances add up to its risk.
const RISK_PER_CHECK: f64 = 0.002;
/// An answer that was given once is not confirmed, whatever the `error_rate`.
const FEWEST_VOTES: isize = 2;
/// A question is given up when it has got "I don't know" so often. Once may be a lapse.
pub const MAX_TIMES_DOUBTED: usize = 2;
/// Slips that were seen are set against this many more answers than there were, so that their rate
/// is defined and modest in a short run.
const PRIOR_ANSWERS: usize = 2;

/// The answers that a result rests on.
#[derive(Clone, Copy, Default)]
pub struct Basis {
    /// How many lead by enough votes.
    pub confirmed: usize,
    /// How many the oracle gave or implied once, and could not give again.
    pub unconfirmed: usize,
}

impl Basis {
    pub fn add(&mut self, is_confirmed: bool) {
        if is_confirmed {
            self.confirmed += 1;
        } else {
            self.unconfirmed += 1;
        }
    }
}

impl Inquiry<'_> {
    /// By how many votes an answer has to lead, when a question is repeated.
    pub(crate) fn lead(&self) -> usize {
        (libm::log(RISK_PER_CHECK) / libm::log(self.odds_of_slip())).ceil().max(1.0) as usize
    }

    /// The chance that one of these answers is wrong. Slips that were seen count towards the rate.
    pub(crate) fn risk(&self, basis: Basis) -> f64 {
        let seen_rate =
            self.overruled as f64 / (self.memory.answers().len() + PRIOR_ANSWERS) as f64;
        let rate = self.settings.error_rate.max(seen_rate);
        let risk_per_check = libm::pow(rate / (1.0 - rate), self.lead() as f64);
        (basis.confirmed as f64 * risk_per_check + basis.unconfirmed as f64 * rate).min(1.0)
    }

    /// Whether these very facts have had this answer often enough.
    pub(crate) fn is_settled(&self, facts: &Graph, is_positive: bool) -> bool {
        self.memory.margin(facts, is_positive) >= self.votes_to_confirm()
    }

    /// Whether so many answers imply this one for `example` that it is as safe as if it were settled.
    pub(crate) fn is_backed(&self, example: &Example, is_positive: bool) -> bool {
        let mut votes = 0;
        for other in self.memory.answers().iter().rev() {
            if other.is_positive == is_positive
                && other.implies(example, self.background, &self.stop)
            {
                votes += self.memory.margin(&other.example.facts, is_positive);
                if votes >= self.votes_to_confirm() {
                    return true;
                }
            }
        }
        false
    }

    /// Asks until one answer leads, or gives `None` if the oracle cannot say. Earlier votes count.
    /// Without any, what is `expected` starts with one, for the answers that imply it.
    pub(crate) fn vote(&mut self, facts: &Graph, expected: bool) -> Result<Option<bool>, Trouble> {
        let settled = [true, false].into_iter().find(|&answer| self.is_settled(facts, answer));
        if self.may_slip() && settled.is_some() {
            return Ok(settled);
        }

        self.memory.presume(facts, expected);
        for _ in 0..self.most_votes() {
            let Some(answer) = self.one_vote(facts)? else { return Ok(None) };
            self.memory.add_vote(facts, answer);
            if self.is_settled(facts, expected) {
                return Ok(Some(expected));
            }
            if self.memory.margin(facts, !expected) >= self.lead() as isize {
                return Ok(Some(!expected));
            }
        }
        Err(Trouble::stopped(format!(
            "the answers about {} keep changing. Decide on one, and change the others; or raise \
             `error_rate`",
            self.background.quoted(facts)
        )))
    }

    fn one_vote(&mut self, facts: &Graph) -> Result<Option<bool>, Trouble> {
        while self.times_doubted(facts) < MAX_TIMES_DOUBTED {
            let answer = self.ask(facts, Asking::Again)?;
            if answer != Answer::Unknown {
                return Ok(Some(answer == Answer::Yes));
            }
        }
        Ok(None)
    }

    fn votes_to_confirm(&self) -> isize {
        FEWEST_VOTES.max(self.lead() as isize)
    }

    /// By Chernoff's bound, a teacher who slips at the stated rate has overturned a wrong first
    /// answer by then, except with the chance `RISK_PER_CHECK`.
    fn most_votes(&self) -> usize {
        let distance = (self.lead() + 1) as f64;
        // This leaves room for one more slip, at any rate.
        let fewest = distance + 2.0;
        if !self.may_slip() {
            return fewest as usize;
        }
        let rate = self.settings.error_rate;
        let surprise_needed =
            -libm::log(RISK_PER_CHECK) - distance / 2.0 * libm::log(self.odds_of_slip());
        let surprise_per_vote = -libm::log(4.0 * rate * (1.0 - rate)) / 2.0;
        (surprise_needed / surprise_per_vote).max(fewest).ceil() as usize
    }

    fn odds_of_slip(&self) -> f64 {
        self.settings.error_rate / (1.0 - self.settings.error_rate)
    }
}
