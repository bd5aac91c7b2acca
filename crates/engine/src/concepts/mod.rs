//! Runs that learn a concept or a query by asking: about invented `instances`, or for `labels` on real things.

mod captions;
mod instances;
mod labelled;
mod labels;
mod report;
mod roll;
mod sketch;
mod way;

pub use labelled::Labelled;
pub use report::{ConceptReport, ConceptVerdict};
pub use way::{Taught, Way};
