//! The answers so far, and what they imply about other instances.

use std::cell::{OnceCell, RefCell};

use querent_ontology::{Effort, Graph, ROOT, Simulation, Stop, Universal};
use querent_oracle::{Answer, Exchange, Grounds, Question};

use crate::Background;

/// The most steps that go into one comparison. Giving up only costs a question.
const COMPARISON: u64 = 100_000;

/// An instance, ready to be compared with others.
pub struct Example {
    pub facts: Graph,
    shape: OnceCell<Option<Shape>>,
}

enum Shape {
    /// A tree that holds in the first graph holds wherever that is simulated. The second is as much
    /// of the universal model as is worth looking at.
    Tree(Option<Graph>, Graph),
    Query(RefCell<Universal>),
}

pub struct Fact {
    pub example: Example,
    pub is_positive: bool,
    /// Whether it was asked again, and stood.
    pub is_checked: bool,
}

impl Example {
    pub fn new(facts: Graph) -> Self {
        Self { facts, shape: OnceCell::new() }
    }

    /// Whether every target that this is an answer to has `other` as an answer too.
    pub fn maps_to(&self, other: &Self, background: &Background, stop: &Stop) -> bool {
        let effort = &mut Effort::new(COMPARISON, stop);
        self.facts == other.facts
            || Ok(true)
                == match (self.shape(background), other.shape(background)) {
                    (Some(Shape::Tree(pattern, own)), Some(Shape::Tree(_, model))) => {
                        Simulation::new(pattern.as_ref().unwrap_or(own), model)
                            .holds(ROOT, ROOT, effort)
                    }
                    (_, Some(Shape::Query(model))) => {
                        model.borrow_mut().answers(&self.facts, ROOT, effort)
                    }
                    _ => Ok(false),
                }
    }

    fn shape(&self, background: &Background) -> Option<&Shape> {
        let shape = || {
            Some(match background.language.is_tree() {
                true if background.is_forward() => {
                    Shape::Tree(None, background.model(&self.facts)?.graph)
                }
                true => {
                    let model = background
                        .universal(&self.facts)?
                        .unravelled(1 + background.features.nesting);
                    Shape::Tree(Some(self.facts.mirrored()), model)
                }
                false => Shape::Query(background.universal(&self.facts)?.into()),
            })
        };
        self.shape.get_or_init(shape).as_ref()
    }
}

impl Fact {
    /// What an exchange from before this run says about an instance.
    pub fn recalled(
        Exchange { question, answer, grounds }: Exchange,
        background: &Background,
    ) -> Option<Self> {
        let graph = |instance| background.names.graph(instance).ok();
        let (instance, is_positive) = match (&question, &grounds) {
            (Question::Instance(instance), _) if answer != Answer::Unknown => {
                (graph(instance)?, answer == Answer::Yes)
            }
            (Question::Equivalence(hypothesis), Some(Grounds::Counterexample(instance))) => {
                (graph(instance)?, !background.entails(&graph(instance)?, &graph(hypothesis)?))
            }
            _ => return None,
        };
        background.model(&instance)?;
        Some(Self {
            example: Example::new(background.trimmed(&instance)),
            is_positive,
            is_checked: false,
        })
    }

    /// Whether `example` has to get the same answer.
    pub fn implies(&self, example: &Example, background: &Background, stop: &Stop) -> bool {
        match self.is_positive {
            true => self.example.maps_to(example, background, stop),
            false => example.maps_to(&self.example, background, stop),
        }
    }
}
