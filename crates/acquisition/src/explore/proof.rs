//! SAT, for what the local search cannot settle: whether a limit follows from the others.

use querent_solver::{Literal, Outcome, Prover, Task};
use querent_vocabulary::{Network, Vocabulary};

use super::evidence::Evidence;
use super::limit::Excess;
use crate::claims::Claims;

/// The conflicts that one proof may take. They are few, since a run has hundreds of proofs and can do without any.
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
        for restriction in network.restrictions() {
            self.prover.require_if(literal, restriction);
        }
        for sum in network.sums() {
            self.prover.require_sum_if(literal, sum);
        }
        for bound in network.bounds() {
            self.prover.require_bound_if(literal, bound);
        }
        literal
    }

    /// A solution under `assumptions` in which the reading is reached.
    pub fn reach(&mut self, evidence: &Evidence, aim: Excess, assumptions: &[Literal]) -> Outcome {
        let below =
            evidence.candidate(aim.candidate).measure.claims(self.vocabulary, aim.reading - 1);
        let is_reached = self.prover.literal();
        for bound in &below.bounds {
            self.prover.require_breach_if(is_reached, bound);
        }
        let relation = Claims { bounds: Vec::new(), ..below }.network(self.vocabulary, None);
        for restriction in relation.restrictions() {
            self.prover.require_if(is_reached, &restriction.negated());
        }
        for sum in relation.sums() {
            self.prover.require_sum_if(is_reached, &sum.negated());
        }
        let outcome = self.prover.solve(&[assumptions, &[is_reached]].concat(), CONFLICTS);
        self.prover.require_any([!is_reached]);
        outcome
    }
}
