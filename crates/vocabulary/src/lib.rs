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
//!
//! What can take seconds on a large problem has a twin whose name ends in `_until`. That takes a
//! callback, and ends with [`Unfinished::Stopped`] soon after the callback is true.

mod assignment;
mod bias;
mod bound;
pub mod calendar;
mod cliques;
mod data;
mod declaration;
mod domain;
mod enforced;
mod ground;
pub mod initials;
mod language;
pub mod layout;
mod leave;
pub mod limits;
mod linear;
mod name;
mod network;
mod quantity;
mod restriction;
mod roster;
mod scope;
mod shelf;
mod sorter;
mod stop;
mod sum;
mod table;
mod tabulate;
mod totals;
mod units;
mod variables;
mod wire;

pub use assignment::Assignment;
pub use bias::{
    Bias, BiasBuilder, BiasError, Candidate, Constraint, Kind, Relation, RelationId, ScopeId,
};
pub use bound::{Bound, Interval};
pub use cliques::cover_by_cliques;
pub use declaration::{Array, Data, Declaration, Per, Valuation, VarId};
pub use domain::{Domain, DomainSpec, Value};
pub use enforced::{Enforced, Test};
pub use fixedbitset::FixedBitSet as BitSet;
pub use ground::Ground;
pub use language::{Binary, Expr, Unary};
pub use layout::{Days, Layout};
pub use leave::WithLeave;
pub use name::is_name;
pub use network::Network;
pub use quantity::{Of, Quantity, Reach, Stretch};
pub use querent_settings::Mistake;
pub use restriction::Restriction;
pub use roster::{Person, Roster, position_of_person};
pub use scope::Scope;
pub use stop::Unfinished;
pub use sum::{Sum, Term};
pub use table::{Cell, Table};
pub use units::Units;
pub use variables::Vocabulary;
pub use wire::{NamedBound, NamedQuantity};
