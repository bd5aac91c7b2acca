//! The search for a first solution.
//!
//! Until something whole is accepted, a "no" to anything whole may have any reason. So such rejections
//! are shelved, and plain solutions of the model are tried first.

use querent_oracle::Halt;
use querent_vocabulary::Assignment;

use super::evidence::Evidence;
use super::probe::{Budget, Prober};
use super::questioner::Questioner;
use super::theory::Theory;

/// The guesses for each state of the model. They are few, since a rejection can be followed up on its parts.
const GUESSES: usize = 3;
/// The guesses in all where it cannot, and there is no other way on.
const GUESSES_WITHOUT_PARTS: usize = 2_000;

#[derive(Default)]
pub struct Guessing {
    shelved: Vec<Assignment>,
    guesses: usize,
    /// The number of limits when those guesses began.
    limits: usize,
}

impl Guessing {
    /// Whether there is no solution yet, and guesses are left.
    pub fn goes_on(&mut self, evidence: &Evidence, is_partial: bool) -> bool {
        if evidence.has_solution() {
            return false;
        }
        if !is_partial {
            return self.guesses < GUESSES_WITHOUT_PARTS;
        }
        if self.limits != evidence.limit_count() {
            self.limits = evidence.limit_count();
            self.guesses = 0;
        }
        self.guesses < GUESSES
    }

    /// The rejections that wait for a first solution.
    pub fn shelved(&self) -> &[Assignment] {
        &self.shelved
    }

    pub fn shelve(&mut self, rejected: Assignment) {
        self.shelved.push(rejected);
    }

    /// Makes a guess if one is needed, and says whether it was.
    pub fn ask(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        prober: &mut Prober,
    ) -> Result<bool, Halt> {
        let inquiry = &mut *questioner.inquiry;
        let is_needed = !inquiry.accepts.partial || theory.evidence.has_unexplained();
        if !is_needed || !self.goes_on(&theory.evidence, inquiry.accepts.partial) {
            return Ok(false);
        }
        self.guesses += 1;
        let budget = Budget { mass: 0.0, size: inquiry.question_size, is_partial: false };
        if let Some(guess) = prober.probe(theory, budget, &mut inquiry.random)
            && guess.assignment.len() <= inquiry.question_size
        {
            questioner.ask(theory, &guess.assignment)?;
        }
        Ok(true)
    }
}
