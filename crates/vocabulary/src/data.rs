//! Numbers that go with a problem, such as the hours of each shift or the grade of each person.

use itertools::Itertools;
use querent_settings::unknown_name;

use crate::{Array, Data, DomainSpec, Per, Value, Vocabulary, is_name, limits};

impl Vocabulary {
    /// Adds numbers for the values or the positions of what is declared, or says why they do not suit.
    pub fn add_data(&mut self, data: Data) -> Result<(), String> {
        data.check(self)?;
        self.data.push(data);
        Ok(())
    }
}

impl Data {
    /// If it is by value: each value with its number, ascending.
    pub fn worth(&self, vocabulary: &Vocabulary) -> Option<Vec<(Value, i64)>> {
        let Per::Value(array) = &self.per else { return None };
        let values = declared_values(vocabulary, vocabulary.array_named(array)?);
        Some(values.into_iter().zip(self.numbers.iter().copied()).sorted().collect())
    }

    /// What it would have a number for in `vocabulary`: the values, or the headings, in their declared order.
    pub fn keys(&self, vocabulary: &Vocabulary) -> Option<Vec<String>> {
        if let Per::Value(name) = &self.per {
            let array = vocabulary.array_named(name)?;
            let first = array.variables().next()?;
            return Some(
                declared_values(vocabulary, array)
                    .into_iter()
                    .map(|it| vocabulary.show(first, it))
                    .collect(),
            );
        }
        let (array, axis) =
            vocabulary.arrays().iter().find_map(|it| Some((&it.declaration, self.axis_in(it)?)))?;
        let key = |index| {
            array
                .headings_of(axis)
                .get(index)
                .cloned()
                .unwrap_or_else(|| array.position(axis, index))
        };
        Some((0..array.shape[axis]).map(key).collect())
    }

    /// Whether it is by the values of an array of labels.
    pub(crate) fn is_for_labels(&self, vocabulary: &Vocabulary) -> bool {
        let Per::Value(array) = &self.per else { return false };
        let domain = vocabulary.array_named(array).map(|array| &array.declaration.domain);
        matches!(domain, Some(DomainSpec::Labels(_)))
    }

    /// Says why it does not suit `vocabulary`.
    fn check(&self, vocabulary: &Vocabulary) -> Result<(), String> {
        let name = &self.name;
        if !is_name(name) {
            return Err(format!("`{name}` cannot name data: use letters, digits and `_`"));
        }
        if vocabulary.array_named(name).is_some() || vocabulary.data_named(name).is_some() {
            return Err(format!("`{name}` is declared twice"));
        }
        if self.numbers.iter().any(|number| number.unsigned_abs() > limits::DATUM) {
            return Err(format!("`{name}` has a number past the limit of {}", limits::DATUM));
        }

        let given = self.numbers.len();
        let Some(needed) = self.lengths(vocabulary)?.into_iter().find(|&length| length != given)
        else {
            return Ok(());
        };
        let each = match &self.per {
            Per::Value(array) => format!("value of `{array}`"),
            Per::Position(axis) => format!("position on `{axis}`"),
        };
        Err(format!("`{name}` has {given} numbers, and needs {needed}: one for each {each}"))
    }

    /// How many numbers it needs, for each array that it goes with.
    fn lengths(&self, vocabulary: &Vocabulary) -> Result<Vec<usize>, String> {
        let declarations = vocabulary.arrays().iter().map(|array| &array.declaration);
        match &self.per {
            Per::Value(name) => match vocabulary.array_named(name) {
                Some(array) => Ok(vec![declared_values(vocabulary, array).len()]),
                None => Err(unknown_name("variable", name, declarations.map(|it| &it.name))),
            },
            Per::Position(axis) => {
                let length = |array: &Array| Some(array.declaration.shape[self.axis_in(array)?]);
                let lengths = vocabulary.arrays().iter().filter_map(length).collect_vec();
                if lengths.is_empty() {
                    return Err(unknown_name("axis", axis, declarations.flat_map(|it| &it.axes)));
                }
                Ok(lengths)
            }
        }
    }
}

/// The values of `array`, in the order in which the user wrote them.
fn declared_values(vocabulary: &Vocabulary, array: &Array) -> Vec<Value> {
    match &array.declaration.domain {
        DomainSpec::Range(low, high) => (*low..=*high).collect(),
        DomainSpec::Values(values) => values.iter().copied().unique().collect(),
        DomainSpec::Labels(labels) => {
            labels.iter().filter_map(|label| vocabulary.value_of_label(label)).collect()
        }
    }
}
