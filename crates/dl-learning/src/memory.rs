//! The answers so far, and what they imply about other instances.

use std::cell::{OnceCell, RefCell};

use fixedbitset::FixedBitSet;
use querent_ontology::{Effort, Graph, ROOT, Simulation, Stop, Universal};
use querent_oracle::{Answer, Exchange, Grounds, Question};
use rustc_hash::FxHashMap;

use crate::background::Background;

/// The most steps that go into one comparison: some milliseconds. Giving up only costs a question.
const STEPS_PER_COMPARISON: u64 = 100_000;

/// What the oracle has said. An instance has one answer that stands, however often it was asked.
#[derive(Default)]
pub struct Memory {
    /// In the order in which they were first given.
    answers: Vec<Labelled>,
    /// By the facts of an instance: its votes for "yes", less those for "no".
    margins: FxHashMap<Graph, isize>,
}

/// An instance, ready to be compared with others.
pub struct Example {
    pub facts: Graph,
    /// `None` inside, if the facts are inconsistent.
    shape: OnceCell<Option<Shape>>,
}

/// An example and its answer.
pub struct Labelled {
    pub example: Example,
    pub is_positive: bool,
}

/// What a comparison needs, which depends on the language of the target.
enum Shape {
    /// A tree that holds in the pattern holds wherever that is simulated.
    ForTrees {
        /// `None` if it is the model.
        pattern: Option<Graph>,
        /// As much of the universal model as is worth looking at.
        model: Graph,
        /// Those that the pattern asks for somewhere, and those that the model has somewhere. Most comparisons
        /// fail on these alone.
        needed: FixedBitSet,
        present: FixedBitSet,
    },
    ForQueries(RefCell<Universal>),
}

impl Memory {
    /// Where an instance has had several answers, the majority stands, and at a tie the last.
    pub fn of(earlier: impl Iterator<Item = Labelled>) -> Self {
        let mut memory = Self::default();
        for Labelled { example, is_positive } in earlier {
            let margin = memory.add_vote(&example.facts, is_positive);
            memory.set(example, if margin == 0 { is_positive } else { margin > 0 });
        }
        memory
    }

    /// The answers that stand.
    pub fn answers(&self) -> &[Labelled] {
        &self.answers
    }

    /// Takes in a first answer. One that stands already is not counted again, nor changed.
    pub fn note(&mut self, example: Example, is_positive: bool) {
        self.presume(&example.facts, is_positive);
        if self.answer_to(&example.facts).is_none() {
            self.answers.push(Labelled { example, is_positive });
        }
    }

    /// Makes this the answer that stands.
    pub fn set(&mut self, example: Example, is_positive: bool) {
        match self.answers.iter_mut().find(|earlier| earlier.example.facts == example.facts) {
            Some(earlier) => earlier.is_positive = is_positive,
            None => self.answers.push(Labelled { example, is_positive }),
        }
    }

    pub fn forget(&mut self, facts: &Graph) {
        self.answers.retain(|earlier| earlier.example.facts != *facts);
        self.margins.remove(facts);
    }

    /// The one that stands for these very facts.
    pub fn answer_to(&self, facts: &Graph) -> Option<bool> {
        let earlier = self.answers.iter().find(|earlier| earlier.example.facts == *facts)?;
        Some(earlier.is_positive)
    }

    /// By how many votes this answer leads.
    pub fn margin(&self, facts: &Graph, is_positive: bool) -> isize {
        self.margins.get(facts).map_or(0, |margin| margin * sign(is_positive))
    }

    /// Gives this answer the first vote, unless there have been votes.
    pub fn presume(&mut self, facts: &Graph, is_positive: bool) {
        self.margins.entry(facts.clone()).or_insert(sign(is_positive));
    }

    /// Gives the new margin of "yes".
    pub fn add_vote(&mut self, facts: &Graph, is_positive: bool) -> isize {
        let margin = self.margins.entry(facts.clone()).or_default();
        *margin += sign(is_positive);
        *margin
    }
}

fn sign(is_positive: bool) -> isize {
    if is_positive { 1 } else { -1 }
}

impl Example {
    /// Without the facts that say nothing more.
    pub fn of(instance: &Graph, background: &Background) -> Self {
        Self::exactly(background.trimmed(instance))
    }

    /// For the facts of another example. Trimming them again might number their nodes anew.
    pub fn exactly(facts: Graph) -> Self {
        Self { facts, shape: OnceCell::new() }
    }

    /// Whether every target that this is an answer to has `other` as an answer too.
    fn maps_to(&self, other: &Self, background: &Background, stop: &Stop) -> bool {
        if self.facts == other.facts {
            return true;
        }
        let effort = &mut Effort::new(STEPS_PER_COMPARISON, stop);
        let outcome = match (self.shape(background), other.shape(background)) {
            (
                Some(Shape::ForTrees { pattern, model: own, needed, .. }),
                Some(Shape::ForTrees { model, present, .. }),
            ) if needed.is_subset(present) => {
                Simulation::new(pattern.as_ref().unwrap_or(own), model).holds(ROOT, ROOT, effort)
            }
            (_, Some(Shape::ForQueries(model))) => {
                model.borrow_mut().answers(&self.facts, ROOT, effort)
            }
            _ => return false,
        };
        outcome == Ok(true)
    }

    fn shape(&self, background: &Background) -> Option<&Shape> {
        self.shape.get_or_init(|| Shape::of(&self.facts, background)).as_ref()
    }
}

impl Labelled {
    /// What an exchange from before this run says about an instance.
    pub fn recalled(exchange: Exchange, background: &Background) -> Option<Self> {
        let graph = |instance| background.names.graph(instance).ok();
        let (instance, is_positive) = match (&exchange.question, &exchange.grounds) {
            (Question::Instance(instance), _) if exchange.answer != Answer::Unknown => {
                (graph(instance)?, exchange.answer == Answer::Yes)
            }
            (Question::Equivalence(hypothesis), Some(Grounds::Counterexample(instance))) => {
                let instance = graph(instance)?;
                let is_covered = background.entails(&instance, &graph(hypothesis)?);
                (instance, !is_covered)
            }
            _ => return None,
        };
        if !background.is_consistent(&instance) {
            return None;
        }
        Some(Self { example: Example::of(&instance, background), is_positive })
    }

    /// Whether `example` has to get the same answer.
    pub fn implies(&self, example: &Example, background: &Background, stop: &Stop) -> bool {
        if self.is_positive {
            self.example.maps_to(example, background, stop)
        } else {
            example.maps_to(&self.example, background, stop)
        }
    }
}

impl Shape {
    fn of(facts: &Graph, background: &Background) -> Option<Self> {
        if !background.language.is_tree() {
            Some(Self::ForQueries(background.universal(facts)?.into()))
        } else if background.is_forward() {
            Some(Self::for_trees(None, background.model(facts)?.graph))
        } else {
            let model = background.universal(facts)?.unravelled(1 + background.features.nesting);
            Some(Self::for_trees(Some(facts.mirrored()), model))
        }
    }

    fn for_trees(pattern: Option<Graph>, model: Graph) -> Self {
        let classes =
            |graph: &Graph| graph.all_classes().map(|(_, class)| class.0 as usize).collect();
        let needed = classes(&pattern.as_ref().unwrap_or(&model).from_root(ROOT));
        Self::ForTrees { pattern, present: classes(&model), model, needed }
    }
}
