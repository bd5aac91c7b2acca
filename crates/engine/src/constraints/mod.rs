//! Runs that acquire constraints.

mod answered;
mod asker;
mod build;
mod caveats;
mod conflict;
mod model;
mod report;
mod start;
mod verify;
mod wishes;
mod worded;

pub use asker::Constraints;
pub use conflict::{Conflict, Overruled};
pub use report::ConstraintsReport;
pub use verify::Verdict;
