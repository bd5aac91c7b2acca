//! Why something is a member of a concept, or is not.
//!
//! `verdict` finds the parts and the successors that decide it in the closed world, and `reasons`
//! makes a tree of those. For each thing that has to be present, `justify` finds the statements that
//! entail it: it takes in more and more of the facts `nearby`, and then has to `shrink` them.

mod justify;
mod nearby;
mod reasons;
mod shrink;
mod verdict;

pub use reasons::Reason;
