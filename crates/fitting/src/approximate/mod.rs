//! Good concepts without SAT: a first fit, or the most accurate concept where none fits.

mod catalogue;
mod conjunctions;
mod greedy;
mod layer;

pub use conjunctions::Exhaustive;
pub use greedy::{grow, grow_strictly};
