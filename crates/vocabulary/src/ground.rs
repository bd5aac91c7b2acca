//! One constraint on particular variables.

use itertools::Itertools;

use crate::language::Expr;
use crate::{Bound, VarId};

/// One constraint, with no loop or slice left in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ground {
    /// Its slots are variable ids.
    Condition(Expr),
    /// Limits on a quantity.
    Bound(Bound),
}

impl Ground {
    /// The variables that it is about, each once.
    pub fn variables(&self) -> Vec<VarId> {
        match self {
            Self::Condition(condition) => condition.slots().into_iter().map(VarId).collect(),
            Self::Bound(bound) => bound.quantity.variables().iter().copied().unique().collect(),
        }
    }

    /// A form that constraints share if they differ only in the order of operands.
    pub(crate) fn canonical(&self) -> Self {
        match self {
            Self::Condition(condition) => Self::Condition(condition.canonical()),
            Self::Bound(_) => self.clone(),
        }
    }
}
