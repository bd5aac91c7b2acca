//! Runs that acquire constraints.

mod asker;
mod build;
mod caveats;
mod conflict;
mod example;
mod explain;
mod model;
mod report;
mod verify;
mod wishes;
mod worded;

pub use asker::Constraints;
pub use conflict::{Conflict, Overruled};
pub use example::Example;
pub use explain::Explanation;
pub use model::{Inspection, Model};
pub use report::ConstraintsReport;
pub use verify::Verdict;
