//! Runs that fit a concept to examples.

mod columns;
mod examples;
mod fit;
mod inputs;
mod prepared;
mod report;

pub use fit::{Fit, TIME_LIMIT};
pub use inputs::Inputs;
pub use report::{Contender, FitReport, Guarantee, Misclassified, Validation};
