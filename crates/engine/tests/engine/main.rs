//! The engine, as a Rust program uses it.

mod errors;
mod holding;
mod problems;
mod values;
