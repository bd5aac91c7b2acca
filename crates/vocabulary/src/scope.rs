//! The few variables that a constraint is about.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::VarId;
use crate::limits::ARITY;

/// Up to four variables, stored inline. It dereferences to a slice.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Scope {
    variables: [VarId; ARITY],
    arity: u8,
}

impl Scope {
    /// The same variables in ascending order.
    pub fn sorted(mut self) -> Self {
        self.variables[..self.arity as usize].sort_unstable();
        self
    }

    /// Every non-empty subset, the smaller first and itself last.
    pub fn subsets(self) -> impl Iterator<Item = Scope> {
        // Each as a mask of slots.
        const BY_SIZE: [u8; 15] = [1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15];
        BY_SIZE.into_iter().filter(move |mask| mask >> self.arity == 0).map(move |mask| {
            (0..self.len()).filter(|slot| mask >> slot & 1 == 1).map(|slot| self[slot]).collect()
        })
    }
}

impl Deref for Scope {
    type Target = [VarId];

    #[inline]
    fn deref(&self) -> &[VarId] {
        &self.variables[..self.arity as usize]
    }
}

/// Panics on more than four variables.
impl FromIterator<VarId> for Scope {
    fn from_iter<I: IntoIterator<Item = VarId>>(variables: I) -> Self {
        let mut scope = Self::default();
        for variable in variables {
            scope.variables[scope.arity as usize] = variable;
            scope.arity += 1;
        }
        scope
    }
}
