//! An array as a rule sees it: the words for its axes and its values.

use querent_rules::{Rule, Slice};
use querent_vocabulary::{Declaration, Layout, Value, VarId, Vocabulary};

use crate::english::{list, spoken};
use crate::extent::Extent;

/// A rule, and one of the arrays that it is about. The words for its positions are in `places`.
pub struct Sheet<'a> {
    pub vocabulary: &'a Vocabulary,
    pub rule: &'a Rule,
    pub array: usize,
    pub declaration: &'a Declaration,
    pub layout: Layout,
}

impl<'a> Sheet<'a> {
    /// With the array of the rule's first slice.
    pub fn new(vocabulary: &'a Vocabulary, rule: &'a Rule) -> Self {
        Self::of(vocabulary, rule, rule.condition.slices()[0].array)
    }

    /// The same rule, with another of its arrays.
    pub fn with_array(&self, array: usize) -> Self {
        Self::of(self.vocabulary, self.rule, array)
    }

    /// The array's name, as a noun.
    pub fn noun(&self) -> String {
        spoken(&self.declaration.name)
    }

    /// The array's domain.
    pub fn values(&self) -> &[Value] {
        self.vocabulary.domain(self.first_variable()).values()
    }

    pub fn value(&self, value: Value) -> String {
        self.vocabulary.show(self.first_variable(), value)
    }

    /// Such as "E, L or N".
    pub fn value_list(&self, values: &[Value], conjunction: &str) -> String {
        list(values.iter().map(|&value| self.value(value)), conjunction)
    }

    /// The positions or the values that one of the rule's ranges runs through.
    pub fn numbers(&self, range: usize) -> &[i64] {
        &self.rule.ranges[range].numbers
    }

    /// Whether the rule is about the same variables throughout.
    pub fn stays_in_place(&self) -> bool {
        self.rule.ranges.iter().all(|range| range.axis.is_none())
    }

    pub fn extent(&self, slice: &Slice, axis: usize) -> Extent {
        Extent::new(self.rule, &slice.spans[axis], self.declaration.shape[axis])
    }

    /// The noun for one position on `axis`.
    pub fn axis(&self, axis: usize) -> String {
        let name = self.declaration.axis(axis);
        if self.is_days(axis) {
            "day".into()
        } else if self.is_people(axis) && matches!(name.as_str(), "row" | "column") {
            "person".into()
        } else {
            name
        }
    }

    /// As in "on each day", "for each person" and "in each row".
    pub fn preposition(&self, axis: usize) -> &'static str {
        if self.is_days(axis) {
            "on"
        } else if self.is_people(axis) || self.declaration.shape.len() == 1 {
            "for"
        } else {
            "in"
        }
    }

    pub fn is_days(&self, axis: usize) -> bool {
        self.layout.days.is_some_and(|days| days.axis == axis)
    }

    pub fn is_people(&self, axis: usize) -> bool {
        self.layout.people == Some(axis)
    }

    fn of(vocabulary: &'a Vocabulary, rule: &'a Rule, array: usize) -> Self {
        let declaration = &vocabulary.arrays()[array].declaration;
        Self { vocabulary, rule, array, declaration, layout: Layout::of(vocabulary, array) }
    }

    fn first_variable(&self) -> VarId {
        self.vocabulary.arrays()[self.array].variables().next().unwrap_or_default()
    }
}
