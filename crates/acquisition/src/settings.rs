//! Which learner runs, and how.

use serde::{Deserialize, Serialize};

/// An algorithm for constraint acquisition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    /// Learns the problem's structure as it goes, to ask few questions of an imperfect teacher.
    Guided,
    /// One constraint from each negative example.
    QuAcq,
    /// All the constraints that a negative example violates.
    MQuAcq,
    /// Violated constraints that do not overlap.
    MQuAcq2,
    /// MQuAcq-2 that ignores "I don't know".
    Om1,
    /// MQuAcq-2 that learns the constraints behind "I don't know".
    Om2,
}

impl Learner {
    /// Every learner.
    pub const ALL: [Self; 6] =
        [Self::Guided, Self::QuAcq, Self::MQuAcq, Self::MQuAcq2, Self::Om1, Self::Om2];

    /// Its name in a config.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guided => "guided",
            Self::QuAcq => "quacq",
            Self::MQuAcq => "mquacq",
            Self::MQuAcq2 => "mquacq2",
            Self::Om1 => "mquacq2-om1",
            Self::Om2 => "mquacq2-om2",
        }
    }
}

/// How the published learners find the scope of a violated constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FindScope {
    /// FindScope, which asks about every part.
    Plain,
    /// FindScope-2, which skips the parts whose answer follows from the bias.
    Two,
}

/// How the published learners find the constraints on a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FindC {
    /// The original FindC. It assumes that a scope has one constraint, and misses any others.
    Single,
    /// FindC for any number of constraints on a scope.
    Several,
}

/// All that decides a run, besides the problem, the generator and the answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The algorithm.
    pub learner: Learner,
    /// Fixes every random choice.
    pub seed: u64,
    /// The share of answers that may be wrong, below one half. Only `guided` takes it into account.
    pub error_rate: f64,
    /// Whether the teacher is a person. A person tires, may mark only some of a clash, and would repeat a
    /// slip about a rule if asked again at once.
    pub is_person: bool,
    /// Whether `guided` takes well-supported patterns on trust.
    pub presume: bool,
    /// The most variables in a question.
    pub question_size: Option<usize>,
    /// The most variables in a question that searches. Closing checks, and questions that need more, may
    /// go past it.
    pub search_size: Option<usize>,
    /// Whether `guided` goes beyond a given language, when answers call for it.
    pub grow: bool,
    /// Whether a run that is stopped in the checks beyond its language still counts as complete. It is
    /// for answers that were given before there were such checks.
    pub may_skip_closing: bool,
    /// Whether marks, rules and limits are taken as they are first given. It is for answers from when
    /// they always were, which other questions would leave unfinished. The risk counts what is unchecked.
    pub takes_first_word: bool,
    /// Whether to end with questions that test whether the language was strong enough.
    pub checks: bool,
    /// By default `Plain` for QuAcq, and `Two` for the others.
    pub find_scope: Option<FindScope>,
    /// The variant of FindC.
    pub find_c: FindC,
    /// Whether MQuAcq-2 and its variants ask first about the missing edges of near-cliques.
    pub analyze_and_learn: bool,
    /// OM1 stops when more than this share of the answers is "I don't know"...
    pub cutoff: f64,
    /// ...and at least this many questions have been asked.
    pub cutoff_after: usize,
}

impl Settings {
    /// The defaults for `learner`.
    pub fn new(learner: Learner) -> Self {
        Self {
            learner,
            seed: 1,
            error_rate: 0.0,
            is_person: false,
            presume: false,
            question_size: None,
            search_size: None,
            grow: true,
            may_skip_closing: false,
            takes_first_word: false,
            checks: true,
            find_scope: None,
            find_c: FindC::Several,
            analyze_and_learn: false,
            cutoff: 0.3,
            cutoff_after: 200,
        }
    }
}
