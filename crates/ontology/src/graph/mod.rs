//! Labelled graphs. One type serves for data instances, models, concepts and queries.

mod effort;
mod labelled;
mod product;
mod reduce;
mod shape;
mod simulation;

pub use effort::{Effort, GaveUp};
pub use labelled::{Graph, Node, ROOT};
pub use product::Product;
pub use shape::Atom;
pub use simulation::{Lack, Simulation};
