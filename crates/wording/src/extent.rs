//! What a rule takes of one axis, in the shapes that have words.

use itertools::Itertools;
use querent_rules::{Rule, Span};

/// "All but" names no more than this many, since a longer list is no easier to read than the rest.
const MAX_LEFT_OUT: usize = 4;

/// What a rule takes of one axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All of it at once.
    Whole,
    /// These positions at once.
    Together(Vec<i64>),
    /// One position at a time.
    Each(Choice),
    /// Any so many in a row.
    Windows(usize),
    /// One of these stretches at a time.
    Stretches(Vec<Vec<i64>>),
}

/// Some positions, or some values. No list is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    All,
    AllBut(Vec<i64>),
    Only(Vec<i64>),
}

impl Extent {
    /// Of a `span` in `rule`, on an axis of this `length`.
    pub fn new(rule: &Rule, span: &Span, length: usize) -> Self {
        match span.range {
            Some(range) => Self::moving(rule, range, span, length),
            None if span.offsets.len() == length => Self::Whole,
            None if span.offsets.len() == 1 => Self::Each(Choice::Only(span.offsets.clone())),
            None => Self::Together(span.offsets.clone()),
        }
    }

    fn moving(rule: &Rule, range: usize, span: &Span, length: usize) -> Self {
        let possible = possible_numbers(rule, range, length);
        let numbers = &rule.ranges[range].numbers;

        if let [offset] = *span.offsets {
            let positions = numbers.iter().map(|number| number + offset).collect_vec();
            Self::Each(Choice::among(possible.map(|number| number + offset), &positions))
        } else if span.is_unbroken() && possible.eq(numbers.iter().copied()) {
            Self::Windows(span.offsets.len())
        } else {
            Self::Stretches(stretches(span, numbers))
        }
    }
}

impl Choice {
    /// By those that are left out, if they are few, and no more than half as many as the `chosen`.
    pub fn among(all: impl Iterator<Item = i64>, chosen: &[i64]) -> Self {
        let left_out = all.filter(|one| chosen.binary_search(one).is_err());
        let left_out = left_out.take(MAX_LEFT_OUT + 1).collect_vec();

        if chosen.len() <= 1 || left_out.len() > MAX_LEFT_OUT.min(chosen.len() / 2) {
            Self::Only(chosen.to_vec())
        } else if left_out.is_empty() {
            Self::All
        } else {
            Self::AllBut(left_out)
        }
    }
}

/// The positions of `span`, from each of the `starts`.
pub fn stretches(span: &Span, starts: &[i64]) -> Vec<Vec<i64>> {
    let from = |start: &i64| span.offsets.iter().map(|offset| start + offset).collect();
    starts.iter().map(from).collect()
}

/// The numbers that `range` could have, without any slice of the rule leaving the axis.
fn possible_numbers(rule: &Rule, range: usize, length: usize) -> std::ops::Range<i64> {
    let spans = rule.condition.slices().into_iter().flat_map(|slice| &slice.spans);
    let offsets = spans.filter(|span| span.range == Some(range)).flat_map(|span| &span.offsets);
    let (lowest, highest) = offsets.copied().minmax().into_option().unwrap_or_default();
    -lowest..length as i64 - highest
}
