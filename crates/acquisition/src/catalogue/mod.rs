//! The rules that are looked for when no language limits them.
//!
//! Every candidate is a [`Measure`] with an unknown limit, so a forbidden pair of values and "at most
//! so many nights" are learned alike. Candidates come in groups that would be one rule, such as
//! the same count for each person. The [`priors`] say how common each kind of rule is.

mod candidates;
mod earlier;
mod growth;
mod measure;
mod places;
pub mod priors;
mod quantities;
mod regions;
mod relations;
mod scopes;

use querent_vocabulary::Vocabulary;

pub use candidates::{Candidate, CandidateId, Catalogue, FamilyId, GroupId};
pub use growth::Growth;
pub use measure::{Form, Measure, Spelled, comparison};

/// How large a catalogue may be.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The candidates with a quantity.
    quantities: usize,
    /// The candidates in each set of relations, such as the pairs of values in one array.
    relations: usize,
}

impl Extent {
    /// It keeps a wait short, and has room for a month's roster with all its windows.
    pub const FULL: Self = Self { quantities: 30_000, relations: 12_000 };
    /// For closing checks, which have a few questions in any case.
    pub const BRIEF: Self = Self { quantities: 3_000, relations: 1_500 };
}

/// What the axes, the headings, the values and the data suggest.
pub fn suggested_by(vocabulary: &Vocabulary, extent: Extent) -> Catalogue {
    let mut catalogue = Catalogue::empty(vocabulary);
    relations::add(&mut catalogue, vocabulary, extent.relations);
    quantities::add(&mut catalogue, vocabulary, extent.quantities);
    catalogue
}
