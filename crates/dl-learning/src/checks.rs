//! Deliberate checks, and the search for the answer that misled. No question is asked whose answer
//! is implied, so a slip only shows in these.

use itertools::Itertools;
use querent_ontology::Graph;
use querent_oracle::Halt;

use crate::inquiry::Inquiry;
use crate::memory::{Example, Labelled};
use crate::outcome::Trouble;

/// After a wrong "yes" every answer is "no". So after this many, what they rest on is checked. At
/// even odds, such a run is rare enough for the check to cost next to nothing.
const SUSPICIOUS_NOES: usize = 16;
/// So many answers may be taken back in any run, so that a few slips never end one.
const RETRACTIONS_ALLOWED: usize = 3;
/// On top of those come the slips that the `error_rate` predicts for a long run, of so many answers.
const ANSWERS_IN_A_LONG_RUN: f64 = 800.0;

impl Inquiry<'_> {
    /// Checks that `positive` still gets a "yes", if that has begun to look doubtful.
    pub(crate) fn guard(&mut self, positive: impl FnOnce() -> Graph) -> Result<(), Trouble> {
        if self.noes_in_a_row >= SUSPICIOUS_NOES {
            self.noes_in_a_row = 0;
            self.check(&positive(), true)?;
        }
        Ok(())
    }

    /// Makes sure that no answer denies what the others show to be `positive`. Every part of it
    /// would count as rejected, and no question would be asked that could show the slip.
    pub(crate) fn cross_check(&mut self, positive: impl FnOnce() -> Graph) -> Result<(), Trouble> {
        if !self.looks_for_lapses() {
            return Ok(());
        }
        let example = Example::of(&positive(), self.background);
        let Some(denial) = self.first_denial(&example, true) else { return Ok(()) };
        if self.background.incomplete.is_empty() {
            return Err(self.contradiction(Some(denial)));
        }
        // By axioms that we do not use, both may be right.
        self.find_slip(Some(denial))
    }

    /// Whether to look for lapses before anything has failed. Answers that were given before there
    /// were such checks are replayed without them.
    pub(crate) fn looks_for_lapses(&self) -> bool {
        self.may_slip() && !self.settings.may_skip_closing
    }

    /// Asks about an instance whose answer should be known. False if the oracle cannot say.
    pub(crate) fn check(&mut self, instance: &Graph, expected: bool) -> Result<bool, Trouble> {
        self.check_example(Example::of(instance, self.background), expected)
    }

    pub(crate) fn check_example(
        &mut self,
        example: Example,
        expected: bool,
    ) -> Result<bool, Trouble> {
        let standing = self.memory.answer_to(&example.facts);
        let answer = match self.vote(&example.facts, expected) {
            Err(Trouble::Halt(Halt::Stopped(_)))
                if self.settings.may_skip_closing
                    && standing == Some(expected)
                    && self.memory.margin(&example.facts, expected) > 0 =>
            {
                None
            }
            outcome => outcome?,
        };

        let Some(answer) = answer else { return Ok(false) };
        if standing == Some(!answer) {
            self.memory.set(example, answer);
            return Err(self.retraction());
        }
        if answer != expected {
            return Err(self.reconcile(example, answer));
        }
        Ok(true)
    }

    /// Takes in a counterexample, unless an earlier answer denies that it is positive.
    pub(crate) fn note_positive(&mut self, instance: &Graph) -> Result<(), Trouble> {
        let example = Example::of(instance, self.background);
        let denial = self.first_denial(&example, true);
        self.memory.note(example, true);
        if denial.is_some() { Err(self.contradiction(denial)) } else { Ok(()) }
    }

    /// Makes sure that `hypothesis` gives every answer that the oracle gave.
    pub(crate) fn audit(&mut self, hypothesis: &Graph) -> Result<(), Trouble> {
        let differs = |earlier: &Labelled| {
            self.background.entails(&earlier.example.facts, hypothesis) != earlier.is_positive
        };
        match self.memory.answers().iter().position(differs) {
            // The teacher may rightly see more, by axioms that we do not use.
            Some(index) if self.background.incomplete.is_empty() => {
                Err(self.contradiction(Some(index)))
            }
            _ => Ok(()),
        }
    }

    /// The answers cannot all be right, and the one at `suspect` is among those that clash. Unless
    /// one is taken back, the run is over.
    pub(crate) fn contradiction(&mut self, suspect: Option<usize>) -> Trouble {
        match self.find_slip(suspect) {
            Ok(()) => self.collapse(suspect),
            Err(trouble) => trouble,
        }
    }

    /// Asks again, until an answer is taken back: what got the one at `first`, and then, if slips are
    /// expected, whatever other answers do not back. It returns if they all stand.
    pub(crate) fn find_slip(&mut self, first: Option<usize>) -> Result<(), Trouble> {
        let mut unconfirmed = None;
        for index in self.suspects(first) {
            let Labelled { example, is_positive } = &self.memory.answers()[index];
            let was_positive = *is_positive;
            if self.is_settled(&example.facts, was_positive)
                || self.may_slip() && self.is_backed(example, was_positive)
            {
                continue;
            }

            let facts = example.facts.clone();
            match self.vote(&facts, was_positive)? {
                Some(is_positive) if is_positive == was_positive => {}
                Some(is_positive) => {
                    self.memory.set(Example::exactly(facts), is_positive);
                    return Err(self.retraction());
                }
                None => unconfirmed = unconfirmed.or(Some(facts)),
            }
        }

        let Some(facts) = unconfirmed else { return Ok(()) };
        self.memory.forget(&facts);
        Err(self.retraction())
    }

    /// The first answer by which `example` cannot have this one.
    pub(crate) fn first_denial(&self, example: &Example, is_positive: bool) -> Option<usize> {
        self.memory.answers().iter().position(|earlier| {
            earlier.is_positive != is_positive
                && earlier.implies(example, self.background, &self.stop)
        })
    }

    /// Each "yes" goes before any "no", and the latest first: a wrong one is followed by few others.
    fn suspects(&self, first: Option<usize>) -> Vec<usize> {
        let answers = self.memory.answers();
        let searched = if self.may_slip() { answers.len() } else { 0 };
        let others = (0..searched).rev().sorted_by_key(|&index| !answers[index].is_positive);
        first.into_iter().chain(others).unique().collect()
    }

    /// `example` has this answer, against what was thought.
    fn reconcile(&mut self, example: Example, is_positive: bool) -> Trouble {
        let answers = self.memory.answers();
        let last_opposite = answers.iter().rposition(|other| other.is_positive != is_positive);
        let suspect = self.first_denial(&example, is_positive).or(last_opposite);
        self.memory.set(example, is_positive);
        self.contradiction(suspect)
    }

    /// Counts an answer that was taken back.
    fn retraction(&mut self) -> Trouble {
        let expected_slips = (ANSWERS_IN_A_LONG_RUN * self.settings.error_rate) as usize;
        if self.overruled == RETRACTIONS_ALLOWED + expected_slips {
            return Trouble::stopped(
                "too many answers were taken back; if that is to be expected, raise `error_rate`",
            );
        }
        tracing::info!("an earlier answer is taken back");
        self.overruled += 1;
        self.noes_in_a_row = 0;
        Trouble::Retraction
    }

    fn collapse(&self, suspect: Option<usize>) -> Trouble {
        let hint = suspect.map_or(String::new(), |index| {
            let Labelled { example, is_positive } = &self.memory.answers()[index];
            let answer = if *is_positive { "yes" } else { "no" };
            format!(", such as the \"{answer}\" to {}", self.background.quoted(&example.facts))
        });
        Trouble::Collapse(format!(
            "answers that were confirmed contradict each other, if the target is in {:?} and uses \
             only the signature. Change one{hint}; or widen the `language` or the `signature`",
            self.background.language
        ))
    }
}
