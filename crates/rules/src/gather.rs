//! Finds the rules in a list of constraints.
//!
//! Constraints that differ only in where their slices are, or in the one value that they count, are of
//! one [`Class`]. The places of a class are then written as products, and each product is a rule.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Ground, VarId, Vocabulary, cover_by_cliques};

use crate::products::{Product, products};
use crate::{Condition, Counted, Range, Rule, Slice};

/// A relation at fewer places than this is said for each, unless they are all there are.
const FEWEST_PLACES: usize = 3;
/// On an array with more axes, two slices always move together.
const MOST_AXES: usize = 3;

/// Conditions that are the same but for their places.
struct Class {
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

/// Few rules that together say just what `grounds` say.
pub fn gather<'a>(
    vocabulary: &Vocabulary,
    grounds: impl IntoIterator<Item = &'a Ground>,
) -> Vec<Rule> {
    gather_beside(vocabulary, grounds, &[])
}

/// The same where the pairs that are `apart` differ in any case. They can fill gaps in an `all_different`.
pub fn gather_beside<'a>(
    vocabulary: &Vocabulary,
    grounds: impl IntoIterator<Item = &'a Ground>,
    apart: &[[VarId; 2]],
) -> Vec<Rule> {
    let mut differences = Vec::new();
    let mut others = Vec::new();
    for ground in grounds {
        match difference(ground) {
            Some(pair) => differences.push(pair),
            None => others.push(Condition::of(vocabulary, ground)),
        }
    }
    let mut rules = all_different(vocabulary, &differences, apart);
    rules.extend(by_distance(vocabulary, &mut others));
    rules.extend(rules_of(vocabulary, others));
    rules.sort_by_cached_key(|rule| {
        let first = rule.bindings().next().unwrap_or_default();
        let start = rule.condition.slices().iter().map(|it| it.at(&first)).collect_vec();
        (
            std::mem::discriminant(&rule.condition)
                != std::mem::discriminant(&Condition::AllDifferent(Vec::new())),
            order(rule),
            start,
        )
    });
    rules
}

/// Relations come before limits, and limits on the same kind of thing stay together.
fn order(rule: &Rule) -> Option<(querent_vocabulary::Of, Vec<usize>)> {
    let Condition::Within { amount, .. } = &rule.condition else { return None };
    Some((amount.of, rule.condition.slices()[0].spanned()))
}

fn difference(ground: &Ground) -> Option<[VarId; 2]> {
    let Ground::Condition(Expr::Binary(Binary::NotEqual, left, right)) = ground else {
        return None;
    };
    match (&**left, &**right) {
        (&Expr::Slot(x), &Expr::Slot(y)) if x != y => Some([VarId(x.min(y)), VarId(x.max(y))]),
        _ => None,
    }
}

/// Cliques that are boxes become `all_different`. The others do if that takes fewer rules than their pairs.
fn all_different(vocabulary: &Vocabulary, pairs: &[[VarId; 2]], apart: &[[VarId; 2]]) -> Vec<Rule> {
    let group = |clique: &Vec<VarId>| Slice::covering(vocabulary, clique);
    let as_pair = |pair: &[VarId]| Condition::Holds {
        relation: Expr::binary(Binary::NotEqual, Expr::Slot(0), Expr::Slot(1)),
        cells: pair.iter().map(|&variable| Slice::of(vocabulary, variable)).collect(),
    };
    let as_clique = |it: &Vec<VarId>| {
        if it.len() > 2 { Condition::AllDifferent(group(it)) } else { as_pair(it) }
    };
    let cliques = cover_by_cliques(pairs, apart);
    let (boxes, rest): (Vec<_>, Vec<_>) =
        cliques.into_iter().partition(|it| it.len() > 2 && group(it).len() == 1);
    let mut boxes_of = vec![Vec::new(); vocabulary.len()];
    for (number, clique) in boxes.iter().enumerate() {
        clique.iter().for_each(|variable| boxes_of[variable.index()].push(number));
    }
    let is_left = |[x, y]: &&[VarId; 2]| {
        boxes_of[x.index()].iter().all(|it| !boxes_of[y.index()].contains(it))
    };
    let by_pairs =
        rules_of(vocabulary, pairs.iter().filter(is_left).map(|pair| as_pair(pair)).collect());
    let by_cliques = rules_of(vocabulary, rest.iter().map(as_clique).collect());
    let mut rules = rules_of(vocabulary, boxes.iter().map(as_clique).collect());
    rules.extend(if by_cliques.len() < by_pairs.len() { by_cliques } else { by_pairs });
    rules
}

/// Takes out relations on all pairs of a sequence whose constant is the distance of the two.
fn by_distance(vocabulary: &Vocabulary, conditions: &mut Vec<Condition>) -> Vec<Rule> {
    let distance = || Expr::binary(Binary::Subtract, Expr::Slot(3), Expr::Slot(2));
    let general = |condition: &Condition| {
        let Condition::Holds { relation, cells } = condition else { return None };
        let [one, other] = cells.as_slice() else { return None };
        let ([first], [second]) = (one.spans.as_slice(), other.spans.as_slice()) else {
            return None;
        };
        let number = Expr::Number(second.offsets[0] - first.offsets[0]);
        let general = relation.rebuild(&|part| if part == number { distance() } else { part });
        (one.array == other.array && general != *relation)
            .then(|| Condition::Holds { relation: general, cells: cells.clone() })
    };
    let mut rules = Vec::new();
    for class in classes(conditions.iter().filter_map(general).collect()) {
        if let [rule] = class.rules(vocabulary).as_slice()
            && rule.ranges.iter().any(|range| range.after.is_some())
        {
            let said = rule
                .grounds(vocabulary)
                .iter()
                .map(|it| Condition::of(vocabulary, it))
                .sorted()
                .collect_vec();
            conditions.retain(|condition| said.binary_search(condition).is_err());
            rules.push(rule.clone());
        }
    }
    rules
}

fn rules_of(vocabulary: &Vocabulary, conditions: Vec<Condition>) -> Vec<Rule> {
    classes(conditions).iter().flat_map(|class| class.rules(vocabulary)).collect()
}

fn classes(conditions: Vec<Condition>) -> Vec<Class> {
    let mut classes = BTreeMap::<Condition, Vec<Place>>::new();
    for mut pattern in conditions {
        let mut place = Place { origins: Vec::new(), value: None };
        for slice in pattern.slices_mut() {
            place.origins.push(slice.spans.iter().map(|span| span.offsets[0]).collect());
            for span in &mut slice.spans {
                let origin = span.offsets[0];
                span.offsets.iter_mut().for_each(|offset| *offset -= origin);
            }
        }
        if let Condition::Within { amount, .. } = &mut pattern
            && let Counted::Listed(values) = &amount.counted
            && let [value] = **values
        {
            place.value = Some(value);
            amount.counted = Counted::Each(0);
        }
        classes.entry(pattern).or_default().push(place);
    }
    classes.into_iter().map(|(pattern, members)| Class { pattern, members }).collect()
}

impl Class {
    /// Two slices may move together on an axis, or each by itself. The way with the fewest rules wins.
    fn rules(&self, vocabulary: &Vocabulary) -> Vec<Rule> {
        let slices = self.pattern.slices();
        let axes = slices[0].spans.len();
        let choices = if slices.len() == 2 && axes <= MOST_AXES && self.members.len() > 1 {
            1 << axes
        } else {
            1
        };
        let ways = (0..choices)
            .map(|free_axes: usize| self.rules_with(vocabulary, &self.sources(free_axes)));
        // A position that is fixed reads better than one that follows another.
        let cost = |rules: &Vec<Rule>| {
            (rules.len(), rules.iter().map(|it| it.exceptions.len()).sum::<usize>())
        };
        ways.min_by_key(cost).unwrap_or_default()
    }

    /// By slice and axis. `free_axes` has a bit for each axis on which a second slice moves by itself.
    fn sources(&self, free_axes: usize) -> Vec<Vec<Source>> {
        let slices = self.pattern.slices();
        let axes = slices[0].spans.len();
        let mut coordinates = 0..;
        let mut sources = Vec::new();
        for (position, slice) in slices.iter().enumerate() {
            let is_aligned = slice.spans.len() == axes;
            let source = |axis: usize| {
                if position == 0 || slices.len() == 2 && (!is_aligned || free_axes >> axis & 1 == 1)
                {
                    Source::Own(coordinates.next().unwrap_or_default())
                } else if is_aligned {
                    Source::Tied(axis)
                } else {
                    Source::Fixed
                }
            };
            sources.push((0..slice.spans.len()).map(source).collect());
        }
        sources
    }

    fn rules_with(&self, vocabulary: &Vocabulary, sources: &[Vec<Source>]) -> Vec<Rule> {
        // By the distances and the positions that a rule keeps: the coordinates of its members.
        let mut by_shape = BTreeMap::<Vec<i64>, Vec<Vec<i64>>>::new();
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
        let slices = self.pattern.slices();
        let own = |(axis, source): (usize, &Source)| match source {
            Source::Own(coordinate) if slices[1].array == slices[0].array => {
                Some([axis, *coordinate])
            }
            _ => None,
        };
        let twins = sources.get(1).and_then(|second| second.iter().enumerate().find_map(own));
        let mut rules = Vec::new();
        for (shape, mut tuples) in by_shape {
            tuples.sort();
            tuples.dedup();
            for product in products(&tuples, twins) {
                let rule = self.rule(sources, &shape, &product);
                if is_by_chance(vocabulary, &rule, &product) {
                    rules.extend(
                        product
                            .tuples()
                            .map(|it| self.rule(sources, &shape, &Product::of_one(&it))),
                    );
                } else {
                    rules.push(rule);
                }
            }
        }
        rules
    }

    fn rule(&self, sources: &[Vec<Source>], shape: &[i64], product: &Product) -> Rule {
        let mut condition = self.pattern.clone();
        let mut ranges = Vec::new();
        // By coordinate: its range, or else its one number.
        let mut origins: Vec<(Option<usize>, i64)> = Vec::new();
        let mut add_coordinate =
            |array: usize, axis: Option<usize>, origins: &mut Vec<(Option<usize>, i64)>| {
                let coordinate = origins.len();
                let numbers = product.numbers[coordinate].clone();
                let after = product
                    .ordered
                    .filter(|it| it[1] == coordinate)
                    .and_then(|it| origins[it[0]].0);
                origins.push(if numbers.len() > 1 {
                    (Some(ranges.len()), 0)
                } else {
                    (None, numbers[0])
                });
                ranges.extend((numbers.len() > 1).then_some(Range { array, axis, numbers, after }));
                origins[coordinate]
            };
        let mut shape = shape.iter().copied();
        for (slice, sources) in condition.slices_mut().into_iter().zip(sources) {
            for (axis, (span, source)) in slice.spans.iter_mut().zip(sources).enumerate() {
                let (range, origin) = match *source {
                    Source::Own(_) => add_coordinate(slice.array, Some(axis), &mut origins),
                    Source::Tied(axis) => {
                        (origins[axis].0, origins[axis].1 + shape.next().unwrap_or(0))
                    }
                    Source::Fixed => (None, shape.next().unwrap_or(0)),
                };
                span.range = range;
                span.offsets.iter_mut().for_each(|offset| *offset += origin);
            }
        }
        let array = condition.slices()[0].array;
        if let Condition::Within { amount, .. } = &mut condition
            && amount.counted == Counted::Each(0)
        {
            amount.counted = match add_coordinate(array, None, &mut origins) {
                (Some(range), _) => Counted::Each(range),
                (None, value) => Counted::Listed(vec![value]),
            };
        }
        let ranged = |tuple: &Vec<i64>| {
            tuple
                .iter()
                .zip(&origins)
                .filter(|(_, origin)| origin.0.is_some())
                .map(|(&it, _)| it)
                .collect()
        };
        Rule { condition, ranges, exceptions: product.exceptions.iter().map(ranged).collect() }
    }
}

/// Whether a relation's few places are alike only by chance, so that a loop would hide them.
fn is_by_chance(vocabulary: &Vocabulary, rule: &Rule, product: &Product) -> bool {
    let is_whole_axis = |range: &Range| {
        range.axis.is_some_and(|axis| {
            vocabulary.arrays()[range.array].declaration.shape[axis] == range.numbers.len()
        })
    };
    matches!(&rule.condition, Condition::Holds { cells, .. } if cells.len() > 1)
        && product.size() < FEWEST_PLACES
        && !rule.ranges.iter().all(is_whole_axis)
}
