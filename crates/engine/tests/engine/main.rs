//! The engine, as a Rust program uses it.

mod caveats;
mod errors;
mod holding;
mod problems;
mod values;
mod wishes;
