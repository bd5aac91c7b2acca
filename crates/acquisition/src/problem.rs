//! What there is to learn.

use std::sync::Arc;

use querent_oracle::Rule;
use querent_vocabulary::{Assignment, Bias, Network, Quantity, Vocabulary};

/// What the learner is told.
#[derive(Debug)]
pub struct Problem {
    /// The variables and their domains.
    pub vocabulary: Vocabulary,
    /// The constraints that could be learned. If there are none, `guided` looks for every kind of
    /// rule that it knows.
    pub bias: Bias,
    /// Background knowledge. No question breaks it.
    pub known: Network,
    /// Assignments that are known to be acceptable.
    pub solutions: Vec<Assignment>,
    /// What is left to ask of the model that `known` is from, if it is from one.
    pub earlier: Earlier,
}

/// An earlier model, which may have been for another size.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    /// Whether its run finished. Then the usual rules have been asked about, and only what an answer points to is.
    pub is_finished: bool,
    /// The quantities that it limited, and whose limits may be others now. Each list makes one question.
    pub families: Vec<Vec<Arc<Quantity>>>,
    /// The rules that may hold in new places.
    pub rules: Vec<Rule>,
}

impl Problem {
    /// Whether `assignment` keeps to the domains and to the background knowledge.
    pub(crate) fn admits(&self, assignment: &Assignment) -> bool {
        assignment.suits(&self.vocabulary) && self.known.admits(&self.vocabulary, assignment)
    }
}
