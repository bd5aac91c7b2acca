//! What can be true of a scope, and how much each such thing may be expected to explain.

use itertools::Itertools;

use super::traits::Trait;

/// The prior variances of the weights. They are judgements, not derived: the plainest traits, such as
/// a shared row, explain the most. A wrong one costs questions, and changes no result.
mod variance {
    pub const ALWAYS: f64 = 2.0;
    pub const ARRAYS: f64 = 0.2;
    pub const NEIGHBOURS: f64 = 0.3;

    pub const SAME_INDEX: f64 = 4.0;
    pub const ADJACENT_OR_NAMED: f64 = 0.15;
    pub const BLOCK: f64 = 0.1;
    pub const OTHER_TRAIT: f64 = 0.05;

    pub const BLOCK_ON_TWO_AXES: f64 = 6.0;
    pub const SAME_ON_TWO_AXES: f64 = 4.0;
    pub const SAME_AND_ADJACENT: f64 = 1.0;
    pub const DISTINCT_AND_ANOTHER: f64 = 0.02;
    pub const OTHER_TWO_TRAITS: f64 = 0.2;
}

/// Something that is true of a scope, and has weights.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Always,
    /// The variables are from these arrays, and have these traits: none, one or two.
    Shape {
        arrays: Vec<usize>,
        traits: Vec<Trait>,
    },
    /// Two variables have this many neighbours in common, where 2 is two or more.
    Shared(u8),
    /// This many neighbours of one variable are known to be free of the other.
    Unshared(u8),
}

impl Feature {
    /// Those of a scope with these arrays and traits.
    pub fn all_of(arrays: &[usize], traits: &[Trait]) -> Vec<Self> {
        let shape = |traits| Self::Shape { arrays: arrays.to_vec(), traits };
        let mut all = vec![Self::Always, shape(Vec::new())];
        all.extend(traits.iter().map(|&single| shape(vec![single])));
        for [one, other] in traits.iter().copied().array_combinations() {
            if let Some(axis) = one.axis()
                && other.axis().is_some_and(|theirs| theirs != axis)
            {
                all.push(shape(vec![one, other]));
            }
        }
        all
    }

    /// The prior variance of its weights.
    pub fn variance(&self) -> f64 {
        use Trait::{Apart, Block, Distinct, Next, Pair, Same};
        let traits = match self {
            Self::Always => return variance::ALWAYS,
            Self::Shared(_) | Self::Unshared(_) => return variance::NEIGHBOURS,
            Self::Shape { traits, .. } => traits,
        };
        match **traits {
            [] => variance::ARRAYS,
            [Same { .. }] => variance::SAME_INDEX,
            [Apart { by: 1, .. } | Next { .. } | Pair { .. }] => variance::ADJACENT_OR_NAMED,
            [Block { .. }] => variance::BLOCK,
            [_] => variance::OTHER_TRAIT,
            [Block { .. }, Block { .. }] => variance::BLOCK_ON_TWO_AXES,
            [Same { .. }, Same { .. }] => variance::SAME_ON_TWO_AXES,
            [Same { .. }, Apart { by: 1, .. } | Next { .. }]
            | [Apart { by: 1, .. } | Next { .. }, Same { .. }] => variance::SAME_AND_ADJACENT,
            [Distinct { .. }, _] | [_, Distinct { .. }] => variance::DISTINCT_AND_ANOTHER,
            _ => variance::OTHER_TWO_TRAITS,
        }
    }
}
