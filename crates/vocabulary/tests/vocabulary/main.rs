//! The tests of this crate, as one program.

mod language;
mod stopping;
