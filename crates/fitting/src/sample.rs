//! Labelled examples, and how a concept does on them.

use querent_ontology::{Concept, Effort, GaveUp, Graph, Node, ROOT, Signature, Simulation, World};
use querent_solver::Random;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde::Serialize;

/// Nodes of a universal model, each positive or negative.
#[derive(Clone, Debug)]
pub struct Sample<'a> {
    /// The model.
    pub model: &'a Graph,
    /// For languages beyond EL. The model is its graph.
    pub world: Option<&'a World>,
    /// What a concept may use. The model has no other symbols.
    pub signature: &'a Signature,
    /// Each example's node, and whether it is positive.
    pub examples: Vec<(Node, bool)>,
}

/// The four outcomes of classifying examples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Confusion {
    pub true_positives: usize,
    pub false_positives: usize,
    pub true_negatives: usize,
    pub false_negatives: usize,
}

impl<'a> Sample<'a> {
    /// A sample of `model`.
    pub fn new(
        model: &'a Graph,
        signature: &'a Signature,
        examples: impl IntoIterator<Item = (Node, bool)>,
    ) -> Self {
        Self { model, world: None, signature, examples: examples.into_iter().collect() }
    }

    /// A sample of the roots of `world`, with these signs.
    pub fn of_world(
        world: &'a World,
        signature: &'a Signature,
        signs: impl IntoIterator<Item = bool>,
    ) -> Self {
        Self {
            world: Some(world),
            ..Self::new(&world.graph, signature, world.roots.iter().copied().zip(signs))
        }
    }

    /// The nodes of the examples with this sign.
    pub fn signed(&self, sign: bool) -> Vec<Node> {
        self.examples
            .iter()
            .filter(move |example| example.1 == sign)
            .map(|example| example.0)
            .collect()
    }

    /// By example: whether it is an instance of the concept that `tree` spells.
    pub fn covered(&self, tree: &Graph, effort: &mut Effort) -> Result<Vec<bool>, GaveUp> {
        let mut simulation = Simulation::new(tree, self.model);
        self.examples.iter().map(|&(node, _)| simulation.holds(ROOT, node, effort)).collect()
    }

    /// By example: whether it is an instance of a concept that was fitted.
    pub fn instances(&self, concept: &Concept) -> Vec<bool> {
        if let Some(world) = self.world {
            let nodes: Vec<_> = self.examples.iter().map(|it| it.0).collect();
            let instances = world.instances(concept, &nodes);
            return nodes.into_iter().map(|node| instances[node]).collect();
        }
        let covered =
            Graph::of(concept).and_then(|it| self.covered(&it, &mut Effort::unlimited()).ok());
        covered.expect("what is fitted is a tree")
    }

    /// Adds how `concept` does on these examples to `earlier`.
    pub fn test(&self, concept: &Concept, earlier: Confusion) -> Confusion {
        earlier.with(self.examples.iter().map(|&(_, label)| label).zip(self.instances(concept)))
    }

    /// Compares the result of [`Self::covered`] with the labels.
    pub fn confusion(&self, covered: &[bool]) -> Confusion {
        let outcomes =
            self.examples.iter().zip(covered).map(|(example, &is_covered)| (example.1, is_covered));
        Confusion::default().with(outcomes)
    }

    /// Deals the examples into `parts` at random, with the signs spread evenly. For each part it
    /// gives the other examples to train on, and the part to test on.
    pub fn folds(&self, parts: usize, seed: u64) -> impl Iterator<Item = [Self; 2]> {
        let dealt = self.shuffled(seed);
        (0..parts).map(move |part| dealt.split(|position| position % parts == part))
    }

    /// The examples to train on, and a random `share` of each sign to test on.
    pub fn hold_out(&self, share: f64, seed: u64) -> [Self; 2] {
        let due = |position: usize| (position as f64 * share + 0.5) as usize;
        self.shuffled(seed).split(|position| due(position + 1) > due(position))
    }

    fn shuffled(&self, seed: u64) -> Self {
        let mut shuffled = self.clone();
        shuffled.examples.shuffle(&mut Random::seed_from_u64(seed));
        shuffled.examples.sort_by_key(|&(_, sign)| !sign);
        shuffled
    }

    fn split(&self, is_for_testing: impl Fn(usize) -> bool) -> [Self; 2] {
        [false, true].map(|wanted| {
            let examples = self.examples.iter().enumerate();
            let examples = examples.filter(|&(at, _)| is_for_testing(at) == wanted).map(|it| *it.1);
            Self { examples: examples.collect(), ..*self }
        })
    }
}

impl Confusion {
    /// With more outcomes: each a label, and what the concept says.
    pub fn with(mut self, outcomes: impl IntoIterator<Item = (bool, bool)>) -> Self {
        for outcome in outcomes {
            *match outcome {
                (true, true) => &mut self.true_positives,
                (false, true) => &mut self.false_positives,
                (false, false) => &mut self.true_negatives,
                (true, false) => &mut self.false_negatives,
            } += 1;
        }
        self
    }

    /// The number of examples.
    #[inline]
    pub fn total(&self) -> usize {
        self.true_positives + self.true_negatives + self.errors()
    }

    /// The number that are misclassified.
    #[inline]
    pub fn errors(&self) -> usize {
        self.false_positives + self.false_negatives
    }

    /// The share that are classified rightly.
    pub fn accuracy(&self) -> f64 {
        (self.total() - self.errors()) as f64 / self.total().max(1) as f64
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        2.0 * self.true_positives as f64 / (2 * self.true_positives + self.errors()).max(1) as f64
    }

    /// The accuracy of always giving the more common label.
    pub fn majority(&self) -> f64 {
        let positives = self.true_positives + self.false_negatives;
        positives.max(self.total() - positives) as f64 / self.total().max(1) as f64
    }
}
