//! What a model's constraints rest on.

use std::fmt::Debug;

use querent_vocabulary::{Assignment, Ground};

/// Knows the answers behind a model: those of its run, or those that its file has kept.
pub trait Basis: Debug + Send + Sync {
    /// For one of the model's constraints.
    fn support(&self, constraint: &Ground) -> Support;
}

/// The answers behind one constraint.
#[derive(Clone, Debug, Default)]
pub struct Support {
    /// The rules that the teacher confirmed or gave, and that include it, as sentences.
    pub given: Vec<String>,
    /// The smallest rejected assignments that break it, and nothing else in the model.
    pub rejected: Vec<Assignment>,
    /// Accepted assignments and known solutions which show that the rest of the first is fine.
    pub accepted: Vec<Assignment>,
}
