//! Finds the rules in a list of constraints.
//!
//! Constraints that differ only in where their slices are, or in the one value that they count, are of
//! one [`Class`]. The places of a class are then written as products, and each product is a rule.

use itertools::Itertools;
use querent_vocabulary::{Binary, Expr, Ground, Of, VarId, Vocabulary, cover_by_cliques};

use crate::class::Class;
use crate::{Condition, Rule, Slice};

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
    rules.sort_by_cached_key(Order::of);
    rules
}

/// Where a rule comes in a model: `all_different`, then relations, then limits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Order {
    follows_all_different: bool,
    /// What is limited, and along which axes. Limits on the same kind of thing stay together.
    limited: Option<(Of, Vec<usize>)>,
    /// The variables of its first constraint.
    start: Vec<Slice>,
}

impl Order {
    fn of(rule: &Rule) -> Self {
        let slices = rule.condition.slices();
        let first = rule.bindings().next().unwrap_or_default();
        let limited = match &rule.condition {
            Condition::Within { amount, .. } => Some((amount.of, slices[0].spanned())),
            _ => None,
        };
        Self {
            follows_all_different: !matches!(rule.condition, Condition::AllDifferent(_)),
            limited,
            start: slices.iter().map(|slice| slice.at(&first)).collect(),
        }
    }
}

/// The two variables, ascending, if `ground` says only that they differ.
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
    let as_clique = |clique: &Vec<VarId>| {
        if clique.len() > 2 { Condition::AllDifferent(group(clique)) } else { as_pair(clique) }
    };

    let cliques = cover_by_cliques(pairs, apart);
    let (boxes, rest): (Vec<_>, Vec<_>) =
        cliques.into_iter().partition(|clique| clique.len() > 2 && group(clique).len() == 1);
    let mut boxes_of = vec![Vec::new(); vocabulary.len()];
    for (number, clique) in boxes.iter().enumerate() {
        for variable in clique {
            boxes_of[variable.index()].push(number);
        }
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
    let mut rules = Vec::new();
    for class in Class::sort(conditions.iter().filter_map(with_distance)) {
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

/// A relation on two elements of a sequence, with their distance in place of each number that equals it.
fn with_distance(condition: &Condition) -> Option<Condition> {
    let Condition::Holds { relation, cells } = condition else { return None };
    let [one, other] = cells.as_slice() else { return None };
    let [first] = one.spans.as_slice() else { return None };
    let [second] = other.spans.as_slice() else { return None };

    // Slots 0 and 1 are the two elements, and 2 and 3 their ranges.
    let distance = || Expr::binary(Binary::Subtract, Expr::Slot(3), Expr::Slot(2));
    let number = Expr::Number(second.offsets[0] - first.offsets[0]);
    let general = relation.rebuild(&|part| if part == number { distance() } else { part });
    if one.array != other.array || general == *relation {
        return None;
    }
    Some(Condition::Holds { relation: general, cells: cells.clone() })
}

fn rules_of(vocabulary: &Vocabulary, conditions: Vec<Condition>) -> Vec<Rule> {
    Class::sort(conditions).iter().flat_map(|class| class.rules(vocabulary)).collect()
}
