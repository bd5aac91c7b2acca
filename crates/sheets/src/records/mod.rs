//! A table with a row for each thing, under a row of headings.

mod header;
mod marks;
mod numbers;
mod typed;

pub use header::Records;
pub use typed::{Datatype, Typed};
