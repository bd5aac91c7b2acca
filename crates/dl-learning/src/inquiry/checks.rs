//! Deliberate checks. No question is asked whose answer is implied, so a slip only shows in these.

use querent_ontology::Graph;
use querent_oracle::{Answer, Halt, Oracle};

use super::memory::{Example, Fact};
use super::{Inquiry, Trouble};

/// After a wrong "yes" every answer is "no". So after this many, what they rest on is checked.
const NOES: usize = 16;
/// The most chance that one check goes wrong.
const DOUBT: f64 = 0.002;

impl Inquiry<'_> {
    /// Checks that `positive` still gets a "yes", if that has begun to look doubtful.
    pub(crate) fn guard(&mut self, positive: impl FnOnce() -> Graph) -> Result<(), Trouble> {
        if self.noes_in_a_row < NOES {
            return Ok(());
        }
        self.noes_in_a_row = 0;
        self.check(&positive(), true).map(drop)
    }

    /// Asks about an instance whose answer should be known. False if the oracle cannot say.
    pub(crate) fn check(&mut self, instance: &Graph, expected: bool) -> Result<bool, Trouble> {
        let example = Example::new(self.background.trimmed(instance));
        match self.vote(&example.facts, expected)? {
            Some(answer) if answer != expected => Err(self.reconcile(example, answer)),
            answer => Ok(answer.is_some()),
        }
    }

    /// Takes in an answer that came unasked, such as a counterexample, unless an earlier one denies it.
    pub(crate) fn note(&mut self, instance: &Graph, is_positive: bool) -> Result<(), Trouble> {
        let example = Example::new(self.background.trimmed(instance));
        let denies = |fact: &Fact| {
            fact.is_positive != is_positive && fact.implies(&example, self.background, &self.stop)
        };
        if self.facts.iter().any(denies) {
            return Err(self.reconcile(example, is_positive));
        }
        self.facts.push(Fact { example, is_positive, is_checked: false });
        Ok(())
    }

    /// Makes sure that `hypothesis` gives every answer that the oracle gave.
    pub(crate) fn audit(&mut self, hypothesis: &Graph) -> Result<(), Trouble> {
        let differs = |fact: &Fact| {
            self.background.entails(&fact.example.facts, hypothesis) != fact.is_positive
        };
        let differing =
            self.facts.iter().position(differs).filter(|_| self.background.incomplete.is_empty());
        differing.map_or(Ok(()), |fact| Err(self.reconsider(fact)))
    }

    /// By how many votes an answer has to lead.
    pub(crate) fn lead(&self) -> usize {
        let odds = self.settings.error_rate / (1.0 - self.settings.error_rate);
        (libm::log(DOUBT) / libm::log(odds)).ceil().max(1.0) as usize
    }

    /// The chance that one of so many checks went wrong. Slips that were seen count towards the rate.
    pub(crate) fn risk(&self, checks: usize) -> f64 {
        let rate =
            self.settings.error_rate.max(self.overruled as f64 / (self.facts.len() + 2) as f64);
        (checks as f64 * libm::pow(rate / (1.0 - rate), self.lead() as f64)).min(1.0)
    }

    /// Asks until one answer leads. What is `expected` starts with a vote of its own.
    fn vote(&mut self, facts: &Graph, expected: bool) -> Result<Option<bool>, Trouble> {
        let (lead, mut agreement) = (self.lead() as isize, 0);
        for _ in 0..10 * lead {
            match self.ask(facts, Oracle::ask_again)? {
                Answer::Unknown => return Ok(None),
                answer => agreement += if (answer == Answer::Yes) == expected { 1 } else { -1 },
            }
            if agreement == (lead - 1).max(1) || agreement == -lead - 1 {
                return Ok(Some(expected == (agreement > 0)));
            }
        }
        Err(Halt::Stopped("the answers to one question keep changing".into()).into())
    }

    /// `example` has this answer, against what was thought. Finds the answer that misled.
    pub(crate) fn reconcile(&mut self, example: Example, is_positive: bool) -> Trouble {
        let is_opposed = |fact: &Fact| fact.is_positive != is_positive;
        let denies =
            |fact: &Fact| is_opposed(fact) && fact.implies(&example, self.background, &self.stop);
        let suspect =
            self.facts.iter().position(denies).or(self.facts.iter().rposition(is_opposed));
        self.facts.push(Fact { example, is_positive, is_checked: true });
        match suspect {
            Some(fact) => self.reconsider(fact),
            None => self.collapse(),
        }
    }

    fn reconsider(&mut self, index: usize) -> Trouble {
        let Fact { example, is_positive, is_checked } = &self.facts[index];
        let (facts, is_positive) = (example.facts.clone(), *is_positive);
        let allowed = 3 + (800.0 * self.settings.error_rate) as usize;
        if *is_checked {
            return self.collapse();
        } else if self.overruled == allowed {
            return Halt::Stopped(
                "too many answers were taken back; if that is to be expected, raise `error_rate`"
                    .into(),
            )
            .into();
        }
        match self.vote(&facts, is_positive) {
            Err(trouble) => trouble,
            Ok(Some(answer)) if answer == is_positive => self.collapse(),
            Ok(_) => {
                tracing::info!("an earlier answer is taken back");
                self.overruled += 1;
                self.facts.remove(index);
                Trouble::Retraction
            }
        }
    }

    pub(crate) fn collapse(&self) -> Trouble {
        Trouble::Collapse(format!(
            "answers that were confirmed contradict each other, if the target is in {:?} and uses only the signature",
            self.background.language
        ))
    }
}
