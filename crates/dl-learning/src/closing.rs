//! The checks that end a run without equivalence questions: of each answer that the result rests on.

use itertools::Itertools;
use querent_ontology::Graph;
use querent_oracle::Answer;

use crate::equivalence::Comparison;
use crate::inquiry::Inquiry;
use crate::memory::Example;
use crate::outcome::Trouble;
use crate::settings::Learner;
use crate::votes::Basis;

/// What became of a hypothesis.
pub enum Verdict {
    Right(Basis),
    /// This instance is positive, and strictly more general.
    Weaker(Graph),
}

impl Inquiry<'_> {
    /// The answers about a hypothesis and its frontier characterise it, so no slip in any other
    /// can matter.
    pub(crate) fn test_frontier(&mut self, hypothesis: &Graph) -> Result<Verdict, Trouble> {
        let frontier = self.background.frontier(hypothesis);
        let mut doubted = Vec::new();
        for member in &frontier {
            match self.is_positive(member)? {
                Answer::Yes => return Ok(Verdict::Weaker(member.clone())),
                Answer::No => {}
                Answer::Unknown => doubted.push(member.clone()),
            }
        }

        let mut basis = Basis::default();
        let is_confirmed = self.check(hypothesis, true)?;
        basis.add(is_confirmed);
        let mut doubt = match self.clear_doubts(doubted, Some(hypothesis))? {
            Comparison::Same => None,
            Comparison::Counterexample(instance) => return Ok(Verdict::Weaker(instance)),
            Comparison::Unknown(instance) => Some(instance),
        };
        let example = Example::of(hypothesis, self.background);
        if !is_confirmed && self.first_denial(&example, false).is_none() {
            doubt = Some(hypothesis.clone());
        }

        let asks_twice = self.settings.learner == Learner::Guided || self.may_slip();
        for member in &frontier {
            basis.add(!asks_twice || self.check(member, false)?);
        }
        match doubt {
            Some(instance) => Err(self.unsure(&instance)),
            None => Ok(Verdict::Right(basis)),
        }
    }

    /// A counterexample that a sample need not have: a "yes" from before an answer was changed, or a
    /// doubt for which an atom was kept.
    pub(crate) fn overlooked(&mut self, hypothesis: &Graph) -> Result<Option<Graph>, Trouble> {
        let background = self.background;
        // The teacher may rightly see more, by axioms that we do not use.
        if background.incomplete.is_empty() {
            let positives = self.memory.answers().iter().filter(|answer| answer.is_positive);
            let mut instances = positives.map(|answer| &answer.example.facts);
            if let Some(missed) = instances.find(|facts| !background.entails(facts, hypothesis)) {
                return Ok(Some(missed.clone()));
            }
        }

        if !self.looks_for_lapses() {
            return Ok(None);
        }
        let doubted = self.doubts.keys().cloned().collect();
        Ok(match self.clear_doubts(doubted, Some(hypothesis))? {
            Comparison::Counterexample(instance) => Some(instance),
            Comparison::Same | Comparison::Unknown(_) => None,
        })
    }

    /// Without a frontier, any "no" may be why an atom was kept or an individual left out. Had it
    /// been a slip, its stand-in would be positive; so it is only asked again if too few deny that.
    pub(crate) fn confirm_noes(&mut self, hypothesis: Option<&Graph>) -> Result<Basis, Trouble> {
        let noes = self.memory.answers().iter().rev().filter(|answer| !answer.is_positive);
        let mut basis = Basis::default();
        for facts in noes.map(|answer| answer.example.facts.clone()).collect_vec() {
            self.poll()?;
            let is_safe = !self.may_slip() || self.is_ruled_out(&facts, hypothesis);
            basis.add(is_safe || self.check_example(Example::exactly(facts), false)?);
        }
        Ok(basis)
    }

    fn is_ruled_out(&self, facts: &Graph, hypothesis: Option<&Graph>) -> bool {
        let is_backed = |facts: &Graph| self.is_backed(&Example::of(facts, self.background), false);
        is_backed(facts)
            || hypothesis
                .and_then(|hypothesis| self.stand_in(facts, hypothesis))
                .is_some_and(|stand_in| is_backed(&stand_in))
    }
}
