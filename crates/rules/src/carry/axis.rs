//! An axis that changes, and how constraints lie on it.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::calendar;
use querent_vocabulary::{Data, Ground, Layout, Of, Per, Quantity, VarId, Vocabulary};

use super::change::Change;
use super::item::{Item, Likeness};

/// A *pattern* is a constraint of the `old` vocabulary, moved to the first positions of the axis.
pub struct Axis<'a> {
    pub old: &'a Vocabulary,
    pub new: &'a Vocabulary,
    pub old_length: usize,
    /// By new position: the old one that it is, or is like.
    pub sources: Vec<Option<usize>>,
    /// By old position: where it is now.
    pub targets: Vec<Option<usize>>,
    pub role: Role,
    /// It has the new data.
    last: &'a Vocabulary,
    axes: &'a [Option<usize>],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Days that follow each other, with the weekday of the first: in the old, and in the new.
    Days {
        old: usize,
        new: usize,
        is_dated: bool,
    },
    /// Other positions in order.
    Sequence,
    People,
    /// Other things with names.
    Members,
}

/// A unit of a quantity, as a pattern.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Unit {
    pub variables: Vec<VarId>,
    pub weight: i64,
}

impl<'a> Axis<'a> {
    pub fn new(
        change: &'a Change,
        old: &'a Vocabulary,
        new: &'a Vocabulary,
        last: &'a Vocabulary,
        likenesses: &[Likeness],
    ) -> Self {
        let mut arrays = change.axes.iter().enumerate();
        let (array, axis) =
            arrays.find_map(|(array, axis)| Some((array, (*axis)?))).expect("an array has it");
        let declaration = &old.arrays()[array].declaration;
        let old_length = declaration.shape[axis];
        let headings = declaration.headings_of(axis);
        let role = Role::of(old, new, array, axis);

        let has_names = !headings.is_empty() && !change.headings.is_empty();
        let is_in_order = match role {
            Role::Days { old, new, is_dated } => {
                let are_both_dated =
                    is_dated && has_names && calendar::date(&change.headings[0]).is_some();
                old == new && old_length == change.length && !are_both_dated
            }
            Role::People => !has_names,
            Role::Sequence | Role::Members => !has_names && old_length == change.length,
        };
        let source = |position: usize| {
            if is_in_order {
                return (position < old_length).then_some(position);
            }
            Likeness::source(likenesses, change.headings.get(position)?, headings)
        };
        let target = |position: usize| {
            if is_in_order {
                return (position < change.length).then_some(position);
            }
            change.headings.iter().position(|it| Some(it) == headings.get(position))
        };
        let sources = (0..change.length).map(source).collect();
        let targets = (0..old_length).map(target).collect();
        Self { old, new, old_length, sources, targets, role, last, axes: &change.axes }
    }

    /// The old axis, carried to itself.
    pub fn unchanged(&self) -> Self {
        let positions = (0..self.old_length).map(Some).collect_vec();
        let role = match self.role {
            Role::Days { old, is_dated, .. } => Role::Days { old, new: old, is_dated },
            other => other,
        };
        Self { new: self.old, sources: positions.clone(), targets: positions, role, ..*self }
    }

    /// Whether its positions are in an order, and have moved.
    pub fn is_shifting(&self) -> bool {
        let is_still = self.targets.iter().copied().eq((0..self.new_length()).map(Some));
        matches!(self.role, Role::Days { .. } | Role::Sequence) && !is_still
    }

    pub fn new_length(&self) -> usize {
        self.sources.len()
    }

    /// The positions of some old variables, ascending.
    pub fn positions(&self, variables: &[VarId]) -> Vec<usize> {
        variables.iter().filter_map(|&it| self.position(it)).sorted().dedup().collect()
    }

    /// `variable` at another position of the old axis.
    pub fn shifted(&self, variable: VarId, to: impl Fn(usize) -> usize) -> VarId {
        self.element(self.old, variable, to)
    }

    /// An old `variable` at a position of the new axis.
    pub fn moved(&self, variable: VarId, to: impl Fn(usize) -> usize) -> VarId {
        self.element(self.new, variable, to)
    }

    /// An old item, with each position taken to one of the new axis.
    pub fn placed(&self, item: &Item, to: impl Fn(usize) -> usize) -> Item {
        item.with(item.ground.renamed(|variable| self.moved(variable, &to)))
    }

    /// Carries the patterns on two positions that hold of every two, and gives back the other items.
    pub fn take_all_pairs(&self, items: Vec<Item>, carried: &mut Vec<Item>) -> Vec<Item> {
        let mut rest = Vec::new();
        let mut patterns = IndexMap::<Ground, Vec<Item>>::new();
        for item in items {
            match *self.positions(&item.ground.variables()) {
                [first, _] if self.old_length > 2 => {
                    let pattern =
                        item.ground.renamed(|it| self.shifted(it, |at| (at != first).into()));
                    patterns.entry(pattern).or_default().push(item);
                }
                _ => rest.push(item),
            }
        }
        for (pattern, members) in patterns {
            let pairs = members.iter().map(|item| &item.ground).unique().count();
            if pairs < self.old_length * (self.old_length - 1) / 2 {
                rest.extend(members);
                continue;
            }
            let pattern = members[0].with(pattern);
            for pair in (0..self.new_length()).array_combinations::<2>() {
                carried.push(self.placed(&pattern, |at| pair[at]));
            }
        }
        rest
    }

    /// The units of `quantity` as patterns, each with where it starts. `None` if one is not on the axis.
    pub fn units(&self, quantity: &Quantity) -> Option<Vec<(usize, Unit)>> {
        let unit = |(number, variables): (usize, &[VarId])| {
            let start = *self.positions(variables).first()?;
            let variables = variables.iter().map(|&it| self.shifted(it, |at| at - start)).collect();
            Some((start, Unit { variables, weight: quantity.weight(number) }))
        };
        quantity.units.iter().enumerate().map(unit).collect()
    }

    /// Like `quantity`, with these patterns as its units, each from its start on the new axis.
    pub fn quantity(
        &self,
        like: &Quantity,
        units: impl IntoIterator<Item = (usize, Unit)>,
    ) -> Option<Quantity> {
        let placed = |(start, unit): (usize, Unit)| {
            let variables = unit.variables.iter().map(|&it| self.moved(it, |at| start + at));
            (start, variables.collect_vec(), unit.weight)
        };
        let mut units = units.into_iter().map(placed).collect_vec();
        // A run goes along the axis. In a total the order means nothing, and this one makes equal totals look alike.
        units.sort_by_key(|(start, variables, _)| {
            (if like.of == Of::Run { *start } else { 0 }, variables[0])
        });
        let is_weighted = units.iter().any(|&(_, _, weight)| weight != 1);
        let weights = units.iter().map(|&(_, _, weight)| weight).filter(|_| is_weighted).collect();
        let units = units.into_iter().map(|(_, variables, _)| variables).collect_vec();
        (!units.is_empty()).then(|| Quantity { units: units.into(), weights, ..like.clone() })
    }

    /// The old data that has these numbers along the axis, and its new numbers if it has any.
    pub fn data(&self, numbers: &[i64]) -> Option<(&Data, Option<&[i64]>)> {
        let is_along = |data: &Data| {
            matches!(data.per, Per::Position(_))
                && self
                    .old
                    .arrays()
                    .iter()
                    .zip(self.axes)
                    .any(|(array, axis)| axis.is_some() && data.axis_in(array) == *axis)
        };
        let old = self.old.data().iter().find(|data| data.numbers == numbers && is_along(data))?;
        let new = self.last.data_named(&old.name).filter(|new| new.per == old.per);
        Some((old, new.map(|new| new.numbers.as_slice())))
    }

    fn position(&self, variable: VarId) -> Option<usize> {
        Some(self.old.indices(variable)[self.axes[self.old.array_of(variable)]?])
    }

    fn element(
        &self,
        vocabulary: &Vocabulary,
        variable: VarId,
        to: impl Fn(usize) -> usize,
    ) -> VarId {
        let array = self.old.array_of(variable);
        let mut indices = self.old.indices(variable).to_vec();
        if let Some(axis) = self.axes[array] {
            indices[axis] = to(indices[axis]);
        }
        vocabulary.arrays()[array].element(&indices)
    }
}

impl Role {
    fn of(old: &Vocabulary, new: &Vocabulary, array: usize, axis: usize) -> Self {
        let headings = |vocabulary: &Vocabulary| {
            vocabulary.arrays()[array].declaration.headings_of(axis).to_vec()
        };
        let days = |vocabulary| Layout::of(vocabulary, array).days.filter(|days| days.axis == axis);
        // Headings such as Monday to Friday and then Monday again are no calendar.
        let first_weekday = |vocabulary| {
            let has_gaps = headings(vocabulary).iter().all(|it| calendar::weekday(it).is_some())
                && headings(vocabulary).len() > 1;
            days(vocabulary)?.first_weekday.or((!has_gaps).then_some(0))
        };
        if let (Some(first), Some(next)) = (first_weekday(old), first_weekday(new)) {
            let is_dated = headings(old).first().is_some_and(|it| calendar::date(it).is_some());
            Self::Days { old: first, new: next, is_dated }
        } else if Layout::of(old, array).people == Some(axis) {
            Self::People
        } else if days(old).is_some() || headings(old).is_empty() || headings(new).is_empty() {
            Self::Sequence
        } else {
            Self::Members
        }
    }
}
