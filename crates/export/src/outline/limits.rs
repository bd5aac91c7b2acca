//! Rules that limit the same kind of quantity, each person's to another number, become one rule
//! over a table of limits.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use querent_rules::{Condition, Rule, gather};
use querent_vocabulary::{Bound, Ground, Interval, Of, Quantity, Units, VarId, Vocabulary};

use super::claim::{Claim, Detail, Limit, comment, grouped, shortened};
use crate::listing::domain_of;

/// A table has no more axes than a page.
const MOST_AXES: usize = 2;
/// With more sentences than this above it, the table says the same in less room.
const MOST_SENTENCES: usize = 4;
/// The words in the name of a table, such as "days off in a row".
const MOST_WORDS: usize = 5;

type Bounds = BTreeMap<Arc<Quantity>, Interval>;

pub fn merged(vocabulary: &Vocabulary, claims: Vec<Claim>) -> Vec<Claim> {
    let merge = |group: Vec<Claim>| {
        if group.len() == 1 {
            return group;
        }
        let fewer = fewest(vocabulary, &bounds(vocabulary, &group));
        fewer.filter(|fewer| fewer.len() < group.len()).unwrap_or(group)
    };
    grouped(claims, |claim| kind(vocabulary, &claim.rule)).into_iter().flat_map(merge).collect()
}

/// What the quantities of `rule` share with those elsewhere, and with those of another lone value.
fn kind(vocabulary: &Vocabulary, rule: &Rule) -> Option<(usize, Quantity)> {
    let Condition::Within { amount, .. } = &rule.condition else { return None };
    let mut quantity = amount.quantity(vocabulary, &rule.bindings().next()?);
    let start = *quantity.variables().iter().min()?;
    let moved =
        |variable: &VarId| VarId(if quantity.of == Of::Agree { 0 } else { variable.0 - start.0 });
    let units = quantity.units.iter().map(|unit| unit.iter().map(moved).collect());
    quantity.units = Units::from(units.collect_vec());
    if quantity.values.len() == 1 {
        quantity.values = vec![0];
    }
    Some((vocabulary.array_of(start), quantity))
}

fn bounds(vocabulary: &Vocabulary, claims: &[Claim]) -> Bounds {
    let mut bounds = Bounds::new();
    for ground in claims.iter().flat_map(|claim| claim.rule.grounds(vocabulary)) {
        if let Ground::Bound(Bound { quantity, limits }) = ground {
            let known = bounds.entry(quantity).or_default();
            *known = known.and(limits);
        }
    }
    bounds
}

/// Each counted value has rules of its own, unless taking them together halves their number.
fn fewest(vocabulary: &Vocabulary, bounds: &Bounds) -> Option<Vec<Claim>> {
    let by_value = grouped(bounds.clone(), |(quantity, _)| Some(quantity.values.clone()));
    let apart = by_value.into_iter().map(|some| claims(vocabulary, &Bounds::from_iter(some)));
    let apart = apart.collect::<Option<Vec<_>>>()?.concat();
    let are_runs = bounds.keys().any(|quantity| quantity.of == Of::Run);
    let together = if are_runs || apart.len() == 1 { None } else { claims(vocabulary, bounds) };
    Some(together.filter(|together| 2 * together.len() <= apart.len()).unwrap_or(apart))
}

/// `None` if some limits make no table.
fn claims(vocabulary: &Vocabulary, bounds: &Bounds) -> Option<Vec<Claim>> {
    let places = |side: fn(&Interval) -> Option<i64>| {
        let limited = bounds.iter().filter(|(_, limits)| side(limits).is_some());
        let grounds = limited.map(|(quantity, _)| ground(quantity, Interval::default()));
        gather(vocabulary, &grounds.collect_vec())
    };
    let with_least = places(|limits| limits.least);
    let with_most = places(|limits| limits.most);

    let mut claims = Vec::new();
    for rule in with_least.iter().chain(&with_most).unique() {
        let own = |limits: &Interval| Interval {
            least: limits.least.filter(|_| with_least.contains(rule)),
            most: limits.most.filter(|_| with_most.contains(rule)),
        };
        let Condition::Within { amount, .. } = &rule.condition else { return None };
        let mut members = Vec::new();
        for binding in rule.bindings() {
            let (quantity, limits) =
                bounds.get_key_value(&amount.quantity(vocabulary, &binding))?;
            members.push(Member { binding, quantity: quantity.clone(), limits: own(limits) });
        }
        claims.push(claim(vocabulary, rule, &members)?);
    }
    Some(claims)
}

/// One of a rule's quantities.
struct Member {
    binding: Vec<i64>,
    quantity: Arc<Quantity>,
    limits: Interval,
}

fn claim(vocabulary: &Vocabulary, rule: &Rule, members: &[Member]) -> Option<Claim> {
    let table = |side: fn(Interval) -> Option<i64>| match side(members[0].limits) {
        Some(_) => limit(vocabulary, rule, members, side).map(Some),
        None => Some(None),
    };
    let least = table(|limits| limits.least)?;
    let most = table(|limits| limits.most)?;

    let quantities = members.iter().map(|it| Quantity::clone(&it.quantity)).collect_vec();
    let heading = querent_wording::quantity(vocabulary, &quantities);
    let grounds = members.iter().map(|it| ground(&it.quantity, it.limits)).collect_vec();
    let rules = gather(vocabulary, &grounds);
    let comments = if rules.len() <= MOST_SENTENCES {
        rules.iter().map(|rule| comment(vocabulary, rule)).collect()
    } else {
        vec![shortened(&format!("{heading}: each has limits of its own"))]
    };
    let detail = Detail::Limits { least, most, noun: noun(&heading) };
    Some(Claim { comments, rule: rule.clone(), detail })
}

/// One `side` of the limits, by the fewest ranges that decide it.
fn limit(
    vocabulary: &Vocabulary,
    rule: &Rule,
    members: &[Member],
    side: fn(Interval) -> Option<i64>,
) -> Option<Limit> {
    let can_index = |range: &querent_rules::Range| {
        range.axis.is_some() || domain_of(vocabulary, range.array).is_labelled()
    };
    let choices = rule.ranges.iter().positions(can_index).powerset();
    choices.take_while(|ranges| ranges.len() <= MOST_AXES).find_map(|ranges| {
        let mut numbers = BTreeMap::new();
        for Member { binding, limits, .. } in members {
            let index = ranges.iter().map(|&range| binding[range]).collect_vec();
            let number = side(*limits)?;
            if *numbers.entry(index).or_insert(number) != number {
                return None;
            }
        }
        Some(Limit { ranges, numbers })
    })
}

fn ground(quantity: &Arc<Quantity>, limits: Interval) -> Ground {
    Ground::Bound(Bound { quantity: quantity.clone(), limits })
}

/// Such as "days on N", from "Days on N for one person in all".
fn noun(heading: &str) -> String {
    let words = heading.split([' ', ',', ';']).filter(|word| !word.is_empty());
    let words = words.take_while(|word| !["for", "each", "where"].contains(word));
    let words = words.filter(|word| !["The", "the", "of", "with", "number"].contains(word));
    let mut words = words.take(MOST_WORDS).map(String::from).collect_vec();
    words.pop_if(|last| ["on", "in", "or"].contains(&last.as_str()));
    if let Some(first) = words.first_mut() {
        first.make_ascii_lowercase();
    }
    words.join(" ")
}
