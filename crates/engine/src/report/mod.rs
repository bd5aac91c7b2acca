//! The result of a run, of whichever kind.

mod any;
pub mod export;

pub use any::Report;
