//! What the learner and the teacher both know: variables, domains, the relation language, the
//! bias and the background constraints. Nothing here knows about learning.
//!
//! ```
//! use querent_vocabulary::{BiasBuilder, Declaration, DomainSpec, Network, Vocabulary};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[3], DomainSpec::Range(1, 3)))?;
//!
//! let mut bias = BiasBuilder::new(&vocabulary);
//! bias.add_relation("a < b")?;
//! assert_eq!(bias.build()?.size(), 6);
//!
//! let mut known = Network::new(&vocabulary);
//! known.add(&vocabulary, "all_different(x)")?;
//! assert_eq!(known.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
mod bias;
mod bound;
mod cliques;
mod data;
mod domain;
mod language;
pub mod layout;
pub mod limits;
mod network;
mod quantity;
mod restriction;
mod scope;
mod sorter;
mod sum;
mod table;
mod variables;
mod wire;

pub use assignment::Assignment;
pub use bias::{
    Bias, BiasBuilder, BiasError, Candidate, Constraint, Kind, Relation, RelationId, ScopeId,
};
pub use bound::{Bound, Interval};
pub use cliques::cover_by_cliques;
pub use data::{Data, Per};
pub use domain::{Domain, DomainSpec, Value};
pub use fixedbitset::FixedBitSet as BitSet;
pub use language::{Binary, Expr, Unary, is_name};
pub use layout::{Days, Layout};
pub use network::{Ground, Network};
pub use quantity::{Of, Quantity, Reach, Stretch, Units, Valuation};
pub use querent_settings::Mistake;
pub use restriction::Restriction;
pub use scope::Scope;
pub use sum::{Sum, Term};
pub use table::{Cell, Table};
pub use variables::{Array, Declaration, VarId, Vocabulary};
pub use wire::{NamedBound, NamedQuantity};
