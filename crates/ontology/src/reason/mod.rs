//! What follows from a knowledge base.
//!
//! `normalise` turns the axioms into `rules`, and `gaps` counts what those leave out. `saturation`
//! applies the rules to the `facts`, and keeps its conclusions in `contexts`. The `canonical` model
//! is read off these; `universal` unravels it, and `world` closes it. `classes` has the world
//! in which classes are the examples. `reasoner` is the way in.

mod agenda;
mod canonical;
mod clash;
mod classes;
mod contexts;
mod error;
mod facts;
mod gaps;
mod matching;
mod normalise;
mod pruning;
mod reasoner;
mod roles;
mod rules;
mod saturation;
mod universal;
mod unravelling;
mod world;

pub use canonical::{CanonicalModel, Origin};
pub use error::{Inconsistent, ReasonError};
pub use gaps::INVERSES;
pub use reasoner::Reasoner;
pub(crate) use roles::{Inclusion, Roles, reachable};
pub use universal::{Element, Universal};
pub use world::World;
