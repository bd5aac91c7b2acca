//! Why a learner within a language stops before it converges.

use querent_oracle::Halt;

use crate::knowledge::Contradiction;

#[derive(Debug)]
pub enum Stop {
    Halt(Halt),
    /// Nothing in the language agrees with the answers.
    Contradiction,
}

impl Stop {
    /// The learner cannot go on, though nothing broke.
    pub fn because(reason: impl Into<String>) -> Self {
        Self::Halt(Halt::Stopped(reason.into()))
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Contradiction> for Stop {
    fn from(_: Contradiction) -> Self {
        Self::Contradiction
    }
}
