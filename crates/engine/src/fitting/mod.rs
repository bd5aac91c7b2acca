//! Runs that fit a concept to examples.

mod columns;
mod examples;
mod fit;
mod inputs;
mod labels;
mod population;
mod prepared;
mod report;
mod scores;

pub use fit::{Fit, TIME_LIMIT};
pub use inputs::Inputs;
pub use report::{Contender, FitReport};
pub use scores::{Guarantee, Misclassified, Others, Validation};
