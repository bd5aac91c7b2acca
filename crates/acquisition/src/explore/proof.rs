//! SAT, for what the local search cannot settle: whether a limit follows from the others.

use querent_solver::{Literal, Outcome, Prover, Task};
use querent_vocabulary::{Bound, Network, Vocabulary};

use super::evidence::Excess;
use super::theory::Theory;
use crate::Claims;

/// The conflicts that one proof may take.
const CONFLICTS: u32 = 400;

/// A solver that holds some constraints.
pub struct Proof<'a> {
    prover: Prover<'a>,
    vocabulary: &'a Vocabulary,
}

impl<'a> Proof<'a> {
    /// With the constraints of all `networks`.
    pub fn new(vocabulary: &'a Vocabulary, networks: &[&'a Network]) -> Self {
        let task = Task::new(vocabulary, vocabulary.variables());
        let task = networks.iter().fold(task, |task, network| task.under(network));
        Self { prover: Prover::new(&task), vocabulary }
    }

    /// A literal under which all of `network` holds.
    pub fn optional(&mut self, network: &Network) -> Literal {
        let literal = self.prover.literal();
        network.restrictions().for_each(|restriction| self.prover.require_if(literal, restriction));
        network.sums().for_each(|sum| self.prover.require_sum_if(literal, sum));
        network.bounds().for_each(|bound| self.prover.require_bound_if(literal, bound));
        literal
    }

    /// A solution under `assumptions` in which the reading is reached.
    pub fn reach(&mut self, theory: &Theory, aim: Excess, assumptions: &[Literal]) -> Outcome {
        let mut claims = Claims::default();
        theory.evidence.candidate(aim.candidate).measure.claim(
            self.vocabulary,
            aim.reading - 1,
            &mut claims,
        );
        let is_reached = self.prover.literal();
        claims
            .bounds
            .iter()
            .for_each(|bound: &Bound| self.prover.require_breach_if(is_reached, bound));
        let relation = Claims { bounds: Vec::new(), ..claims }.network(self.vocabulary, None);
        relation.restrictions().for_each(|it| self.prover.require_if(is_reached, &it.negated()));
        relation.sums().for_each(|sum| self.prover.require_sum_if(is_reached, &sum.negated()));
        let outcome = self.prover.solve(&[assumptions, &[is_reached]].concat(), CONFLICTS);
        self.prover.require_any([!is_reached]);
        outcome
    }
}
