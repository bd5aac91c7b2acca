//! The enumeration of small concepts, from the smallest up.
//!
//! A concept is known by its instances among some list of nodes, as a set of bits. The concepts of
//! one size are a [`Level`], and [`Operands::combine`] makes each level from those below it. Of the
//! concepts with the same instances only the smallest is of any use, which keeps the levels small.
//!
//! A search takes part as a [`Builder`], which says how size is counted, where fillers are
//! evaluated, and what is kept.

mod combine;
mod junction;
mod level;
mod quantifier;

pub use combine::{Builder, Cursor, Operands, class_members};
pub use junction::Junction;
pub use level::{Entry, Level, Term};
pub use quantifier::Quantifier;
