//! The tests of this crate, as one program.

mod bounds;
mod language;
mod lookup;
mod stopping;
