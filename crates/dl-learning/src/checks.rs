//! Deliberate checks. No question is asked whose answer is implied, so a slip only shows in these.

use querent_ontology::Graph;
use querent_oracle::Answer;

use crate::inquiry::{Asking, Inquiry};
use crate::memory::{Example, Labelled};
use crate::outcome::Trouble;

/// After a wrong "yes" every answer is "no". So after this many, what they rest on is checked. At
/// even odds, such a run is rare enough for the check to cost next to nothing.
const SUSPICIOUS_NOES: usize = 16;
/// A vote is given up after this many times as many answers as it needs at least. By then, a
/// teacher who slips at the stated rate would long have settled it.
const VOTES_PER_LEAD: isize = 10;
/// So many answers may be taken back in any run, so that a few slips never end one.
const RETRACTIONS_ALLOWED: usize = 3;
/// On top of those come the slips that the `error_rate` predicts for a long run, of so many answers.
const ANSWERS_IN_A_LONG_RUN: f64 = 800.0;
/// Slips that were seen are set against this many more answers than there were, so that their rate
/// is defined and modest in a short run.
const PRIOR_ANSWERS: usize = 2;

impl Inquiry<'_> {
    /// Checks that `positive` still gets a "yes", if that has begun to look doubtful.
    pub(crate) fn guard(&mut self, positive: impl FnOnce() -> Graph) -> Result<(), Trouble> {
        if self.noes_in_a_row >= SUSPICIOUS_NOES {
            self.noes_in_a_row = 0;
            self.check(&positive(), true)?;
        }
        Ok(())
    }

    /// Asks about an instance whose answer should be known. False if the oracle cannot say.
    pub(crate) fn check(&mut self, instance: &Graph, expected: bool) -> Result<bool, Trouble> {
        let example = Example::of(instance, self.background);
        match self.vote(&example.facts, expected)? {
            Some(answer) if answer != expected => Err(self.reconcile(example, answer)),
            answer => Ok(answer.is_some()),
        }
    }

    /// Takes in a counterexample, unless an earlier answer denies that it is positive.
    pub(crate) fn note_positive(&mut self, instance: &Graph) -> Result<(), Trouble> {
        let example = Example::of(instance, self.background);
        if self.first_denial(&example, true).is_some() {
            return Err(self.reconcile(example, true));
        }
        self.answers.push(Labelled::unchecked(example, true));
        Ok(())
    }

    /// Makes sure that `hypothesis` gives every answer that the oracle gave.
    pub(crate) fn audit(&mut self, hypothesis: &Graph) -> Result<(), Trouble> {
        let differs = |earlier: &Labelled| {
            self.background.entails(&earlier.example.facts, hypothesis) != earlier.is_positive
        };
        match self.answers.iter().position(differs) {
            // The teacher may rightly see more, by axioms that we do not use.
            Some(index) if self.background.incomplete.is_empty() => Err(self.reconsider(index)),
            _ => Ok(()),
        }
    }

    /// The chance that one of so many checks went wrong. Slips that were seen count towards the rate.
    pub(crate) fn risk(&self, checks: usize) -> f64 {
        let seen_rate = self.overruled as f64 / (self.answers.len() + PRIOR_ANSWERS) as f64;
        let rate = self.settings.error_rate.max(seen_rate);
        let risk_per_check = libm::pow(rate / (1.0 - rate), self.lead() as f64);
        (checks as f64 * risk_per_check).min(1.0)
    }

    pub(crate) fn collapse(&self) -> Trouble {
        Trouble::Collapse(format!(
            "answers that were confirmed contradict each other, if the target is in {:?} and uses \
             only the signature",
            self.background.language
        ))
    }

    /// Asks until one answer leads, or gives `None` at an "I don't know". What is `expected` starts
    /// with a vote of its own, but is asked at least once.
    fn vote(&mut self, facts: &Graph, expected: bool) -> Result<Option<bool>, Trouble> {
        let lead = self.lead() as isize;
        let mut margin = 1;
        for _ in 0..VOTES_PER_LEAD * lead {
            match self.ask(facts, Asking::Again)? {
                Answer::Unknown => return Ok(None),
                answer if (answer == Answer::Yes) == expected => margin += 1,
                _ => margin -= 1,
            }
            if margin >= lead && margin > 1 {
                return Ok(Some(expected));
            }
            if margin <= -lead {
                return Ok(Some(!expected));
            }
        }
        Err(Trouble::stopped("the answers to one question keep changing"))
    }

    /// The first answer by which `example` cannot have this one.
    fn first_denial(&self, example: &Example, is_positive: bool) -> Option<usize> {
        self.answers.iter().position(|earlier| {
            earlier.is_positive != is_positive
                && earlier.implies(example, self.background, &self.stop)
        })
    }

    /// `example` has this answer, against what was thought. Finds the answer that misled.
    fn reconcile(&mut self, example: Example, is_positive: bool) -> Trouble {
        let last_opposite = self.answers.iter().rposition(|other| other.is_positive != is_positive);
        let suspect = self.first_denial(&example, is_positive).or(last_opposite);
        self.answers.push(Labelled { example, is_positive, is_checked: true });
        match suspect {
            Some(index) => self.reconsider(index),
            None => self.collapse(),
        }
    }

    /// Asks again what got the answer at `index`. Unless that is taken back, the run is over.
    fn reconsider(&mut self, index: usize) -> Trouble {
        let suspect = &self.answers[index];
        if suspect.is_checked {
            return self.collapse();
        }
        let expected_slips = (ANSWERS_IN_A_LONG_RUN * self.settings.error_rate) as usize;
        if self.overruled == RETRACTIONS_ALLOWED + expected_slips {
            return Trouble::stopped(
                "too many answers were taken back; if that is to be expected, raise `error_rate`",
            );
        }

        let facts = suspect.example.facts.clone();
        let was_positive = suspect.is_positive;
        match self.vote(&facts, was_positive) {
            Err(trouble) => trouble,
            Ok(Some(is_positive)) if is_positive == was_positive => self.collapse(),
            Ok(_) => {
                tracing::info!("an earlier answer is taken back");
                self.overruled += 1;
                self.answers.remove(index);
                Trouble::Retraction
            }
        }
    }
}
