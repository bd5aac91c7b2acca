//! What a fit gives, at its end and on the way.

use querent_ontology::Concept;
use serde::Serialize;

use crate::size::Size;

/// What is known about the examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The concept separates them.
    Fits,
    /// It is proved that no concept does.
    NoneFits,
    /// Neither is known.
    Stopped,
}

/// The result.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitted {
    /// The best that was found.
    pub concept: Concept,
    /// Whether it fits, or anything could.
    pub status: Status,
    /// Whether it is proved that no concept is more accurate, or as accurate and smaller.
    pub is_optimal: bool,
    /// The depth at which the product method cut the concept off, if it did.
    pub cut_at: Option<usize>,
    /// Why the method gave up before it was stopped.
    pub refusal: Option<String>,
    /// With a world: the best concept of each size that beats all smaller ones.
    pub front: Vec<Concept>,
    /// The next best concepts that were come across, the best first.
    pub rivals: Vec<Concept>,
}

/// The best concept so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// On the examples.
    pub accuracy: f64,
    /// Its size.
    pub size: Size,
}

impl Status {
    /// For a best concept with so many `errors`, and with or without a proof that none fits.
    pub(crate) fn of(errors: usize, none_fits: bool) -> Self {
        if errors == 0 {
            Self::Fits
        } else if none_fits {
            Self::NoneFits
        } else {
            Self::Stopped
        }
    }
}

impl Fitted {
    /// With no claim that `concept` is optimal.
    pub(crate) fn unproved(concept: Concept, status: Status) -> Self {
        Self {
            concept,
            status,
            is_optimal: false,
            cut_at: None,
            refusal: None,
            front: Vec::new(),
            rivals: Vec::new(),
        }
    }
}
