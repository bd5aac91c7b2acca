//! Concepts, queries, axioms and instances as text.

mod functional;
mod instance;
mod literals;
mod notations;
mod sparql;
mod statements;

pub(crate) use literals::literal;
pub use sparql::Sparql;
