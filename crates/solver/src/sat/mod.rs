//! Proofs by SAT: a task in the direct encoding, for a SAT solver.

mod bounds;
mod excess;
mod prover;
mod task;
mod totals;

pub use prover::Prover;
