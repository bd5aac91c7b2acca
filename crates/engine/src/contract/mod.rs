//! Checks a plugin against what learners expect of it.

mod examine;
mod generator;
mod oracle;
mod trial;

pub use examine::{small_problem, test_plugin};
pub use trial::Finding;
