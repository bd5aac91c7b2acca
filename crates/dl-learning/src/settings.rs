//! How to learn.

use serde::Serialize;

/// An algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Learner {
    /// Asks as little as it can.
    #[default]
    Guided,
    /// The published algorithm for membership questions.
    Frontier,
    /// The published algorithm for membership and equivalence questions.
    Product,
}

/// How to learn.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The algorithm.
    pub learner: Learner,
    /// If given, samples may stand in for equivalence questions.
    pub guarantee: Option<Guarantee>,
    /// Whether to go through frontiers of exponential size.
    pub is_exhaustive: bool,
    /// The share of the answers that may be wrong.
    pub error_rate: f64,
    /// Fixes the samples.
    pub seed: u64,
    /// Whether a run still counts as complete if it is stopped when it asks for an answer again. It is
    /// for answers that were given before there were such checks, and leaves out those on the way.
    pub may_skip_closing: bool,
    /// Whether to spend some questions on keeping all of them small, as a person needs.
    pub wants_small_questions: bool,
}

/// Except with a chance of `delta`, the result is wrong on at most a share `epsilon` of the individuals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Guarantee {
    /// The share of the individuals that may be wrong.
    pub epsilon: f64,
    /// The chance that more are.
    pub delta: f64,
}

impl Settings {
    /// The published learners ask what their papers do.
    pub fn keeps_questions_small(&self) -> bool {
        self.wants_small_questions && self.learner == Learner::Guided
    }
}

impl Learner {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Guided, Self::Frontier, Self::Product];

    /// What configs call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guided => "guided",
            Self::Frontier => "frontier",
            Self::Product => "product",
        }
    }
}

impl Guarantee {
    /// How many draws stand in for the equivalence question of this `round`, from 1. Each round
    /// takes half of the `delta` that is left.
    pub fn draws(self, round: usize) -> usize {
        let surprise_needed = round as f64 * libm::log(2.0) - libm::log(self.delta);
        let surprise_per_draw = -libm::log1p(-self.epsilon);
        (surprise_needed / surprise_per_draw).ceil() as usize
    }
}
