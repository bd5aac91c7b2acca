//! Individuals of a knowledge base as examples, and Angluin's way to let samples of them stand in
//! for equivalence questions.

use querent_ontology::{
    Effort, Graph, IndividualId, KnowledgeBase, Node, Origin, ROOT, ReasonError, Reasoner, Stop,
};
use querent_oracle::Answer;
use querent_solver::Random;
use rand::RngExt;
use serde::Serialize;

use crate::inquiry::Comparison;
use crate::{Background, Inquiry, Trouble};

/// An individual is shown with the facts around it, as far as they are no more than this.
const FACTS: usize = 5_000;

/// Except with a chance of `delta`, the result is wrong on at most a share `epsilon` of the individuals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Guarantee {
    pub epsilon: f64,
    pub delta: f64,
}

/// Some individuals, and all that is entailed about them.
#[derive(Clone, Debug, Default)]
pub struct Population {
    /// With every edge from both ends, unless only forward ones matter.
    graph: Graph,
    roots: Vec<Node>,
}

impl Population {
    /// `individuals` of `knowledge`, for a learner with this background.
    pub fn new(
        knowledge: &KnowledgeBase,
        individuals: &[IndividualId],
        background: &Background,
        stop: &Stop,
    ) -> Result<Self, ReasonError> {
        let everyone: Vec<IndividualId> = knowledge.names.all().collect();
        let needed = if background.is_forward() { individuals } else { &everyone };
        let model = Reasoner::around(knowledge, needed, stop)?
            .model(&[individuals, needed].concat(), stop)?;
        let (mut graph, origins) = (model.graph, model.origins);
        // The ontology makes anonymous individuals again, unless an assertion or a nested range called for them.
        let is_asserted = background.features.nesting > 0
            || knowledge
                .axioms
                .iter()
                .any(|it| matches!(it, querent_ontology::Axiom::Instance(..)));
        graph.retain(
            |_, _| true,
            |_, _, to| is_asserted && background.is_forward() || origins[to] != Origin::Anonymous,
        );
        let graph = if background.is_forward() { graph } else { graph.mirrored() };
        Ok(Self { graph, roots: model.roots[..individuals.len()].to_vec() })
    }

    /// How many individuals there are.
    pub fn size(&self) -> usize {
        self.roots.len()
    }

    /// The facts around the individual at `index`, which is their root.
    pub fn instance(&self, index: usize) -> Graph {
        let mut instance = Graph::top();
        for depth in 0.. {
            let Ok((wider, is_cut)) =
                self.graph.within(self.roots[index], depth, &mut Effort::unlimited())
            else {
                break;
            };
            if depth > 1 && wider.size() > FACTS {
                break;
            }
            instance = wider;
            if !is_cut {
                break;
            }
        }
        instance.from_root(ROOT).facts()
    }
}

impl Guarantee {
    /// How many draws stand in for the equivalence question of this `round`, from 1. Each round
    /// takes half of the `delta` that is left.
    pub fn draws(self, round: usize) -> usize {
        ((round as f64 * libm::log(2.0) - libm::log(self.delta)) / -libm::log1p(-self.epsilon))
            .ceil() as usize
    }
}

impl Inquiry<'_> {
    /// Looks for a positive individual that `hypothesis` misses. Those that it covers are positive
    /// anyway, and need no question.
    pub(crate) fn sample(
        &mut self,
        hypothesis: Option<&Graph>,
        population: &Population,
        draws: usize,
        random: &mut Random,
    ) -> Result<Comparison, Trouble> {
        // Once every individual has been drawn, more draws can show nothing new.
        let drawn: indexmap::IndexSet<usize> = match draws / 16 >= population.size() {
            true => (0..population.size()).collect(),
            false => (0..draws).map(|_| random.random_range(0..population.size())).collect(),
        };
        let mut outcome = Comparison::Same;
        for instance in drawn.into_iter().map(|index| population.instance(index)) {
            if hypothesis.is_none_or(|hypothesis| !self.background.entails(&instance, hypothesis)) {
                match self.is_positive(&instance)? {
                    Answer::Yes => return Ok(Comparison::Counterexample(instance)),
                    Answer::Unknown => outcome = Comparison::Unknown,
                    Answer::No => {}
                }
            }
        }
        Ok(outcome)
    }
}
