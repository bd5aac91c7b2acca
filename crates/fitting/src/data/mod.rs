//! What a concept beyond EL may say of particular values: tests on data, and links to individuals.

mod dates;
mod features;
mod links;
mod thresholds;

pub use features::Data;
pub use links::Links;
