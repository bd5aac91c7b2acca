//! Fitting against enumeration and naive evaluation.

mod el;
mod expressive;
