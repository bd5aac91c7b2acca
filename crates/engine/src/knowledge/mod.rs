//! What the jobs on ontologies share, and those that learn nothing.

mod asked;
mod catalogue;
mod instances;
mod membership;
mod notations;
mod ontology;
mod survey;
mod symbols;

pub use catalogue::{Catalogue, Census, Counted, Match};
pub use instances::{Individual, Instances};
pub use membership::Membership;
pub use notations::{CLOSED_WORLD, Notations, unused_axioms};
pub use ontology::Ontology;
pub use survey::Survey;
pub use symbols::symbols;
