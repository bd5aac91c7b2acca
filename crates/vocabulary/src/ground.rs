//! One constraint on particular variables.

use itertools::Itertools;

use crate::language::Expr;
use crate::{Bound, Quantity, VarId};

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

    /// The same on other variables.
    pub fn renamed(&self, new: impl Fn(VarId) -> VarId) -> Self {
        match self {
            Self::Condition(condition) => {
                Self::Condition(condition.rename(&|slot| new(VarId(slot)).0))
            }
            Self::Bound(Bound { quantity, limits }) => {
                let unit = |unit: &[VarId]| unit.iter().map(|&it| new(it)).collect_vec();
                let units = quantity.units.iter().map(unit).collect_vec().into();
                let quantity = Quantity { units, ..Quantity::clone(quantity) };
                Self::Bound(Bound { quantity: quantity.into(), limits: *limits })
            }
        }
    }

    /// A form that constraints share if they differ only in the order of operands.
    pub fn canonical(&self) -> Self {
        match self {
            Self::Condition(condition) => Self::Condition(condition.canonical()),
            Self::Bound(_) => self.clone(),
        }
    }
}
