//! Labelled examples, and how a concept does on them.

use querent_ontology::{
    Concept, Effort, GaveUp, Graph, IndividualId, Node, ROOT, Signature, Simulation, World,
};
use querent_solver::Random;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::confusion::Confusion;

/// A label is rare if fewer than one in so many examples have it.
const RARE: usize = 10;

/// Nodes of a universal model, each positive or negative.
#[derive(Clone, Debug)]
pub struct Sample<'a> {
    /// The model.
    pub model: &'a Graph,
    /// For languages beyond EL. The model is its graph.
    pub world: Option<&'a World>,
    /// What a concept may use. The model has no other symbols.
    pub signature: &'a Signature,
    /// With a world: the individuals that `value` may name, sorted.
    pub individuals: &'a [IndividualId],
    /// Each example's node, and whether it is positive.
    pub examples: Vec<(Node, bool)>,
}

impl<'a> Sample<'a> {
    /// A sample of `model`.
    pub fn new(
        model: &'a Graph,
        signature: &'a Signature,
        examples: impl IntoIterator<Item = (Node, bool)>,
    ) -> Self {
        Self {
            model,
            world: None,
            signature,
            individuals: &[],
            examples: examples.into_iter().collect(),
        }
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
        let examples = self.examples.iter().filter(|&&(_, label)| label == sign);
        examples.map(|&(node, _)| node).collect()
    }

    /// Without the negative examples.
    pub fn positives(&self) -> Self {
        let examples = self.examples.iter().copied().filter(|&(_, is_positive)| is_positive);
        Self { examples: examples.collect(), ..*self }
    }

    /// The label that some examples have, but so few that accuracy would all but ignore them.
    pub fn rare_label(&self) -> Option<bool> {
        [true, false].into_iter().find(|&label| {
            let count = self.signs().filter(|&sign| sign == label).count();
            count > 0 && RARE * count < self.examples.len()
        })
    }

    /// By example: whether it is an instance of the concept that `tree` spells.
    pub fn covered(&self, tree: &Graph, effort: &mut Effort) -> Result<Vec<bool>, GaveUp> {
        let mut simulation = Simulation::new(tree, self.model);
        self.examples.iter().map(|&(node, _)| simulation.holds(ROOT, node, effort)).collect()
    }

    /// By example: whether it is an instance of a concept that was fitted.
    pub fn instances(&self, concept: &Concept) -> Vec<bool> {
        if let Some(world) = self.world {
            let nodes = self.nodes();
            let instances = world.instances(concept, &nodes);
            return nodes.into_iter().map(|node| instances[node]).collect();
        }
        let tree = Graph::of(concept).expect("what is fitted is a tree");
        self.covered(&tree, &mut Effort::unlimited()).expect("the effort has no limit")
    }

    /// Adds how `concept` does on these examples to `earlier`.
    pub fn test(&self, concept: &Concept, earlier: Confusion) -> Confusion {
        earlier.with(self.signs().zip(self.instances(concept)))
    }

    /// Compares the result of [`Self::covered`] with the labels.
    pub fn confusion(&self, covered: &[bool]) -> Confusion {
        Confusion::default().with(self.signs().zip(covered.iter().copied()))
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

    /// The node of each example.
    pub(crate) fn nodes(&self) -> Vec<Node> {
        self.examples.iter().map(|&(node, _)| node).collect()
    }

    /// By example: whether it is positive.
    pub(crate) fn signs(&self) -> impl Iterator<Item = bool> {
        self.examples.iter().map(|&(_, sign)| sign)
    }

    #[inline]
    pub(crate) fn is_positive(&self, example: usize) -> bool {
        let (_, sign) = self.examples[example];
        sign
    }

    /// How many examples the concept that `tree` spells gets wrong.
    pub(crate) fn errors(&self, tree: &Graph, effort: &mut Effort) -> Result<usize, GaveUp> {
        Ok(self.confusion(&self.covered(tree, effort)?).errors())
    }

    /// In a random order, but with the positive examples first.
    fn shuffled(&self, seed: u64) -> Self {
        let mut shuffled = self.clone();
        shuffled.examples.shuffle(&mut Random::seed_from_u64(seed));
        shuffled.examples.sort_by_key(|&(_, sign)| !sign);
        shuffled
    }

    fn split(&self, is_for_testing: impl Fn(usize) -> bool) -> [Self; 2] {
        let mut training = Vec::new();
        let mut testing = Vec::new();
        for (position, &example) in self.examples.iter().enumerate() {
            if is_for_testing(position) {
                testing.push(example);
            } else {
                training.push(example);
            }
        }
        [training, testing].map(|examples| Self { examples, ..*self })
    }
}
