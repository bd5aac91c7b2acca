//! The IRIs of a knowledge base, as small numbers, and as people type and read them.

mod annotation;
mod base;
mod entity;
mod find;
mod iri;
mod short;
mod table;
mod thing;

pub(crate) use annotation::Annotation;
pub(crate) use base::{Base, is_absolute};
pub use entity::{ClassId, Entity, IndividualId, PropertyId, RoleId};
pub use find::Finder;
pub(crate) use iri::{OBO, OWL, RDF, RDFS, STANDARD_PREFIXES, bracketed, obo_iri, standard_iri};
pub use iri::{XSD, local_name};
pub use short::ShortNames;
pub use table::Names;
pub(crate) use table::Term;
pub use thing::{Among, Thing, ThingFinder};
