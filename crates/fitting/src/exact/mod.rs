//! Concepts that fit: whether there is one, a first one, and the smallest.

mod branching;
mod common;
mod encoding;
mod outline;
mod rounds;
mod witness;

pub use branching::branch_and_bound;
pub use common::{Common, MAX_PRODUCT_STEPS};
pub use rounds::Rounds;
pub use witness::witness;
