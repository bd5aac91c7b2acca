//! A run that one holds.

mod handle;
mod thread;

pub use handle::Run;
