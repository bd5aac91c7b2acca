//! Concepts, queries, axioms and instances as text.

mod definition;
mod functional;
mod instance;
mod literals;
mod notations;
mod sparql;
mod statements;

pub use definition::Definition;
pub(crate) use literals::literal;
pub use sparql::Sparql;
