//! One constraint of a network, in the form that solvers take.

use crate::{Bound, Ground, Restriction, Sum, Valuation, Vocabulary};

/// A constraint, and the test of whether it holds.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Enforced {
    pub ground: Ground,
    pub test: Test,
}

/// How a constraint is tested.
#[derive(Clone, Debug)]
pub enum Test {
    /// By a table of its few variables.
    Table(Restriction),
    /// By adding a term for each variable.
    Sum(Sum),
    /// By reading off a quantity that is no such sum.
    Bound(Bound),
}

impl Test {
    /// By how much it is broken, whatever goes in the blanks. A table is broken by 1.
    pub fn excess(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> i64 {
        match self {
            Self::Table(restriction) => restriction.is_broken(vocabulary, value_of).into(),
            Self::Sum(sum) => sum.excess(vocabulary, value_of),
            Self::Bound(bound) => bound.quantity.excess(bound.limits, vocabulary, value_of),
        }
    }
}
