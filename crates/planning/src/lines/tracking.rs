//! Makes a tracker of a constraint.

use itertools::Itertools;
use querent_vocabulary::{
    BitSet, Bound, Domain, Interval, Of, Quantity, Restriction, Sum, Test, VarId, Vocabulary,
};

use super::tracker::{Addends, Marks, Price, Reading, Tracker, foresee};

impl Tracker {
    /// For a `test` on these `variables`. `None` if it cannot be read in the order of their layers.
    pub fn new(
        vocabulary: &Vocabulary,
        variables: &[VarId],
        test: &Test,
        price: Option<Price>,
        layer_of: &[usize],
    ) -> Option<Self> {
        let (first, last) =
            variables.iter().map(|it| layer_of[it.index()]).minmax().into_option()?;
        let span = Span {
            first,
            length: last - first + 1,
            layer_of,
            domain: vocabulary.domain(variables[0]),
        };
        let reading = match test {
            Test::Table(restriction) => span.tuples(restriction),
            Test::Sum(sum) => span.sum(sum),
            Test::Bound(bound) => span.bound(bound)?,
        };
        Some(Self { first, last, price, reading })
    }
}

/// The layers that a constraint spans.
struct Span<'a> {
    first: usize,
    length: usize,
    layer_of: &'a [usize],
    domain: &'a Domain,
}

impl Span<'_> {
    fn at(&self, variable: VarId) -> usize {
        self.layer_of[variable.index()] - self.first
    }

    fn is_read(&self, variables: &[VarId]) -> Vec<bool> {
        let mut is_read = vec![false; self.length];
        for &variable in variables {
            is_read[self.at(variable)] = true;
        }
        is_read
    }

    fn tuples(&self, restriction: &Restriction) -> Reading {
        let width = self.domain.size();
        let barred = barred_tuples(restriction, width);
        let number =
            |tuple: Vec<usize>| tuple.iter().fold(0, |number, digit| number * width + digit);
        let mut numbers = BitSet::with_capacity(width.pow(restriction.scope.len() as u32));
        numbers.extend(barred.map(number));
        Reading::Tuples { is_read: self.is_read(&restriction.scope), width, barred: numbers }
    }

    fn sum(&self, sum: &Sum) -> Reading {
        let mut addends = vec![vec![0; self.domain.size()]; self.length];
        for term in &sum.terms {
            addends[self.at(term.variable)] = term.weights.to_vec();
        }
        let least: i64 = sum.terms.iter().map(|term| term.least).sum();
        let most: i64 = sum.terms.iter().map(|term| term.most).sum();
        let limits = Interval {
            least: Some(sum.low).filter(|&low| low > least),
            most: Some(sum.high).filter(|&high| high < most),
        };
        total(addends.into_iter().map(|by_value| (by_value, true)), limits, sum.inside)
    }

    fn bound(&self, Bound { quantity, limits }: &Bound) -> Option<Reading> {
        let limits = *limits;
        match quantity.of {
            Of::Distinct => {
                Some(Reading::Distinct { is_read: self.is_read(quantity.variables()), limits })
            }
            Of::Run => {
                Some(Reading::Run { layers: self.marks(quantity)?, limits, none: quantity.none })
            }
            Of::Count => self.count(quantity, limits),
            Of::Sum | Of::Agree => None,
        }
    }

    /// The units that have none of the values are all of them, less those that have one.
    fn count(&self, quantity: &Quantity, limits: Interval) -> Option<Reading> {
        let marks = self.marks(quantity)?;
        let all: i64 = (0..quantity.units.iter().len()).map(|unit| quantity.weight(unit)).sum();
        let rest = |limit: Option<i64>| limit.map(|limit| all.saturating_sub(limit));
        let limits = if quantity.none {
            Interval { least: rest(limits.most), most: rest(limits.least) }
        } else {
            limits
        };
        let addends = |marks: Marks| {
            let addend = |value| marks.weight * (marks.values >> value & 1) as i64;
            ((0..self.domain.size()).map(addend).collect(), marks.ends_unit)
        };
        Some(total(marks.into_iter().map(addends), limits, true))
    }

    /// `None` unless each unit ends before the next begins.
    fn marks(&self, quantity: &Quantity) -> Option<Vec<Marks>> {
        let positions = quantity.values.iter().filter_map(|&value| self.domain.position(value));
        let values = positions.fold(0, |bits, position| bits | 1 << position);
        let mut marks = vec![Marks::default(); self.length];
        let mut next = 0;
        for (number, unit) in quantity.units.iter().enumerate() {
            let layers = unit.iter().map(|&variable| self.at(variable)).sorted().collect_vec();
            if layers[0] < next {
                return None;
            }
            next = layers[layers.len() - 1] + 1;
            for layer in layers {
                marks[layer] =
                    Marks { values, weight: quantity.weight(number), ends_unit: layer + 1 == next };
            }
        }
        Some(marks)
    }
}

/// From each layer's addends, and whether it ends a unit.
fn total(
    layers: impl Iterator<Item = (Vec<i64>, bool)>,
    limits: Interval,
    inside: bool,
) -> Reading {
    let mut layers = layers
        .map(|(by_value, ends_unit)| Addends { by_value, ends_unit, to_come: [0, 0] })
        .collect_vec();
    foresee(&mut layers, |_, _| true);
    Reading::Total { layers, limits, inside }
}

/// The tuples that break `restriction`, as positions in the order of its scope.
pub fn barred_tuples(restriction: &Restriction, width: usize) -> impl Iterator<Item = Vec<usize>> {
    let places = (0..restriction.scope.len() as u32).map(VarId).collect_vec();
    let tuples = restriction.scope.iter().map(move |_| 0..width).multi_cartesian_product();
    tuples.filter(move |tuple| {
        let positions = tuple.iter().copied().map(Some).collect_vec();
        restriction.table.cell(&places, &positions).is_some_and(|cell| restriction.forbidden[cell])
    })
}
