//! A question about limits, as a person sees it.

use std::sync::Arc;

use itertools::Itertools;
use querent_rules::{Condition, Rule, Slice, gather};
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Of, Quantity, Vocabulary};

use crate::amounts::{self, Subject};
use crate::axes::Sheet;
use crate::english::{capitalised, words};
use crate::roster;

/// Quantities are offered one by one only if they are no more than this.
const MOST_SINGLES: usize = 200;

/// One pair of limits for all, and for any who are set apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitsForm {
    /// Such as "Days on N for one person in all: 0 to 3 so far. What are the limits?"
    pub question: String,
    /// Those that can be given limits of their own: such as each person, and each day.
    pub subsets: Vec<Subset>,
}

/// Some of the quantities of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subset {
    /// Such as "Ann".
    pub name: String,
    /// Such as "0 to 2 so far"; empty if there are no past solutions.
    pub so_far: String,
    /// Their positions in the question.
    pub members: Vec<usize>,
}

impl LimitsForm {
    /// For `quantities` of one kind, with what they are in the past `solutions`.
    pub fn new(
        vocabulary: &Vocabulary,
        quantities: &[Arc<Quantity>],
        solutions: &[Assignment],
    ) -> Self {
        let seen = quantities.iter().map(|it| seen(vocabulary, it, solutions)).collect_vec();
        let so_far = |members: &[usize]| so_far(members.iter().map(|&member| seen[member]));
        let open = |quantity: &Arc<Quantity>| {
            Ground::Bound(Bound { quantity: quantity.clone(), limits: Interval::default() })
        };
        let grounds = quantities.iter().map(open).collect_vec();
        let heading =
            gather(vocabulary, &grounds).iter().map(|rule| heading(vocabulary, rule)).join("; ");
        let question = match so_far(&(0..quantities.len()).collect_vec()) {
            nothing if nothing.is_empty() => format!("{heading}. What are the limits?"),
            so_far => format!("{heading}: {so_far}. What are the limits?"),
        };
        let facets = grounds
            .iter()
            .map(|ground| facets(vocabulary, &Rule::of(vocabulary, ground)))
            .collect_vec();
        let subset = |(name, members): (String, Vec<usize>)| Subset {
            so_far: so_far(&members),
            name,
            members,
        };
        Self { question, subsets: subsets(&facets).into_iter().map(subset).collect() }
    }

    /// A pair of limits for each of so many `quantities`: the `common` one, unless it is in one of the
    /// subsets that are set `apart`. Of two such, the smaller one counts, and then the later.
    pub fn fill(
        &self,
        quantities: usize,
        common: Interval,
        apart: &[(usize, Interval)],
    ) -> Option<Vec<Interval>> {
        let mut limits = vec![common; quantities];
        let chosen: Option<Vec<_>> =
            apart.iter().map(|&(it, own)| Some((self.subsets.get(it)?, own))).collect();
        for (subset, own) in
            chosen?.into_iter().sorted_by_key(|(it, _)| std::cmp::Reverse(it.members.len()))
        {
            subset.members.iter().for_each(|&member| limits[member] = own);
        }
        Some(limits)
    }
}

/// What a rule limits, as the start of a question.
fn heading(vocabulary: &Vocabulary, rule: &Rule) -> String {
    let sheet = Sheet::new(vocabulary, rule);
    let Condition::Within { amount, .. } = &rule.condition else { return String::new() };
    let general = || {
        let Subject { context, noun } = amounts::subject(&sheet, amount)?;
        Some(capitalised(&words([noun.trim_end_matches(','), &context])))
    };
    let one_by_one =
        || rule.bindings().map(|binding| heading(vocabulary, &rule.at(&binding))).join("; ");
    roster::heading(&sheet, amount)
        .or_else(general)
        .filter(|_| rule.exceptions.is_empty())
        .unwrap_or_else(one_by_one)
}

/// What tells one quantity from the others: its value, and where it is on each axis.
fn facets(vocabulary: &Vocabulary, rule: &Rule) -> Vec<String> {
    let sheet = Sheet::new(vocabulary, rule);
    let Condition::Within { amount, .. } = &rule.condition else { return Vec::new() };
    let values = amount
        .quantity(vocabulary, &[])
        .values
        .iter()
        .map(|&value| sheet.value(value))
        .join(" or ");
    let units = amount.parts.units().concat();
    let on_axis = |axis: usize| {
        let offsets = |slice: &Slice| {
            slice
                .spans
                .get(axis)
                .filter(|_| slice.array == sheet.array)
                .map(|it| it.offsets.clone())
        };
        sheet.positions(
            axis,
            &units.iter().filter_map(offsets).flatten().sorted().dedup().collect_vec(),
            "and",
        )
    };
    [values].into_iter().chain((0..sheet.declaration.shape.len()).map(on_axis)).collect()
}

/// Those that share a facet; and each by itself, if that takes several.
fn subsets(facets: &[Vec<String>]) -> Vec<(String, Vec<usize>)> {
    let facet =
        |member: usize, position: usize| facets[member].get(position).cloned().unwrap_or_default();
    let members = 0..facets.len();
    let varies =
        |position: &usize| !members.clone().map(|member| facet(member, *position)).all_equal();
    let varying = (0..facets.first().map_or(0, Vec::len)).filter(varies).collect_vec();
    let mut subsets = Vec::new();
    for &position in &varying {
        let by_name = members.clone().into_group_map_by(|&member| facet(member, position));
        subsets.extend(by_name.into_iter().sorted_by_key(|(_, members)| members[0]));
    }
    let has_singles = members.clone().all(|member| subsets.iter().any(|(_, it)| *it == [member]));
    if !has_singles && (2..=MOST_SINGLES).contains(&facets.len()) {
        let name = |member: usize| match varying
            .iter()
            .map(|&position| facet(member, position))
            .join(", ")
        {
            nothing if nothing.is_empty() => format!("number {}", member + 1),
            name => name,
        };
        subsets.extend(members.map(|member| (name(member), vec![member])));
    }
    subsets
}

/// The least and the most that `quantity` is in the `solutions` that have all its variables.
fn seen(vocabulary: &Vocabulary, quantity: &Quantity, solutions: &[Assignment]) -> Interval {
    let mut seen = Interval::default();
    for solution in
        solutions.iter().filter(|it| quantity.variables().iter().all(|&v| it.get(v).is_some()))
    {
        let reach = quantity.reach(vocabulary, |variable| solution.get(variable));
        let has_least = quantity.of != Of::Run || reach.at_most < i64::MAX;
        seen.least = seen.least.into_iter().chain(has_least.then_some(reach.at_most)).min();
        seen.most = seen.most.max(Some(reach.at_least));
    }
    seen
}

fn so_far(seen: impl Iterator<Item = Interval> + Clone) -> String {
    let least = seen.clone().filter_map(|it| it.least).min();
    match (least, seen.filter_map(|it| it.most).max()) {
        (_, None) => String::new(),
        (Some(least), Some(most)) if least == most => format!("always {most} so far"),
        (Some(least), Some(most)) => format!("{least} to {most} so far"),
        (None, Some(most)) => format!("at most {most} so far"),
    }
}
