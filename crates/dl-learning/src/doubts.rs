//! Coming back to an "I don't know" that the result depends on.

use querent_ontology::{Effort, Graph};
use querent_oracle::Answer;

use crate::equivalence::Comparison;
use crate::inquiry::{Asking, Inquiry};
use crate::memory::Example;
use crate::outcome::Trouble;
use crate::votes::MAX_TIMES_DOUBTED;

/// The most steps that go into a product which only spares a question: some milliseconds.
const STEPS_PER_STAND_IN: u64 = 200_000;

impl Inquiry<'_> {
    /// As [`Self::is_positive`], but an earlier "I don't know" is not the last word.
    pub(crate) fn insist(&mut self, instance: &Graph) -> Result<Answer, Trouble> {
        let answer = self.is_positive(instance)?;
        if answer != Answer::Unknown {
            return Ok(answer);
        }
        let example = Example::of(instance, self.background);
        if self.times_doubted(&example.facts) >= MAX_TIMES_DOUBTED {
            return Ok(Answer::Unknown);
        }
        self.ask_and_note(example, Asking::Again)
    }

    /// Looks for a counterexample among instances that got "I don't know".
    pub(crate) fn clear_doubts(
        &mut self,
        doubted: Vec<Graph>,
        hypothesis: Option<&Graph>,
    ) -> Result<Comparison, Trouble> {
        let mut outcome = Comparison::Same;
        for instance in doubted {
            match self.clear_doubt(instance, hypothesis)? {
                Comparison::Same => {}
                found @ Comparison::Counterexample(_) => return Ok(found),
                unknown @ Comparison::Unknown(_) => outcome = unknown,
            }
        }
        Ok(outcome)
    }

    /// What `instance` has in common with a positive `hypothesis`. That is positive if `instance` is,
    /// and says less, so that more answers bear on it. `None` if it is of no use, or too large.
    pub(crate) fn stand_in(&self, instance: &Graph, hypothesis: &Graph) -> Option<Graph> {
        let effort = &mut Effort::new(STEPS_PER_STAND_IN, &self.stop);
        let common = self.background.product(hypothesis, instance, effort).ok()?;
        (!self.background.entails(&common, hypothesis)).then_some(common)
    }

    /// By the other answers; else by asking again; else by asking about its stand-in.
    fn clear_doubt(
        &mut self,
        instance: Graph,
        hypothesis: Option<&Graph>,
    ) -> Result<Comparison, Trouble> {
        if hypothesis.is_some_and(|hypothesis| self.background.entails(&instance, hypothesis)) {
            return Ok(Comparison::Same);
        }
        let stand_in = hypothesis.and_then(|hypothesis| self.stand_in(&instance, hypothesis));
        if let Some(stand_in) = &stand_in
            && self.first_denial(&Example::of(stand_in, self.background), true).is_some()
        {
            return Ok(Comparison::Same);
        }

        for asked in [Some(instance.clone()), stand_in].into_iter().flatten() {
            match self.insist(&asked)? {
                Answer::Yes => return Ok(Comparison::Counterexample(asked)),
                Answer::No => return Ok(Comparison::Same),
                Answer::Unknown => {}
            }
        }
        Ok(Comparison::Unknown(instance))
    }

    /// Ends a run that cannot do without an answer about `doubted`.
    pub(crate) fn unsure(&self, doubted: &Graph) -> Trouble {
        Trouble::stopped(format!(
            "the oracle is unsure whether the target is any more general than this. That depends \
             on {}: change its \"I don't know\" to a yes or a no",
            self.background.quoted(doubted)
        ))
    }
}
