//! What a run gives, on the way and at its end.

use querent_ontology::{Concept, Node};
use querent_oracle::Halt;

/// How it is before a question.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The best concept so far. There is none before the first member.
    pub best: Option<Concept>,
    /// The parts of the likely concepts, those that matter most first.
    pub at_stake: Vec<Concept>,
    /// About how many questions are left.
    pub left: usize,
}

/// The result.
#[derive(Clone, Debug, PartialEq)]
pub struct Learned {
    /// How the questions ended.
    pub ending: Ending,
    /// Up to ten concepts with different members, the best first. None if no member is known.
    pub candidates: Vec<Concept>,
    /// The estimated chance that the class has just the members of the first.
    pub chance: f64,
    /// The things that the first gets wrong by their labels.
    pub exceptions: Vec<Node>,
    /// Those that the teacher was unsure of, and that the other labels do not settle.
    pub uncertain: Vec<Node>,
    /// How many answers were outvoted, as slips.
    pub overruled: usize,
}

/// How the questions ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No thing is likely to go against the first candidate.
    Settled,
    /// The search found no concept that agrees with the labels. That proves nothing.
    Unexplained,
    /// Nothing that was asked about belongs.
    NoMember,
    /// It was stopped.
    Halted(Halt),
}
