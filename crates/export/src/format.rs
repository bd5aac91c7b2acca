//! The languages that a model can be written in.

/// A modelling language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    MiniZinc,
    CpmPy,
    Xcsp3,
}
