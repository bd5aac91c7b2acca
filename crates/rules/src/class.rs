//! Conditions that are the same but for their places, and the rules that say them.
//!
//! A place is a tuple of *coordinates*: the positions that may vary within a rule, and the counted
//! value. What has to stay the same within a rule is its *shape*.

use std::collections::BTreeMap;

use querent_vocabulary::Vocabulary;

use crate::products::{Product, products};
use crate::{Condition, Counted, Range, Rule};

/// A relation at fewer places than this is said for each, unless they are all there are.
const FEWEST_PLACES: usize = 3;
/// On an array with more axes, two slices always move together: each axis doubles the ways to try.
const MOST_AXES: usize = 3;

pub struct Class {
    /// With each span starting from 0, and without a lone counted value.
    pattern: Condition,
    members: Vec<Place>,
}

struct Place {
    /// By slice and axis: the first position.
    origins: Vec<Vec<i64>>,
    value: Option<i64>,
}

/// Where a span gets its position from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// It is a coordinate of its own.
    Own(usize),
    /// It keeps its distance from this coordinate.
    Tied(usize),
    /// It is the same throughout a rule.
    Fixed,
}

impl Class {
    /// Sorts `conditions` into classes.
    pub fn sort(conditions: impl IntoIterator<Item = Condition>) -> Vec<Self> {
        let mut classes = BTreeMap::<Condition, Vec<Place>>::new();
        for mut pattern in conditions {
            let place = Place::take_from(&mut pattern);
            classes.entry(pattern).or_default().push(place);
        }
        classes.into_iter().map(|(pattern, members)| Self { pattern, members }).collect()
    }

    /// Two slices may move together on an axis, or each by itself. The way with the fewest rules wins.
    pub fn rules(&self, vocabulary: &Vocabulary) -> Vec<Rule> {
        let slices = self.pattern.slices();
        let axes = slices[0].spans.len();
        let may_move_apart = slices.len() == 2 && axes <= MOST_AXES && self.members.len() > 1;
        let choices: usize = if may_move_apart { 1 << axes } else { 1 };
        let ways =
            (0..choices).map(|free_axes| self.rules_with(vocabulary, &self.sources(free_axes)));
        let cost = |rules: &Vec<Rule>| {
            let exceptions: usize = rules.iter().map(|rule| rule.exceptions.len()).sum();
            (rules.len(), exceptions)
        };
        ways.min_by_key(cost).unwrap_or_default()
    }

    /// By slice and axis. `free_axes` has a bit for each axis on which a second slice moves by itself.
    fn sources(&self, free_axes: usize) -> Vec<Vec<Source>> {
        let slices = self.pattern.slices();
        let axes = slices[0].spans.len();
        let mut coordinates = 0;
        let mut sources = Vec::new();
        for (position, slice) in slices.iter().enumerate() {
            let is_aligned = slice.spans.len() == axes;
            let mut of_slice = Vec::new();
            for axis in 0..slice.spans.len() {
                let is_free = !is_aligned || free_axes >> axis & 1 == 1;
                if position == 0 || slices.len() == 2 && is_free {
                    of_slice.push(Source::Own(coordinates));
                    coordinates += 1;
                } else if is_aligned {
                    of_slice.push(Source::Tied(axis));
                } else {
                    of_slice.push(Source::Fixed);
                }
            }
            sources.push(of_slice);
        }
        sources
    }

    fn rules_with(&self, vocabulary: &Vocabulary, sources: &[Vec<Source>]) -> Vec<Rule> {
        let twins = self.twins(sources);
        let mut rules = Vec::new();
        for (shape, mut tuples) in self.by_shape(sources) {
            tuples.sort();
            tuples.dedup();
            for product in products(&tuples, twins) {
                let rule = self.rule(sources, &shape, &product);
                if is_by_chance(vocabulary, &rule, &product) {
                    let alone =
                        |tuple: Vec<i64>| self.rule(sources, &shape, &Product::of_one(&tuple));
                    rules.extend(product.tuples().map(alone));
                } else {
                    rules.push(rule);
                }
            }
        }
        rules
    }

    /// The coordinates of the members, by the distances and the fixed positions that they share.
    fn by_shape(&self, sources: &[Vec<Source>]) -> BTreeMap<Vec<i64>, Vec<Vec<i64>>> {
        let mut by_shape = BTreeMap::<_, Vec<_>>::new();
        for place in &self.members {
            let mut shape = Vec::new();
            let mut tuple = Vec::new();
            for (&source, &origin) in sources.iter().flatten().zip(place.origins.iter().flatten()) {
                match source {
                    Source::Own(_) => tuple.push(origin),
                    Source::Tied(axis) => shape.push(origin - place.origins[0][axis]),
                    Source::Fixed => shape.push(origin),
                }
            }
            tuple.extend(place.value);
            by_shape.entry(shape).or_default().push(tuple);
        }
        by_shape
    }

    /// The first two coordinates that are on the same axis of the same array.
    fn twins(&self, sources: &[Vec<Source>]) -> Option<[usize; 2]> {
        let second = sources.get(1)?;
        let slices = self.pattern.slices();
        if slices[0].array != slices[1].array {
            return None;
        }
        second.iter().enumerate().find_map(|(axis, source)| match *source {
            Source::Own(coordinate) => Some([axis, coordinate]),
            _ => None,
        })
    }

    fn rule(&self, sources: &[Vec<Source>], shape: &[i64], product: &Product) -> Rule {
        let mut condition = self.pattern.clone();
        let mut coordinates = Coordinates { product, origins: Vec::new(), ranges: Vec::new() };
        let mut shape = shape.iter().copied();
        for (slice, sources) in condition.slices_mut().into_iter().zip(sources) {
            for (axis, (span, source)) in slice.spans.iter_mut().zip(sources).enumerate() {
                let origin = match *source {
                    Source::Own(_) => coordinates.add(slice.array, Some(axis)),
                    Source::Tied(coordinate) => {
                        let Origin { range, offset } = coordinates.origins[coordinate];
                        Origin { range, offset: offset + shape.next().unwrap_or(0) }
                    }
                    Source::Fixed => Origin { range: None, offset: shape.next().unwrap_or(0) },
                };
                span.range = origin.range;
                span.shift(origin.offset);
            }
        }

        let array = condition.slices()[0].array;
        if let Condition::Within { amount, .. } = &mut condition
            && amount.counted == Counted::Each(0)
        {
            let value = coordinates.add(array, None);
            amount.counted = match value.range {
                Some(range) => Counted::Each(range),
                None => Counted::Listed(vec![value.offset]),
            };
        }
        let exceptions = product.exceptions.iter().map(|it| coordinates.binding(it)).collect();
        Rule { condition, ranges: coordinates.ranges, exceptions }
    }
}

impl Place {
    /// Leaves `condition` as the pattern of its class.
    fn take_from(condition: &mut Condition) -> Self {
        let mut place = Self { origins: Vec::new(), value: None };
        for slice in condition.slices_mut() {
            place.origins.push(slice.spans.iter().map(|span| span.offsets[0]).collect());
            for span in &mut slice.spans {
                span.shift(-span.offsets[0]);
            }
        }
        if let Condition::Within { amount, .. } = condition
            && let Counted::Listed(values) = &amount.counted
            && let [value] = **values
        {
            place.value = Some(value);
            amount.counted = Counted::Each(0);
        }
        place
    }
}

/// Turns the coordinates of a product into the ranges of a rule, one after the other.
struct Coordinates<'a> {
    product: &'a Product,
    /// By coordinate.
    origins: Vec<Origin>,
    ranges: Vec<Range>,
}

/// The number of a range, if there is one, plus an offset.
#[derive(Clone, Copy)]
struct Origin {
    range: Option<usize>,
    offset: i64,
}

impl Coordinates<'_> {
    /// Takes the next coordinate. With only one number, it needs no range.
    fn add(&mut self, array: usize, axis: Option<usize>) -> Origin {
        let coordinate = self.origins.len();
        let numbers = self.product.numbers[coordinate].clone();
        let origin = if let [only] = *numbers {
            Origin { range: None, offset: only }
        } else {
            let after = match self.product.ordered {
                Some([earlier, later]) if later == coordinate => self.origins[earlier].range,
                _ => None,
            };
            self.ranges.push(Range { array, axis, numbers, after });
            Origin { range: Some(self.ranges.len() - 1), offset: 0 }
        };
        self.origins.push(origin);
        origin
    }

    /// The numbers of `tuple` that are for ranges.
    fn binding(&self, tuple: &[i64]) -> Vec<i64> {
        let ranged = tuple.iter().zip(&self.origins).filter(|(_, origin)| origin.range.is_some());
        ranged.map(|(&number, _)| number).collect()
    }
}

/// Whether a relation's few places are alike only by chance, so that a loop would hide them.
fn is_by_chance(vocabulary: &Vocabulary, rule: &Rule, product: &Product) -> bool {
    let is_whole_axis = |range: &Range| {
        let shape = &vocabulary.arrays()[range.array].declaration.shape;
        range.axis.is_some_and(|axis| shape[axis] == range.numbers.len())
    };
    matches!(&rule.condition, Condition::Holds { cells, .. } if cells.len() > 1)
        && product.size() < FEWEST_PLACES
        && !rule.ranges.iter().all(is_whole_axis)
}
