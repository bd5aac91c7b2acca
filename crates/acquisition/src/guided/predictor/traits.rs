//! What the places of a scope's variables have in common. Constraints tend to follow these traits.

use itertools::Itertools;
use querent_vocabulary::limits::{ARITY, AXES};
use querent_vocabulary::{VarId, Vocabulary};

/// Axes up to this long have a trait for each pair of indices, as the slots of a day deserve.
const SHORT_AXIS: usize = 4;
/// On an axis longer than this, being near says something.
const LONG_AXIS: usize = 5;
/// Indices that are at most this far apart are near.
const NEAR: usize = 2;
/// One-dimensional arrays have a trait for each distance up to this, and no block is longer. It keeps the features few.
const FURTHEST: usize = 32;

/// A fact about where a scope's variables are, in arrays of one shape or with axes of one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trait {
    Same {
        axis: usize,
    },
    /// No two share their index.
    Distinct {
        axis: usize,
    },
    /// From each to the next, the index changes by this much.
    Apart {
        axis: usize,
        by: usize,
    },
    /// Of two variables in different arrays, the second is one index on, or one index back.
    Next {
        axis: usize,
        back: bool,
    },
    /// The indices of two variables differ by at most [`NEAR`].
    Near {
        axis: usize,
    },
    /// All are in the same one of the runs of `size` that the axis divides into.
    Block {
        axis: usize,
        size: usize,
    },
    /// The indices of two variables.
    Pair {
        axis: usize,
        first: usize,
        second: usize,
    },
    /// The index of a lone variable.
    At {
        axis: usize,
        index: usize,
    },
    /// Two variables are as far apart on one axis as on the other.
    Diagonal {
        axes: [usize; 2],
    },
}

impl Trait {
    /// The axis of the scope's first variable that this is about, if it is about just one.
    pub fn axis(self) -> Option<usize> {
        match self {
            Self::Same { axis }
            | Self::Distinct { axis }
            | Self::Apart { axis, .. }
            | Self::Next { axis, .. }
            | Self::Near { axis }
            | Self::Block { axis, .. }
            | Self::Pair { axis, .. }
            | Self::At { axis, .. } => Some(axis),
            Self::Diagonal { .. } => None,
        }
    }
}

/// Replaces `traits` with those of `scope`.
pub fn collect(vocabulary: &Vocabulary, scope: &[VarId], traits: &mut Vec<Trait>) {
    traits.clear();
    let shape = &vocabulary.arrays()[vocabulary.array_of(scope[0])].declaration.shape;
    // For a pair: how far apart it is on each axis.
    let mut gaps = [0; AXES];
    for (axis, &length) in shape.iter().enumerate() {
        let Some(indices) = indices_along(vocabulary, scope, axis) else { continue };
        let line = Line { axis, length, is_only_axis: shape.len() == 1 };
        match indices[..scope.len()] {
            _ if length == 1 => {}
            [index] => traits.push(Trait::At { axis, index }),
            [first, second] => {
                let spans_arrays = vocabulary.array_of(scope[0]) != vocabulary.array_of(scope[1]);
                line.add_spacing(&[first, second], traits);
                line.add_pair(first, second, spans_arrays, traits);
                gaps[axis] = first.abs_diff(second);
            }
            ref several => line.add_spacing(several, traits),
        }
    }
    for [one, other] in (0..shape.len()).array_combinations() {
        if gaps[one] > 0 && gaps[one] == gaps[other] {
            traits.push(Trait::Diagonal { axes: [one, other] });
        }
    }
}

/// One axis of an array.
struct Line {
    axis: usize,
    length: usize,
    is_only_axis: bool,
}

impl Line {
    /// The traits of two or more indices.
    fn add_spacing(&self, indices: &[usize], traits: &mut Vec<Trait>) {
        let Self { axis, length, is_only_axis } = *self;
        let step = indices.windows(2).map(|pair| pair[0].abs_diff(pair[1])).all_equal_value().ok();
        let are_distinct =
            (1..indices.len()).all(|place| !indices[..place].contains(&indices[place]));
        if step == Some(0) {
            traits.push(Trait::Same { axis });
        } else if !is_only_axis && are_distinct {
            traits.push(Trait::Distinct { axis });
        }

        let reach = if is_only_axis {
            FURTHEST
        } else if length > LONG_AXIS {
            NEAR
        } else {
            1
        };
        if let Some(by) = step
            && (1..=reach).contains(&by)
        {
            traits.push(Trait::Apart { axis, by });
        }

        for size in 2..=FURTHEST.min(length / 2) {
            if length.is_multiple_of(size) && indices.iter().map(|index| index / size).all_equal() {
                traits.push(Trait::Block { axis, size });
            }
        }
    }

    /// The further traits of just two.
    fn add_pair(&self, first: usize, second: usize, spans_arrays: bool, traits: &mut Vec<Trait>) {
        let Self { axis, length, is_only_axis } = *self;
        let gap = first.abs_diff(second);
        if length > LONG_AXIS && gap <= NEAR {
            traits.push(Trait::Near { axis });
        }
        if length <= SHORT_AXIS && !is_only_axis {
            traits.push(Trait::Pair { axis, first, second });
        }
        if spans_arrays && gap == 1 {
            traits.push(Trait::Next { axis, back: second < first });
        }
    }
}

/// The index of each variable on `axis` of the first one's array. `None` if one has no such axis.
fn indices_along(vocabulary: &Vocabulary, scope: &[VarId], axis: usize) -> Option<[usize; ARITY]> {
    let mut indices = [0; ARITY];
    for (index, &variable) in indices.iter_mut().zip(scope) {
        *index = index_along(vocabulary, scope[0], axis, variable)?;
    }
    Some(indices)
}

/// The index of `variable` on the axis that matches `axis` of the array of `first`: the one with
/// the same name, or without names the one in the same place with the same length.
fn index_along(
    vocabulary: &Vocabulary,
    first: VarId,
    axis: usize,
    variable: VarId,
) -> Option<usize> {
    let declaration = |variable| &vocabulary.arrays()[vocabulary.array_of(variable)].declaration;
    let ours = declaration(first);
    let theirs = declaration(variable);
    let matching = if std::ptr::eq(ours, theirs) {
        axis
    } else if ours.axes.is_empty() || theirs.axes.is_empty() {
        if theirs.shape.get(axis) != ours.shape.get(axis) {
            return None;
        }
        axis
    } else {
        theirs.axes.iter().position(|name| *name == ours.axes[axis])?
    };
    Some(vocabulary.indices(variable)[matching])
}
