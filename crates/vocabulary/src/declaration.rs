//! What a user declares: arrays of variables, and the numbers that go with them.

use serde::{Deserialize, Serialize};

use crate::{DomainSpec, Value, calendar, initials};

/// A variable. Ids count up through the declarations, and through an array row by row.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct VarId(pub u32);

impl VarId {
    /// The id, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A scalar or an array, as a user declares it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    /// Letters, digits and underscores.
    pub name: String,
    /// The length of each axis; empty for a scalar.
    pub shape: Vec<usize>,
    /// What each axis stands for; may be empty.
    pub axes: Vec<String>,
    /// For each axis, what people call its positions; may be empty.
    #[serde(default)]
    pub headings: Vec<Vec<String>>,
    /// The domain of every element.
    pub domain: DomainSpec,
    /// For a roster: what its sheets have for [leave](crate::WithLeave), beside the usual codes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leave: Vec<String>,
}

impl Declaration {
    /// A declaration whose axes have no names.
    pub fn new(name: &str, shape: &[usize], domain: DomainSpec) -> Self {
        Self {
            name: name.to_owned(),
            shape: shape.to_vec(),
            axes: Vec::new(),
            headings: Vec::new(),
            domain,
            leave: Vec::new(),
        }
    }

    /// What people call an axis.
    pub fn axis(&self, axis: usize) -> String {
        match (self.axes.get(axis), self.shape.len()) {
            (Some(name), _) => name.clone(),
            (None, 1) => "position".to_owned(),
            (None, 2) => ["row", "column"][axis].to_owned(),
            (None, _) => format!("axis-{axis} position"),
        }
    }

    /// What people call a position on an axis: its heading, or such as `day 3`. A date is such as `Thu 4`,
    /// and an initial such as `Thu`.
    pub fn position(&self, axis: usize, index: usize) -> String {
        let headings = initials::spelled_out(self.headings_of(axis));
        let heading = calendar::spoken(&headings, index).or_else(|| headings.get(index).cloned());
        heading.unwrap_or_else(|| format!("{} {index}", self.axis(axis)))
    }

    /// Gives an axis another length, with its `headings` or with none.
    pub fn set_axis(&mut self, axis: usize, length: usize, headings: Vec<String>) {
        self.shape[axis] = length;
        self.headings.resize(self.shape.len(), Vec::new());
        self.headings[axis] = headings;
    }

    /// The headings of an axis, as they were declared. There may be none.
    pub fn headings_of(&self, axis: usize) -> &[String] {
        self.headings.get(axis).map_or(&[], Vec::as_slice)
    }
}

/// A declaration and its variables.
#[derive(Clone, Debug)]
pub struct Array {
    /// What the user wrote.
    pub declaration: Declaration,
    /// The id of its first element.
    pub(crate) first: u32,
}

impl Array {
    /// The elements, row by row.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = VarId> + Clone + use<> {
        let count: usize = self.declaration.shape.iter().product();
        (self.first..self.first + count as u32).map(VarId)
    }

    /// The element at `indices`, which are within the shape.
    pub fn element(&self, indices: &[usize]) -> VarId {
        let axes = indices.iter().zip(&self.declaration.shape);
        let offset = axes.fold(0, |offset, (index, length)| offset * length + index);
        VarId(self.first + offset as u32)
    }
}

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
    /// If it is by position: the axis of `array` that it runs along.
    pub fn axis_in(&self, array: &Array) -> Option<usize> {
        let Per::Position(axis) = &self.per else { return None };
        array.declaration.axes.iter().position(|name| name == axis)
    }
}

/// The value of each variable, or `None` for a blank.
pub trait Valuation: Fn(VarId) -> Option<Value> + Copy {}

impl<F: Fn(VarId) -> Option<Value> + Copy> Valuation for F {}
