//! Concepts, queries and instances as text.

mod functional;
mod instance;
mod literals;
mod notations;
mod sparql;
