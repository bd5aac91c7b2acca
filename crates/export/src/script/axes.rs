//! The axes of a model, which its arrays may share, and what they are called.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use querent_rules::{Condition, Parts, Rule};
use querent_vocabulary::{Days, Expr, Layout, Vocabulary};
use querent_wording::plural;

use super::dialect::{Dialect, Sort};
use crate::identifiers::Identifiers;
use crate::spelling::one_line;

pub struct Axis {
    /// Such as "day".
    pub noun: String,
    /// Such as `Day`. It is an enum if its positions have names, and no rule counts along it.
    pub sort: Sort,
    /// Such as `n_days`.
    pub size: String,
    pub length: usize,
    /// An identifier for each position, or none.
    pub members: Vec<String>,
    pub days: Option<Days>,
    /// What the positions are, if their identifiers do not say so.
    legend: Option<String>,
}

pub struct Axes {
    pub all: Vec<Axis>,
    /// For each array, the number of each of its axes.
    numbers: Vec<Vec<usize>>,
}

impl Axes {
    /// Axes with the same name, length and headings are one. `rules` are all that will be written.
    pub fn new<'r>(
        vocabulary: &Vocabulary,
        names: &mut Identifiers,
        rules: impl Iterator<Item = &'r Rule>,
    ) -> Self {
        let mut this = Self { all: Vec::new(), numbers: Vec::new() };
        let mut known = HashMap::new();
        for (number, array) in vocabulary.arrays().iter().enumerate() {
            let declaration = &array.declaration;
            let mut own = Vec::new();
            for (axis, &length) in declaration.shape.iter().enumerate() {
                let key = (declaration.axis(axis), length, declaration.headings_of(axis));
                own.push(*known.entry(key).or_insert_with(|| {
                    this.all.push(Axis::new(vocabulary, number, axis, names));
                    this.all.len() - 1
                }));
            }
            this.numbers.push(own);
        }

        for rule in rules {
            for axis in this.counted_along(rule) {
                this.all[axis].sort.is_enum = false;
            }
        }
        this
    }

    /// Where an axis of an array is in [`Self::all`].
    pub fn number(&self, array: usize, axis: usize) -> usize {
        self.numbers[array][axis]
    }

    pub fn of(&self, array: usize, axis: usize) -> &Axis {
        &self.all[self.number(array, axis)]
    }

    /// The axes whose positions `rule` calculates with, or takes for those of another axis.
    fn counted_along(&self, rule: &Rule) -> HashSet<usize> {
        let mut counted = HashSet::new();
        let mut by_range = HashMap::<usize, HashSet<usize>>::new();
        for slice in rule.condition.slices() {
            for (axis, span) in slice.spans.iter().enumerate() {
                let Some(range) = span.range else { continue };
                by_range.entry(range).or_default().insert(self.number(slice.array, axis));
                if span.offsets != [0] {
                    counted.insert(self.number(slice.array, axis));
                }
            }
        }
        counted.extend(by_range.values().filter(|axes| axes.len() > 1).flatten());

        match &rule.condition {
            Condition::Holds { relation, cells } => relation.walk(&mut |part| {
                if let Expr::Slot(slot) = part
                    && let Some(range) = (*slot as usize).checked_sub(cells.len())
                {
                    counted.extend(by_range.get(&range).into_iter().flatten());
                }
            }),
            Condition::Within { amount, .. }
                if let Parts::Steps { first, axis, .. } = &amount.parts =>
            {
                let span = &first.spans[*axis];
                if span.range.is_some() || span.offsets.len() > 1 {
                    counted.insert(self.number(first.array, *axis));
                }
            }
            _ => {}
        }
        counted
    }
}

impl Axis {
    fn new(vocabulary: &Vocabulary, array: usize, axis: usize, names: &mut Identifiers) -> Self {
        let declaration = &vocabulary.arrays()[array].declaration;
        let length = declaration.shape[axis];
        let days = Layout::of(vocabulary, array).days.filter(|days| days.axis == axis);
        let headings = declaration.headings_of(axis);
        let is_name = |heading: &String| heading.starts_with(|it: char| it.is_ascii_alphabetic());
        let has_names = days.is_none() && headings.iter().any(is_name);
        let members = if has_names { names.claim_all(headings) } else { Vec::new() };

        let legend = if members == headings {
            None
        } else if days.is_some() {
            let [first, last] = [0, length - 1].map(|it| declaration.position(axis, it));
            Some(format!("{first} to {last}"))
        } else {
            Some(headings.join(", "))
        };

        let noun = declaration.axis(axis).to_lowercase();
        let mut set = noun.clone();
        if let Some(initial) = set.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        Self {
            sort: Sort { set: names.claim(&set), is_enum: has_names },
            size: names.claim(&format!("n_{}", plural(&noun))),
            noun,
            length,
            members,
            days,
            legend,
        }
    }

    /// Its name, or else its number.
    pub fn position(&self, position: i64) -> String {
        self.members.get(position as usize).cloned().unwrap_or_else(|| position.to_string())
    }

    /// The lines that declare it.
    pub fn declaration<D: Dialect>(&self) -> String {
        let Sort { set, is_enum } = &self.sort;
        let legend = self.legend.iter().map(|text| format!("{}{}", D::COMMENT, one_line(text)));
        let mut lines = legend.collect_vec();
        if *is_enum {
            lines.push(D::enumeration(set, Some(&self.size), &self.members));
        } else {
            lines.push(D::number(&self.size, self.length as i64));
            lines.push(D::named_set(set, None, &D::interval("0", &self.size, -1)));
            lines.extend((!self.members.is_empty()).then(|| D::constants(&self.members)));
        }
        lines.join("\n")
    }
}
