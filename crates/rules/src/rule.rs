//! A rule, and the constraints that it stands for.

use itertools::Itertools;
use querent_vocabulary::{Binary, Bound, Expr, Ground, Interval, VarId, Vocabulary};

use crate::amount::{Amount, Counted};
use crate::slice::{self, Slice};

/// A condition that holds for each combination of some ranges.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    /// What is said each time.
    pub condition: Condition,
    /// A [`Span`](crate::Span) refers to one by its position here.
    pub ranges: Vec<Range>,
    /// The combinations, with a number for each range, of which nothing is said.
    pub exceptions: Vec<Vec<i64>>,
}

/// What a rule says of some variables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Condition {
    /// No two of them have the same value.
    AllDifferent(Vec<Slice>),
    /// A relation holds.
    Holds {
        /// Its slots count the cells, and then the ranges.
        relation: Expr,
        /// One variable each.
        cells: Vec<Slice>,
    },
    /// A quantity is within limits.
    Within {
        /// The quantity.
        amount: Amount,
        /// Its limits.
        limits: Interval,
    },
}

/// The positions on an axis, or the values, that a rule is said for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    /// The array that it is about.
    pub array: usize,
    /// The axis, or `None` for the array's values.
    pub axis: Option<usize>,
    /// Ascending.
    pub numbers: Vec<i64>,
    /// An earlier range that this one has to be above, so that each two positions come once.
    pub after: Option<usize>,
}

impl Rule {
    /// The rule that says just this one constraint.
    pub fn of(vocabulary: &Vocabulary, ground: &Ground) -> Self {
        Self {
            condition: Condition::of(vocabulary, ground),
            ranges: Vec::new(),
            exceptions: Vec::new(),
        }
    }

    /// Each combination that the rule is said for, with a number for each range.
    pub fn bindings(&self) -> impl Iterator<Item = Vec<i64>> {
        let all = self.ranges.iter().map(|range| range.numbers.iter().copied());
        all.multi_cartesian_product().filter(|binding| {
            let is_in_order = |(range, number): (&Range, &i64)| {
                range.after.is_none_or(|earlier| binding[earlier] < *number)
            };
            self.ranges.iter().zip(binding).all(is_in_order) && !self.exceptions.contains(binding)
        })
    }

    /// What the rule says for one combination, as a rule with no ranges.
    pub fn at(&self, binding: &[i64]) -> Self {
        let mut condition = self.condition.clone();
        for slice in condition.slices_mut() {
            *slice = slice.at(binding);
        }
        match &mut condition {
            Condition::Holds { relation, cells } => {
                *relation = with_numbers(relation, cells.len(), binding)
            }
            Condition::Within { amount, .. } => {
                amount.counted = Counted::Listed(amount.counted.at(binding))
            }
            Condition::AllDifferent(_) => {}
        }
        Self { condition, ranges: Vec::new(), exceptions: Vec::new() }
    }

    /// All the constraints that it stands for.
    pub fn grounds(&self, vocabulary: &Vocabulary) -> Vec<Ground> {
        self.bindings().flat_map(|binding| self.condition.grounds(vocabulary, &binding)).collect()
    }
}

impl Condition {
    pub(crate) fn of(vocabulary: &Vocabulary, ground: &Ground) -> Self {
        match ground {
            Ground::Bound(bound) => Self::Within {
                amount: Amount::of(vocabulary, &bound.quantity),
                limits: bound.limits,
            },
            Ground::Condition(condition) => {
                let slots = condition.slots().into_iter().sorted().collect_vec();
                let cells = slots.iter().map(|&slot| Slice::of(vocabulary, VarId(slot))).collect();
                Self::Holds { relation: condition.over(&slots), cells }
            }
        }
    }

    /// All the slices that it names.
    pub fn slices(&self) -> Vec<&Slice> {
        match self {
            Self::AllDifferent(slices) | Self::Holds { cells: slices, .. } => {
                slices.iter().collect()
            }
            Self::Within { amount, .. } => amount.parts.slices(),
        }
    }

    /// All the slices that it names, to move them.
    pub fn slices_mut(&mut self) -> Vec<&mut Slice> {
        match self {
            Self::AllDifferent(slices) | Self::Holds { cells: slices, .. } => {
                slices.iter_mut().collect()
            }
            Self::Within { amount, .. } => amount.parts.slices_mut(),
        }
    }

    /// The constraints for one combination of the ranges.
    pub fn grounds(&self, vocabulary: &Vocabulary, binding: &[i64]) -> Vec<Ground> {
        match self {
            Self::AllDifferent(group) => {
                let slots = slice::variables(group, vocabulary, binding)
                    .into_iter()
                    .map(|variable| Expr::Slot(variable.0));
                let differ = |[one, other]: [Expr; 2]| Expr::binary(Binary::NotEqual, one, other);
                slots.array_combinations().map(differ).map(Ground::Condition).collect()
            }
            Self::Holds { relation, cells } => {
                let variables = slice::variables(cells, vocabulary, binding);
                let relation = with_numbers(relation, cells.len(), binding);
                vec![Ground::Condition(relation.rename(&|slot| variables[slot as usize].0))]
            }
            Self::Within { amount, limits } => {
                let quantity = amount.quantity(vocabulary, binding).into();
                vec![Ground::Bound(Bound { quantity, limits: *limits })]
            }
        }
    }
}

/// With the numbers of `binding` for the slots that follow so many `cells`.
fn with_numbers(relation: &Expr, cells: usize, binding: &[i64]) -> Expr {
    let number = |part: &Expr| match *part {
        Expr::Slot(slot) if slot as usize >= cells => Some(binding[slot as usize - cells]),
        _ => None,
    };
    // Ranges occur only as the distance between two positions.
    relation.rebuild(&|part| {
        if let Expr::Binary(Binary::Subtract, later, earlier) = &part
            && let Some(later) = number(later)
            && let Some(earlier) = number(earlier)
        {
            return Expr::Number(later - earlier);
        }
        part
    })
}
