//! A quantity that may move with a rule's ranges.

use itertools::Itertools;
use querent_vocabulary::{Data, Of, Quantity, Value, VarId, Vocabulary};

use crate::Slice;
use crate::slice::variables;

/// The fields that are not described here are those of a [`Quantity`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Amount {
    pub of: Of,
    /// Its units.
    pub parts: Parts,
    /// Its values.
    pub counted: Counted,
    pub none: bool,
    pub weights: Vec<i64>,
    pub worth: Vec<(Value, i64)>,
}

/// The units of an [`Amount`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Parts {
    /// Each variable is one.
    Cells(Vec<Slice>),
    /// One slice, moved along an axis, as the weekends of a person are.
    Steps {
        /// The first unit.
        first: Slice,
        /// The axis that it moves along.
        axis: usize,
        /// How far each unit is from the first.
        steps: Vec<i64>,
    },
    /// Any others, one by one.
    Units(Vec<Vec<Slice>>),
    /// The first variables of the pairs, and the second ones.
    Pairs([Vec<Slice>; 2]),
}

/// The values that an [`Amount`] looks for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Counted {
    /// Any of these.
    Listed(Vec<Value>),
    /// The one that this range is at.
    Each(usize),
}

impl Amount {
    pub(crate) fn of(vocabulary: &Vocabulary, quantity: &Quantity) -> Self {
        Self {
            of: quantity.of,
            parts: Parts::of(vocabulary, quantity),
            counted: Counted::Listed(quantity.values.clone()),
            none: quantity.none,
            weights: quantity.weights.clone(),
            worth: quantity.worth.clone(),
        }
    }

    /// What it is for one combination of the ranges.
    pub fn quantity(&self, vocabulary: &Vocabulary, binding: &[i64]) -> Quantity {
        let unit = |slices: &Vec<Slice>| variables(slices, vocabulary, binding);
        Quantity {
            of: self.of,
            units: self.parts.units().iter().map(unit).collect_vec().into(),
            values: self.counted.at(binding),
            none: self.none,
            weights: self.weights.clone(),
            worth: self.worth.clone(),
        }
    }

    /// The data that says what its values are worth.
    pub fn worth_data<'a>(&self, vocabulary: &'a Vocabulary) -> Option<&'a Data> {
        vocabulary.data().iter().find(|data| data.worth(vocabulary).as_ref() == Some(&self.worth))
    }

    /// The data that it is the total of. Where the data has one number besides 0, that total is kept
    /// as a count with this number for each weight.
    pub fn totalled<'a>(&self, vocabulary: &'a Vocabulary) -> Option<&'a Data> {
        if self.of == Of::Sum {
            return self.worth_data(vocabulary);
        }
        let &weight = self.weights.iter().all_equal_value().ok()?;
        let Counted::Listed(values) = &self.counted else { return None };
        let Parts::Cells(cells) = &self.parts else { return None };
        let array = cells.iter().map(|cell| cell.array).all_equal_value().ok()?;
        let domain = vocabulary.domain(vocabulary.arrays()[array].variables().next()?);
        let counts = |value: &Value| values.contains(value) != self.none;
        let worth = domain.values().iter().map(|it| (*it, if counts(it) { weight } else { 0 }));
        Self { worth: worth.collect(), ..self.clone() }.worth_data(vocabulary)
    }

    /// The data that its weights are, and the axis that they run along.
    pub fn weight_data<'a>(&self, vocabulary: &'a Vocabulary) -> Option<(&'a Data, usize)> {
        let Parts::Cells(slices) = &self.parts else { return None };
        let [slice] = slices.as_slice() else { return None };
        vocabulary.data().iter().find_map(|data| {
            let axis = data.axis_in(&vocabulary.arrays()[slice.array])?;
            let weight =
                |cell: Slice| data.numbers.get(cell.spans[axis].offsets[0] as usize).copied();
            let weights: Vec<i64> = slice.cells().into_iter().map(weight).collect::<Option<_>>()?;
            (slice.spans[axis].range.is_none() && weights == self.weights).then_some((data, axis))
        })
    }
}

impl Counted {
    pub(crate) fn at(&self, binding: &[i64]) -> Vec<Value> {
        match self {
            Self::Listed(values) => values.clone(),
            Self::Each(range) => vec![binding[*range]],
        }
    }
}

impl Parts {
    fn of(vocabulary: &Vocabulary, quantity: &Quantity) -> Self {
        let covering = |variables: &[VarId]| Slice::covering(vocabulary, variables);
        if quantity.of == Of::Agree {
            let side =
                |side: usize| covering(&quantity.units.iter().map(|pair| pair[side]).collect_vec());
            return Self::Pairs([side(0), side(1)]);
        }
        if quantity.units.are_single() {
            return Self::Cells(covering(quantity.variables()));
        }
        let units = quantity.units.iter().map(covering).collect_vec();
        Self::steps(&units).unwrap_or(Self::Units(units))
    }

    /// The units as one slice that moves, if they are that.
    fn steps(units: &[Vec<Slice>]) -> Option<Self> {
        let [first] = units[0].as_slice() else { return None };
        (0..first.spans.len()).find_map(|axis| {
            let step = |unit: &Vec<Slice>| {
                let step = unit[0].spans.get(axis)?.offsets[0] - first.spans[axis].offsets[0];
                (*unit == [first.moved(axis, step)]).then_some(step)
            };
            let steps: Vec<i64> = units.iter().map(step).collect::<Option<_>>()?;
            if !steps.is_sorted_by(|a, b| a < b) {
                return None;
            }
            Some(Self::Steps { first: first.clone(), axis, steps })
        })
    }

    /// Each unit, as slices.
    pub fn units(&self) -> Vec<Vec<Slice>> {
        let cells = |slices: &'_ [Slice]| slices.iter().flat_map(Slice::cells).collect_vec();
        match self {
            Self::Cells(slices) => cells(slices).into_iter().map(|cell| vec![cell]).collect(),
            Self::Steps { first, axis, steps } => {
                steps.iter().map(|&step| vec![first.moved(*axis, step)]).collect()
            }
            Self::Units(units) => units.clone(),
            Self::Pairs([firsts, seconds]) => cells(firsts)
                .into_iter()
                .zip(cells(seconds))
                .map(|(one, other)| vec![one, other])
                .collect(),
        }
    }

    /// All the slices that it names.
    pub fn slices(&self) -> Vec<&Slice> {
        match self {
            Self::Cells(slices) => slices.iter().collect(),
            Self::Steps { first, .. } => vec![first],
            Self::Units(units) => units.iter().flatten().collect(),
            Self::Pairs(sides) => sides.iter().flatten().collect(),
        }
    }

    pub(crate) fn slices_mut(&mut self) -> Vec<&mut Slice> {
        match self {
            Self::Cells(slices) => slices.iter_mut().collect(),
            Self::Steps { first, .. } => vec![first],
            Self::Units(units) => units.iter_mut().flatten().collect(),
            Self::Pairs(sides) => sides.iter_mut().flatten().collect(),
        }
    }
}
