//! Quantities of one kind, such as the nights of each person: what they are called, together and singly.

use std::sync::Arc;

use itertools::Itertools;
use querent_rules::{Condition, Rule, gather};
use querent_vocabulary::{Bound, Ground, Interval, Quantity, Vocabulary};

use crate::sheet::Sheet;
use crate::{amounts, roster};

/// A noun phrase for some quantities of one kind, such as "Days on N for one person in all".
pub fn quantity(vocabulary: &Vocabulary, quantities: &[Quantity]) -> String {
    Family::new(vocabulary, quantities.iter().cloned().map(Arc::new)).heading()
}

pub struct Family<'a> {
    vocabulary: &'a Vocabulary,
    /// A bound without limits for each quantity.
    pub grounds: Vec<Ground>,
}

/// What tells the members of a family apart: their values, and where they are on each axis.
pub struct Facets {
    pub members: usize,
    /// For each facet in which they differ, a text for each member.
    pub varying: Vec<Vec<String>>,
}

impl<'a> Family<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        quantities: impl Iterator<Item = Arc<Quantity>>,
    ) -> Self {
        let unlimited = |quantity| Ground::Bound(Bound { quantity, limits: Interval::default() });
        Self { vocabulary, grounds: quantities.map(unlimited).collect() }
    }

    pub fn heading(&self) -> String {
        let rules = gather(self.vocabulary, &self.grounds);
        rules.iter().map(|rule| heading(self.vocabulary, rule)).join("; ")
    }

    pub fn facets(&self) -> Facets {
        let all = self.grounds.iter().map(|ground| facets(self.vocabulary, ground)).collect_vec();
        let of_kind = |kind: usize| {
            all.iter().map(|facets| facets.get(kind).cloned().unwrap_or_default()).collect_vec()
        };
        let kinds = 0..all.first().map_or(0, Vec::len);
        let varying = kinds.map(of_kind).filter(|texts| !texts.iter().all_equal()).collect();
        Facets { members: all.len(), varying }
    }
}

impl Facets {
    /// Such as "Ann", or "N, Tue".
    pub fn name(&self, member: usize) -> String {
        let name = self.varying.iter().map(|facet| &facet[member]).join(", ");
        if name.is_empty() { format!("number {}", member + 1) } else { name }
    }
}

/// What a rule limits.
fn heading(vocabulary: &Vocabulary, rule: &Rule) -> String {
    let Condition::Within { amount, .. } = &rule.condition else { return String::new() };
    let sheet = Sheet::new(vocabulary, rule);
    if rule.exceptions.is_empty()
        && let Some(heading) =
            roster::heading(&sheet, amount).or_else(|| amounts::heading(&sheet, amount))
    {
        return heading;
    }
    rule.bindings().map(|binding| heading(vocabulary, &rule.at(&binding))).join("; ")
}

fn facets(vocabulary: &Vocabulary, ground: &Ground) -> Vec<String> {
    let rule = Rule::of(vocabulary, ground);
    let Condition::Within { amount, .. } = &rule.condition else { return Vec::new() };
    let sheet = Sheet::new(vocabulary, &rule);

    let values = amount.quantity(vocabulary, &[]).values;
    let mut facets = vec![values.iter().map(|&value| sheet.value(value)).join(" or ")];

    let mut slices = amount.parts.units().concat();
    slices.retain(|slice| slice.array == sheet.array);
    for axis in 0..sheet.declaration.shape.len() {
        let positions = slices.iter().flat_map(|slice| &slice.spans[axis].offsets).copied();
        facets.push(sheet.positions(axis, &positions.sorted().dedup().collect_vec(), "and"));
    }
    facets
}
