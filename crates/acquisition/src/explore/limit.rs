//! A limit on a candidate's reading, and what it rests on.

use querent_vocabulary::Assignment;

use crate::catalogue::CandidateId;

#[derive(Clone, Debug)]
pub struct Limit {
    /// No higher reading is acceptable.
    pub at: i64,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The teacher gave it, so it is not only right but tight.
    Given,
    /// The teacher confirmed a rule that has it.
    Confirmed,
    /// This assignment was rejected, and nothing else is likely to be the reason.
    Witness(Assignment),
    /// It follows from the other limits.
    Implied,
    Presumed,
    /// The teacher does not know about what breaks it.
    Doubted,
}

/// How far a candidate is known to go.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The highest reading in the known solutions, or else the floor.
    pub past: i64,
    /// How many of those have enough of its variables to tell that it is kept low.
    pub telling: u32,
    /// The highest reading that was accepted, or else the floor.
    pub accepted: i64,
    pub limit: Option<Limit>,
}

/// A reading that was never accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Excess {
    pub candidate: CandidateId,
    pub reading: i64,
}

impl Limit {
    /// Whether the teacher stands behind it.
    pub fn is_sure(&self) -> bool {
        !matches!(self.basis, Basis::Presumed | Basis::Doubted)
    }

    /// The rejection that it rests on, if it does on one.
    pub fn witness(&self) -> Option<&Assignment> {
        match &self.basis {
            Basis::Witness(rejected) => Some(rejected),
            _ => None,
        }
    }
}
