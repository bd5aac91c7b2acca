//! Values for some or all of the variables.

use std::sync::Arc;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Value, VarId, Vocabulary};

/// A partial or complete assignment. A variable is unassigned by being absent. Clones are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assignment(Arc<[(VarId, Value)]>);

impl Assignment {
    /// The number of assigned variables.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is assigned.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The variables, ascending, with their values.
    pub fn pairs(&self) -> &[(VarId, Value)] {
        &self.0
    }

    /// The assigned variables, ascending.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = VarId> + Clone {
        self.0.iter().map(|&(variable, _)| variable)
    }

    /// The value of `variable`.
    pub fn get(&self, variable: VarId) -> Option<Value> {
        let at = self.0.binary_search_by_key(&variable, |&(variable, _)| variable).ok()?;
        let (_, value) = self.0[at];
        Some(value)
    }

    /// The part that is about `variables`.
    pub fn project(&self, variables: &[VarId]) -> Self {
        variables.iter().filter_map(|&variable| Some((variable, self.get(variable)?))).collect()
    }

    /// The part that is not about `variables`.
    pub fn without(&self, variables: &[VarId]) -> Self {
        Self(self.0.iter().filter(|(variable, _)| !variables.contains(variable)).copied().collect())
    }

    /// With the values of `other` in place of its own, and beside them.
    pub fn overlaid(&self, other: &Self) -> Self {
        other.pairs().iter().chain(self.pairs()).copied().collect()
    }

    /// Whether every variable exists, and has a value of its domain.
    pub fn suits(&self, vocabulary: &Vocabulary) -> bool {
        self.0.iter().all(|&(variable, value)| {
            variable.index() < vocabulary.len()
                && vocabulary.domain(variable).position(value).is_some()
        })
    }

    /// For every variable of the vocabulary, the position of its value in its domain.
    pub fn positions(&self, vocabulary: &Vocabulary) -> Vec<Option<usize>> {
        let mut positions = vec![None; vocabulary.len()];
        for &(variable, value) in self.pairs() {
            positions[variable.index()] = vocabulary.domain(variable).position(value);
        }
        positions
    }

    /// The inverse of [`Self::positions`].
    pub fn from_positions(vocabulary: &Vocabulary, positions: &[Option<usize>]) -> Self {
        let value = |(variable, at): (VarId, &Option<usize>)| {
            Some((variable, vocabulary.domain(variable).values()[(*at)?]))
        };
        Self(vocabulary.variables().zip(positions).filter_map(value).collect())
    }

    /// Serialises as a map from names to values, with a label as a string.
    pub fn named<'a>(&'a self, vocabulary: &'a Vocabulary) -> impl Serialize + 'a {
        Named { assignment: self, vocabulary }
    }

    /// Such as `x[0] = 3, crew = Ann`.
    pub fn show(&self, vocabulary: &Vocabulary) -> String {
        let show = |&(variable, value)| {
            format!("{} = {}", vocabulary.name(variable), vocabulary.show(variable, value))
        };
        self.0.iter().map(show).join(", ")
    }
}

/// If a variable comes twice, its first value counts.
impl FromIterator<(VarId, Value)> for Assignment {
    fn from_iter<I: IntoIterator<Item = (VarId, Value)>>(pairs: I) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort_by_key(|&(variable, _)| variable);
        pairs.dedup_by_key(|&mut (variable, _)| variable);
        Self(pairs.into())
    }
}

struct Named<'a> {
    assignment: &'a Assignment,
    vocabulary: &'a Vocabulary,
}

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { assignment, vocabulary } = self;
        let mut map = serializer.serialize_map(Some(assignment.len()))?;
        for &(variable, value) in assignment.pairs() {
            match vocabulary.label(variable, value) {
                Some(label) => map.serialize_entry(vocabulary.name(variable), label)?,
                None => map.serialize_entry(vocabulary.name(variable), &value)?,
            }
        }
        map.end()
    }
}
