//! RDF: collects triples, and maps them to axioms after "OWL 2 Mapping to RDF Graphs".
//!
//! Unlike that mapping, it needs no declarations: a property that has none is known by its use.

mod axioms;
mod declarations;
mod expressions;
mod linked;
mod parse;
mod triples;
mod vocabulary;

pub use axioms::translate;
pub use linked::read_json_ld;
pub use parse::{read_turtle, read_xml};
pub use triples::Triples;
