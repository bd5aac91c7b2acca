//! The commands that work with what was learned.

mod change;
pub mod check;
pub mod export;
pub mod solve;
mod subject;
pub mod why;

pub use change::Changes;
