//! Runs that learn a concept or a query by asking.

mod asker;
mod report;

pub use asker::Concepts;
pub use report::{ConceptReport, ConceptVerdict};
