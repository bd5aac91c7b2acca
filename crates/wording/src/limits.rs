//! A question about limits, as a person sees it.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Interval, Of, Quantity, Vocabulary};

use crate::family::{Facets, Family};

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
        let family = Family::new(vocabulary, quantities.iter().cloned());
        let seen =
            quantities.iter().map(|quantity| seen(vocabulary, quantity, solutions)).collect_vec();

        let heading = family.heading();
        let question = match so_far(&seen) {
            Some(so_far) => format!("{heading}: {so_far}. What are the limits?"),
            None => format!("{heading}. What are the limits?"),
        };

        let mut subsets = subsets(&family.facets());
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

/// Those that share a facet; and each by itself, if it takes several facets to single one out.
fn subsets(facets: &Facets) -> Vec<Subset> {
    let members = 0..facets.members;
    let mut subsets = Vec::new();
    for facet in &facets.varying {
        let by_name = members.clone().into_group_map_by(|&member| facet[member].clone());
        for (name, members) in by_name.into_iter().sorted_by_key(|(_, members)| members[0]) {
            subsets.push(Subset { name, so_far: String::new(), members });
        }
    }

    let is_singled_out = |member| subsets.iter().any(|subset| subset.members == [member]);
    if (2..=MAX_SINGLES).contains(&facets.members) && !members.clone().all(is_singled_out) {
        for member in members {
            let name = facets.name(member);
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
