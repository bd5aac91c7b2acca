//! The groups of variables that a quantity counts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::VarId;

/// Lists of variables, in order, such as the two days of each weekend. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Vec<VarId>>", into = "Vec<Vec<VarId>>")]
pub struct Units {
    variables: Arc<[VarId]>,
    /// Where each unit ends in `variables`. Empty if each variable is a unit of its own.
    ends: Arc<[usize]>,
}

impl Units {
    /// A unit for each variable.
    pub fn singles(variables: impl IntoIterator<Item = VarId>) -> Self {
        Self { variables: variables.into_iter().collect(), ends: Arc::default() }
    }

    /// The variables of all units, one after the other.
    pub fn variables(&self) -> &[VarId] {
        &self.variables
    }

    /// Whether each unit is one variable.
    pub fn are_single(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each unit.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[VarId]> + Clone {
        let count = if self.are_single() { self.variables.len() } else { self.ends.len() };
        (0..count).map(|unit| {
            if self.are_single() {
                return &self.variables[unit..=unit];
            }
            let start = if unit == 0 { 0 } else { self.ends[unit - 1] };
            &self.variables[start..self.ends[unit]]
        })
    }
}

impl From<Vec<Vec<VarId>>> for Units {
    fn from(units: Vec<Vec<VarId>>) -> Self {
        if units.iter().all(|unit| unit.len() == 1) {
            return Self::singles(units.concat());
        }
        let mut variables = Vec::new();
        let mut ends = Vec::new();
        for unit in units {
            variables.extend(unit);
            ends.push(variables.len());
        }
        Self { variables: variables.into(), ends: ends.into() }
    }
}

impl From<Units> for Vec<Vec<VarId>> {
    fn from(units: Units) -> Self {
        units.iter().map(<[VarId]>::to_vec).collect()
    }
}
