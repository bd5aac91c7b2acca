//! horned-owl's structures, as ours.

mod axioms;
mod expressions;

pub use axioms::Translation;
