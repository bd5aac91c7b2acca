//! What there is to learn.

use querent_vocabulary::{Assignment, Bias, Network, Vocabulary};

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
}

impl Problem {
    /// Whether `assignment` keeps to the domains and to the background knowledge.
    pub(crate) fn admits(&self, assignment: &Assignment) -> bool {
        assignment.suits(&self.vocabulary) && self.known.admits(&self.vocabulary, assignment)
    }
}
