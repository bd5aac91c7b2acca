//! What the jobs on ontologies share, and the two that learn nothing.

mod instances;
mod notations;
mod ontology;
mod survey;
mod symbols;

pub use instances::{Individual, Instances};
pub use notations::{CLOSED_WORLD, Notations, unused_axioms};
pub use ontology::Ontology;
pub use survey::Survey;
pub use symbols::symbols;
