//! Reports, for people.

mod common;
mod concept;
mod constraints;
mod fitting;
mod knowledge;
mod report;
mod rivals;
mod solved;
mod sweep;

pub use common::{Readable, some_of};
pub use constraints::Statements;
