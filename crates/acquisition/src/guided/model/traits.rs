//! What the places of a scope's variables have in common. Constraints tend to follow these traits.

use itertools::Itertools;
use querent_vocabulary::{VarId, Vocabulary};

/// Axes up to this long have a trait for each pair of indices.
const SHORT_AXIS: usize = 4;
/// One-dimensional arrays have a trait for each distance up to this.
const DISTANCE: usize = 32;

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
    /// The indices of two variables differ by at most 2.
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

    /// How far its weight may be expected to go. The plainest traits explain the most.
    pub fn variance(self) -> f64 {
        match self {
            Self::Same { .. } => 4.0,
            Self::Block { .. } => 0.1,
            Self::Apart { by: 1, .. } | Self::Next { .. } | Self::Pair { .. } => 0.15,
            _ => 0.05,
        }
    }
}

/// Replaces `traits` with those of `scope`.
pub fn collect(vocabulary: &Vocabulary, scope: &[VarId], traits: &mut Vec<Trait>) {
    traits.clear();
    let shape = &vocabulary.arrays()[vocabulary.array_of(scope[0])].declaration.shape;
    let mut steps = [None; querent_vocabulary::limits::AXES];
    for (axis, &length) in shape.iter().enumerate() {
        let mut indices = [0; querent_vocabulary::limits::ARITY];
        let aligned = scope.iter().zip(&mut indices).all(|(&variable, index)| {
            index_along(vocabulary, scope[0], axis, variable).map(|found| *index = found).is_some()
        });
        if !aligned || length == 1 {
            continue;
        }
        let indices = &indices[..scope.len()];
        if let [index] = *indices {
            traits.push(Trait::At { axis, index });
            continue;
        }
        let step = indices.windows(2).map(|pair| pair[0].abs_diff(pair[1])).all_equal_value().ok();
        if step == Some(0) {
            traits.push(Trait::Same { axis });
        } else if shape.len() > 1
            && (1..indices.len()).all(|at| !indices[..at].contains(&indices[at]))
        {
            traits.push(Trait::Distinct { axis });
        }
        let reach = if shape.len() == 1 { DISTANCE } else { 1 + usize::from(length > 5) };
        traits
            .extend(step.filter(|by| (1..=reach).contains(by)).map(|by| Trait::Apart { axis, by }));
        let sizes = (2..=DISTANCE.min(length / 2)).filter(|&size| {
            length % size == 0 && indices.iter().map(|index| index / size).all_equal()
        });
        traits.extend(sizes.map(|size| Trait::Block { axis, size }));
        if let [first, second] = *indices {
            traits.extend(
                (length > 5 && first.abs_diff(second) <= 2).then_some(Trait::Near { axis }),
            );
            traits.extend((length <= SHORT_AXIS && shape.len() > 1).then_some(Trait::Pair {
                axis,
                first,
                second,
            }));
            let spans_arrays = vocabulary.array_of(scope[0]) != vocabulary.array_of(scope[1]);
            traits.extend(
                (spans_arrays && step == Some(1))
                    .then_some(Trait::Next { axis, back: second < first }),
            );
            steps[axis] = step.filter(|&step| step > 0);
        }
    }
    let diagonals = (0..shape.len())
        .array_combinations()
        .filter(|&[x, y]| steps[x].is_some() && steps[x] == steps[y]);
    traits.extend(diagonals.map(|axes| Trait::Diagonal { axes }));
}

/// The index of `variable` on the axis that matches `axis` of the array of `first`: the one with
/// the same name, or without names the one in the same place with the same length.
fn index_along(
    vocabulary: &Vocabulary,
    first: VarId,
    axis: usize,
    variable: VarId,
) -> Option<usize> {
    let [ours, theirs] =
        [first, variable].map(|it| &vocabulary.arrays()[vocabulary.array_of(it)].declaration);
    let matching = if std::ptr::eq(ours, theirs) {
        axis
    } else if ours.axes.is_empty() || theirs.axes.is_empty() {
        (theirs.shape.get(axis) == ours.shape.get(axis)).then_some(axis)?
    } else {
        theirs.axes.iter().position(|name| *name == ours.axes[axis])?
    };
    Some(vocabulary.indices(variable)[matching])
}
