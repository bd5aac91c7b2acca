//! The answers so far, and what they imply about other instances.

use std::cell::{OnceCell, RefCell};

use querent_ontology::{Effort, Graph, ROOT, Simulation, Stop, Universal};
use querent_oracle::{Answer, Exchange, Grounds, Question};

use crate::background::Background;

/// The most steps that go into one comparison: some milliseconds. Giving up only costs a question.
const STEPS_PER_COMPARISON: u64 = 100_000;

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
    /// Whether it was asked again, and stood.
    pub is_checked: bool,
}

/// What a comparison needs, which depends on the language of the target.
enum Shape {
    /// A tree that holds in the pattern holds wherever that is simulated.
    ForTrees {
        /// `None` if it is the model.
        pattern: Option<Graph>,
        /// As much of the universal model as is worth looking at.
        model: Graph,
    },
    ForQueries(RefCell<Universal>),
}

impl Example {
    /// Without the facts that say nothing more.
    pub fn of(instance: &Graph, background: &Background) -> Self {
        Self { facts: background.trimmed(instance), shape: OnceCell::new() }
    }

    /// Whether every target that this is an answer to has `other` as an answer too.
    fn maps_to(&self, other: &Self, background: &Background, stop: &Stop) -> bool {
        if self.facts == other.facts {
            return true;
        }
        let effort = &mut Effort::new(STEPS_PER_COMPARISON, stop);
        let outcome = match (self.shape(background), other.shape(background)) {
            (
                Some(Shape::ForTrees { pattern, model: own }),
                Some(Shape::ForTrees { model, .. }),
            ) => Simulation::new(pattern.as_ref().unwrap_or(own), model).holds(ROOT, ROOT, effort),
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
    pub fn unchecked(example: Example, is_positive: bool) -> Self {
        Self { example, is_positive, is_checked: false }
    }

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
        Some(Self::unchecked(Example::of(&instance, background), is_positive))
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
            Some(Self::ForTrees { pattern: None, model: background.model(facts)?.graph })
        } else {
            let model = background.universal(facts)?.unravelled(1 + background.features.nesting);
            Some(Self::ForTrees { pattern: Some(facts.mirrored()), model })
        }
    }
}
