//! The values that a variable can take.

use serde::{Deserialize, Serialize};

/// A number, or the number that the vocabulary gave to a label.
pub type Value = i64;

/// A domain as a user writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DomainSpec {
    /// The integers between two ends, both included.
    Range(Value, Value),
    /// These integers.
    Values(Vec<Value>),
    /// These names, which have no order and no arithmetic.
    Labels(Vec<String>),
}

/// A non-empty set of values in ascending order. Tables and solvers work on positions in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domain {
    values: Vec<Value>,
    labelled: bool,
}

impl Domain {
    pub(crate) fn new(mut values: Vec<Value>, labelled: bool) -> Self {
        values.sort_unstable();
        values.dedup();
        Self { values, labelled }
    }

    /// The values, ascending.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The number of values.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// Whether the values stand for labels.
    pub fn is_labelled(&self) -> bool {
        self.labelled
    }

    /// Where `value` is in [`Self::values`].
    #[inline]
    pub fn position(&self, value: Value) -> Option<usize> {
        let in_a_range = value.wrapping_sub(self.values[0]) as usize;
        if self.values.get(in_a_range) == Some(&value) {
            return Some(in_a_range);
        }
        self.values.binary_search(&value).ok()
    }
}
