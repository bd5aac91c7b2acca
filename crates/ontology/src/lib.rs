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
//! let stop = never_stop();
//! let model = Reasoner::new(&knowledge, &stop)?.model(&[bruce], &stop)?;
//! let known = model.graph.concept(model.roots[0]);
//! assert_eq!(ShortNames::new(&knowledge.names).manchester(&known), "Shark and (eats some Fish)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod concept;
mod excerpt;
mod explain;
mod graph;
mod knowledge;
mod modules;
mod names;
mod reach;
mod read;
mod reason;
mod signature;
mod statement;
mod stop;
mod value;
mod write;

pub use concept::{Concept, NESTING, Role};
pub use explain::Reason;
pub use graph::{Atom, Effort, GaveUp, Graph, Lack, Node, Product, ROOT, Simulation};
pub use knowledge::{Axiom, Incomplete, KnowledgeBase};
pub use modules::Modules;
pub use names::{
    Among, ClassId, Entity, Finder, IndividualId, Names, PropertyId, RoleId, ShortNames, Thing,
    ThingFinder, XSD, local_name,
};
pub use querent_oracle::Instance;
pub use read::{Document, DocumentName, ENDINGS, MissingImports, ReadError, is_document};
pub use reason::{
    CanonicalModel, Element, INVERSES, Inconsistent, Origin, ReasonError, Reasoner, Universal,
    World,
};
pub use signature::Signature;
pub use statement::Statement;
pub use stop::{Poller, Stop, Stopped, never_stop};
pub use value::{Facet, Moment, Test, Value};
pub use write::{Definition, Sparql};
