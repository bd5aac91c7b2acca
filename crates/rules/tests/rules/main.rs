//! The tests of this crate, as one program.

mod bounds;
mod carry;
mod gather;
