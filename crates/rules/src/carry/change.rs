//! Finds the next axis on which two vocabularies differ, and makes the vocabulary between them.

use itertools::Itertools;
use querent_vocabulary::{Data, Declaration, Per, Vocabulary};

/// One axis as it is to be, in each array that has it.
pub struct Change {
    /// By array: which of its axes it is.
    pub axes: Vec<Option<usize>>,
    pub length: usize,
    pub headings: Vec<String>,
    /// What data along it is for.
    per: Option<Per>,
}

/// An array as it is, and as it is to be.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: &'a Declaration,
    new: &'a Declaration,
}

impl Change {
    /// The first axis on which `current` differs from `new`: in its length, its headings or its data.
    pub fn next(current: &Vocabulary, new: &Vocabulary) -> Option<Self> {
        let pairs = current.arrays().iter().map(|array| {
            let other = new.array_named(&array.declaration.name).unwrap_or(array);
            Pair { old: &array.declaration, new: &other.declaration }
        });
        let pairs = pairs.collect_vec();
        let has_new_numbers = |per: Per| {
            let differs =
                |old: &Data| new.data_named(&old.name).is_some_and(|it| it.per == per && it != old);
            current.data().iter().any(|old| old.per == per && differs(old))
        };
        let differs = |pair: Pair, axis: usize| {
            extent(pair.old, axis) != extent(pair.new, axis)
                || per(pair.old, axis).is_some_and(has_new_numbers)
        };
        let (array, axis) = pairs.iter().enumerate().find_map(|(array, &pair)| {
            Some((array, (0..pair.old.shape.len()).find(|&axis| differs(pair, axis))?))
        })?;

        let first = pairs[array];
        let is_same = |pair: Pair, other: usize| {
            first.old.axes.get(axis).is_some_and(|name| pair.old.axes.get(other) == Some(name))
                && extent(pair.old, other) == extent(first.old, axis)
                && extent(pair.new, other) == extent(first.new, axis)
        };
        let same_axis =
            |&pair: &Pair| (0..pair.old.shape.len()).find(|&other| is_same(pair, other));
        let mut axes = pairs.iter().map(same_axis).collect_vec();
        axes[array] = Some(axis);
        let (length, headings) = extent(first.new, axis);
        Some(Self { axes, length, headings: headings.to_vec(), per: per(first.old, axis) })
    }

    /// `current` with this axis as it is to be. The data along it is left out, as it has been seen to.
    pub fn made_in(&self, current: &Vocabulary) -> Result<Vocabulary, String> {
        let mut declarations = current.declarations();
        for (declaration, axis) in declarations.iter_mut().zip(&self.axes) {
            if let Some(axis) = *axis {
                declaration.set_axis(axis, self.length, self.headings.clone());
            }
        }
        let mut vocabulary = Vocabulary::of(declarations)?;
        for data in current.data().iter().filter(|data| Some(&data.per) != self.per.as_ref()) {
            vocabulary.add_data(data.clone())?;
        }
        Ok(vocabulary)
    }
}

fn extent(declaration: &Declaration, axis: usize) -> (usize, &[String]) {
    (declaration.shape[axis], declaration.headings_of(axis))
}

fn per(declaration: &Declaration, axis: usize) -> Option<Per> {
    declaration.axes.get(axis).cloned().map(Per::Position)
}
