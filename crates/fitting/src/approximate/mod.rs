//! The most accurate concept, where none fits.

mod catalogue;
mod conjunctions;
mod generalise;

pub use conjunctions::Exhaustive;
pub use generalise::generalise;
