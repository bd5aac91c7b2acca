//! The bias: every constraint that could be learned.
//!
//! It is never listed. A scope is its variables and the number of its [`Kind`], and all scopes of
//! a kind share the candidates and the table of cells.

mod builder;
mod index;
mod kind;
mod relation;
mod scopes;

pub use builder::{BiasBuilder, BiasError};
pub use index::{Bias, ScopeId};
pub use kind::{Candidate, Kind};
pub use relation::{Constraint, Relation, RelationId};
