//! Equivalence questions, and what is done about a reply that cannot be used.

use querent_ontology::Graph;
use querent_oracle::{Answer, Grounds, Halt, Instance, Question};

use crate::inquiry::{Asking, Inquiry};
use crate::memory::Example;
use crate::outcome::Trouble;

/// The reply to an equivalence question.
pub enum Comparison {
    Same,
    Counterexample(Graph),
    /// The oracle cannot say, about this query or instance.
    Unknown(Graph),
}

/// Or why it is none.
type Reply = Result<Comparison, String>;

impl Inquiry<'_> {
    /// Asks whether `hypothesis` is the target.
    pub(crate) fn compare(&mut self, hypothesis: &Graph) -> Result<Comparison, Trouble> {
        let mut reply = self.reply(hypothesis, Asking::First)?;
        if self.may_be_lapse(&reply, hypothesis)? {
            reply = self.reply(hypothesis, Asking::Again)?;
        }
        reply.or_else(|cause| {
            self.oracle.withdraw()?;
            Err(Halt::Failed(cause).into())
        })
    }

    fn reply(&mut self, hypothesis: &Graph, asking: Asking) -> Result<Reply, Trouble> {
        let question = Question::Equivalence(self.background.names.spell(hypothesis));
        let mut answer = self.put(&question, asking)?;
        // A counterexample shows itself to be one, but a "yes" may be a slip.
        for _ in 1..self.lead() {
            if answer == Answer::Yes {
                answer = self.put(&question, Asking::Again)?;
            }
        }
        tracing::debug!("is it `{}`? {answer:?}", self.background.text(hypothesis));

        let reply = match (answer, self.oracle.grounds()) {
            (Answer::Yes, _) => Ok(Comparison::Same),
            (Answer::Unknown, _) => Ok(Comparison::Unknown(hypothesis.clone())),
            (Answer::No, Some(Grounds::Counterexample(instance))) => {
                self.validate(&instance).map(Comparison::Counterexample)
            }
            (Answer::No, _) => {
                Err("the oracle rejected the hypothesis, and gave no counterexample".into())
            }
        };
        // A reply that could not be examined must not be withdrawn.
        if self.background.is_stopped() {
            self.poll()?;
        }
        Ok(reply)
    }

    /// Whether to ask once more, since the run might end on this reply.
    fn may_be_lapse(&mut self, reply: &Reply, hypothesis: &Graph) -> Result<bool, Trouble> {
        let background = self.background;
        Ok(match reply {
            Ok(Comparison::Same) => false,
            Ok(Comparison::Unknown(_)) => {
                !(background.has_frontiers() && background.is_consistent(hypothesis))
            }
            _ if !self.may_slip() => false,
            Ok(Comparison::Counterexample(instance))
                if background.entails(instance, hypothesis) =>
            {
                self.check(hypothesis, true)?
            }
            Ok(Comparison::Counterexample(instance)) => {
                self.first_denial(&Example::of(instance, background), true).is_some()
            }
            Err(_) => true,
        })
    }

    fn validate(&self, counterexample: &Instance) -> Result<Graph, String> {
        let instance = self.background.names.graph(counterexample).map_err(|iri| {
            format!("the oracle's counterexample uses <{iri}>, which the ontology does not name")
        })?;
        if !self.background.is_consistent(&instance) {
            return Err("the oracle's counterexample contradicts the ontology".into());
        }
        Ok(instance)
    }
}
