//! Numbers that go with a problem, such as the hours of each shift or the grade of each person.

use itertools::Itertools;
use querent_settings::unknown_name;
use serde::{Deserialize, Serialize};

use crate::{Array, DomainSpec, Value, Vocabulary, limits};

/// A named list of numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Data {
    /// Letters, digits and underscores.
    pub name: String,
    /// What there is a number for.
    pub per: Per,
    /// In the order in which the values or the positions are declared.
    pub numbers: Vec<i64>,
}

/// What [`Data`] has a number for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
    /// Each value of the array with this name.
    Value(String),
    /// Each position on the axes with this name.
    Position(String),
}

impl Data {
    /// If it is by value: each value with its number, ascending.
    pub fn worth(&self, vocabulary: &Vocabulary) -> Option<Vec<(Value, i64)>> {
        let Per::Value(array) = &self.per else { return None };
        let values = declared_values(vocabulary, vocabulary.array_named(array)?);
        Some(values.into_iter().zip(self.numbers.iter().copied()).sorted().collect())
    }

    /// Whether it is by the values of an array of labels.
    pub(crate) fn is_for_labels(&self, vocabulary: &Vocabulary) -> bool {
        let Per::Value(array) = &self.per else { return false };
        let domain = vocabulary.array_named(array).map(|array| &array.declaration.domain);
        matches!(domain, Some(DomainSpec::Labels(_)))
    }

    /// If it is by position: the axis of `array` that it runs along.
    pub fn axis_in(&self, array: &Array) -> Option<usize> {
        let Per::Position(axis) = &self.per else { return None };
        array.declaration.axes.iter().position(|name| name == axis)
    }

    /// Says why it does not suit `vocabulary`.
    pub(crate) fn check(&self, vocabulary: &Vocabulary) -> Result<(), String> {
        let name = &self.name;
        let declarations = || vocabulary.arrays().iter().map(|array| &array.declaration);
        if !crate::is_name(name) {
            return Err(format!("`{name}` cannot name data: use letters, digits and `_`"));
        } else if vocabulary.array_named(name).is_some() || vocabulary.data_named(name).is_some() {
            return Err(format!("`{name}` is declared twice"));
        } else if self.numbers.iter().any(|number| number.unsigned_abs() > limits::DATUM) {
            return Err(format!("`{name}` has a number past the limit of {}", limits::DATUM));
        }
        let (lengths, each) = match &self.per {
            Per::Value(array) => {
                let found = vocabulary.array_named(array);
                let found = found.ok_or_else(|| {
                    unknown_name("variable", array, declarations().map(|it| &it.name))
                })?;
                (vec![declared_values(vocabulary, found).len()], format!("value of `{array}`"))
            }
            Per::Position(axis) => {
                let length = |array: &Array| Some(array.declaration.shape[self.axis_in(array)?]);
                let lengths = vocabulary.arrays().iter().filter_map(length).collect_vec();
                if lengths.is_empty() {
                    return Err(unknown_name("axis", axis, declarations().flat_map(|it| &it.axes)));
                }
                (lengths, format!("position on `{axis}`"))
            }
        };
        match lengths.into_iter().find(|&length| length != self.numbers.len()) {
            Some(length) => Err(format!(
                "`{name}` has {} numbers, and needs {length}: one for each {each}",
                self.numbers.len()
            )),
            None => Ok(()),
        }
    }
}

fn declared_values(vocabulary: &Vocabulary, array: &Array) -> Vec<Value> {
    match &array.declaration.domain {
        DomainSpec::Range(low, high) => (*low..=*high).collect(),
        DomainSpec::Values(values) => values.iter().copied().unique().collect(),
        DomainSpec::Labels(labels) => {
            labels.iter().filter_map(|label| vocabulary.value_of_label(label)).collect()
        }
    }
}
