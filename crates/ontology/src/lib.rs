//! Reads OWL, reasons with it, and builds compact models. It knows nothing of learning.
//!
//! ```
//! use querent_ontology::*;
//!
//! let knowledge = KnowledgeBase::parse(
//!     "Prefix(: = <http://example.org/zoo#>)
//!      Ontology(
//!          SubClassOf(:Shark ObjectSomeValuesFrom(:eats :Fish))
//!          ClassAssertion(:Shark :bruce)
//!      )",
//! )?;
//! let bruce = knowledge.names.finder().find("bruce")?;
//! let model = Reasoner::new(&knowledge)?.model(&[bruce]);
//! let known = model.graph.concept(model.roots[0]);
//! assert_eq!(ShortNames::new(&knowledge.names).manchester(&known), "Shark and (eats some Fish)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod concept;
mod graph;
mod knowledge;
mod names;
mod read;
mod reason;
mod signature;
mod value;
mod write;

pub use concept::{Concept, Role};
pub use graph::{Atom, Effort, GaveUp, Graph, Lack, Node, Product, ROOT, Simulation, Stop};
pub use knowledge::{Axiom, Incomplete, KnowledgeBase};
pub use names::{
    ClassId, Entity, Finder, IndividualId, Names, PropertyId, RoleId, ShortNames, XSD,
};
pub use querent_oracle::Instance;
pub use read::{MissingImports, NESTING, ReadError};
pub use reason::{Element, INVERSES, Inconsistent, Model, Origin, Reasoner, Universal, World};
pub use signature::Signature;
pub use value::{Facet, Test, Value};
