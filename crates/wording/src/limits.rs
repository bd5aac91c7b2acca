//! A question about limits, as a person sees it.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use querent_rules::{Condition, Rule, gather};
use querent_vocabulary::{Assignment, Bound, Ground, Interval, Of, Quantity, Vocabulary};

use crate::sheet::Sheet;
use crate::{amounts, roster};

/// Quantities are offered one by one only if they are no more than this, which is a long list already.
const MAX_SINGLES: usize = 200;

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
        let grounds = quantities.iter().map(without_limits).collect_vec();
        let seen =
            quantities.iter().map(|quantity| seen(vocabulary, quantity, solutions)).collect_vec();

        let rules = gather(vocabulary, &grounds);
        let heading = rules.iter().map(|rule| heading(vocabulary, rule)).join("; ");
        let question = match so_far(&seen) {
            Some(so_far) => format!("{heading}: {so_far}. What are the limits?"),
            None => format!("{heading}. What are the limits?"),
        };

        let facets = grounds.iter().map(|ground| facets(vocabulary, ground)).collect_vec();
        let mut subsets = subsets(&facets);
        for subset in &mut subsets {
            let seen = subset.members.iter().map(|&member| seen[member]).collect_vec();
            subset.so_far = so_far(&seen).unwrap_or_default();
        }
        Self { question, subsets }
    }

    /// A pair of limits for each of so many `quantities`: the `common` one, unless it is in one of the
    /// subsets that are set `apart`. Of two such, the smaller one counts, and then the later.
    ///
    /// `None` if `apart` has a number that no subset has.
    pub fn fill(
        &self,
        quantities: usize,
        common: Interval,
        apart: &[(usize, Interval)],
    ) -> Option<Vec<Interval>> {
        let mut chosen = Vec::new();
        for &(number, own) in apart {
            chosen.push((self.subsets.get(number)?, own));
        }
        chosen.sort_by_key(|(subset, _)| Reverse(subset.members.len()));

        let mut limits = vec![common; quantities];
        for (subset, own) in chosen {
            for &member in &subset.members {
                limits[member] = own;
            }
        }
        Some(limits)
    }
}

fn without_limits(quantity: &Arc<Quantity>) -> Ground {
    Ground::Bound(Bound { quantity: quantity.clone(), limits: Interval::default() })
}

/// What a rule limits, as the start of a question.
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

/// What tells one quantity from the others: its values, and where it is on each axis.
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

/// Those that share a facet; and each by itself, if it takes several facets to single one out.
fn subsets(facets: &[Vec<String>]) -> Vec<Subset> {
    let members = 0..facets.len();
    let facet = |member: usize, kind: usize| facets[member].get(kind).cloned().unwrap_or_default();
    let varies = |&kind: &usize| !members.clone().map(|member| facet(member, kind)).all_equal();
    let kinds = facets.first().map_or(0, Vec::len);
    let varying = (0..kinds).filter(varies).collect_vec();

    let mut subsets = Vec::new();
    for &kind in &varying {
        let by_name = members.clone().into_group_map_by(|&member| facet(member, kind));
        for (name, members) in by_name.into_iter().sorted_by_key(|(_, members)| members[0]) {
            subsets.push(Subset { name, so_far: String::new(), members });
        }
    }

    let is_singled_out = |member| subsets.iter().any(|subset| subset.members == [member]);
    if (2..=MAX_SINGLES).contains(&facets.len()) && !members.clone().all(is_singled_out) {
        for member in members {
            let mut name = varying.iter().map(|&kind| facet(member, kind)).join(", ");
            if name.is_empty() {
                name = format!("number {}", member + 1);
            }
            subsets.push(Subset { name, so_far: String::new(), members: vec![member] });
        }
    }
    subsets
}

/// The least and the most that `quantity` is in the `solutions` that have all its variables.
fn seen(vocabulary: &Vocabulary, quantity: &Quantity, solutions: &[Assignment]) -> Interval {
    let mut seen = Interval::default();
    for solution in solutions {
        if quantity.variables().iter().any(|&variable| solution.get(variable).is_none()) {
            continue;
        }

        let reach = quantity.reach(vocabulary, |variable| solution.get(variable));
        seen.most = seen.most.max(Some(reach.at_least));
        // A run that has no stretch away from the ends shows nothing about its least.
        let shows_least = quantity.of != Of::Run || reach.at_most < i64::MAX;
        if shows_least && seen.least.is_none_or(|least| reach.at_most < least) {
            seen.least = Some(reach.at_most);
        }
    }
    seen
}

/// Such as "0 to 3 so far". `None` if nothing has been seen.
fn so_far(seen: &[Interval]) -> Option<String> {
    let most = seen.iter().filter_map(|interval| interval.most).max()?;
    Some(match seen.iter().filter_map(|interval| interval.least).min() {
        Some(least) if least == most => format!("always {most} so far"),
        Some(least) => format!("{least} to {most} so far"),
        None => format!("at most {most} so far"),
    })
}
