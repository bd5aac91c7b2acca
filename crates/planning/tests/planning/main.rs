//! The planner, against brute force.

mod clashes;
mod optima;
mod support;
