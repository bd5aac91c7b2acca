//! A question about limits, as a person sees it.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use querent_vocabulary::layout::WEEK;
use querent_vocabulary::{Assignment, Interval, Layout, Of, Quantity, VarId, Vocabulary};

use crate::family::{Facets, Family};

/// Quantities are offered one by one only if they are no more than this, which is a long list already.
const MAX_SINGLES: usize = 200;
const WEEKEND: &str = "Saturdays and Sundays";
const WORKING_WEEK: &str = "Mondays to Fridays";
const WEEKDAYS: [&str; WEEK] =
    ["Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays"];

/// One pair of limits for all, and for any who are set apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitsForm {
    /// Such as "Days on N for one person in all: 0 to 3 so far. What are the limits?"
    pub question: String,
    /// How weekends have differed from the other days, if they have.
    pub remark: Option<String>,
    /// Those that can be given limits of their own: such as each person, the weekends, and each day.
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

        let mut subsets = kinds_of_days(vocabulary, quantities);
        subsets.extend(by_facets(&family.facets()));
        for subset in &mut subsets {
            let seen = subset.members.iter().map(|&member| seen[member]).collect_vec();
            subset.so_far = so_far(&seen).unwrap_or_default();
        }
        let remark = match &subsets[..] {
            [weekend, others, ..] if weekend.name == WEEKEND && weekend.so_far != others.so_far => {
                Some(format!("{WEEKEND}: {}. {WORKING_WEEK}: {}.", weekend.so_far, others.so_far))
                    .filter(|_| !weekend.so_far.is_empty() && !others.so_far.is_empty())
            }
            _ => None,
        };
        Self { question, remark, subsets }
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

/// Where each quantity is about one day: the weekends, the other days, and each weekday that comes twice.
fn kinds_of_days(vocabulary: &Vocabulary, quantities: &[Arc<Quantity>]) -> Vec<Subset> {
    let Some(first) = quantities.first().and_then(|it| it.variables().first().copied()) else {
        return Vec::new();
    };
    let array = vocabulary.array_of(first);
    let Some(days) = Layout::of(vocabulary, array).days.filter(|it| it.first_weekday.is_some())
    else {
        return Vec::new();
    };
    let day_of = |&cell: &VarId| {
        (vocabulary.array_of(cell) == array).then(|| vocabulary.indices(cell)[days.axis])
    };
    let only_day = |quantity: &Arc<Quantity>| {
        quantity.variables().iter().map(day_of).all_equal_value().ok()?
    };
    let Some(own_days) = quantities.iter().map(only_day).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };

    let subset = |name: &str, is_in: &dyn Fn(usize) -> bool| {
        let members = own_days.iter().positions(|&day| is_in(day)).collect_vec();
        let has_several_days = !members.iter().map(|&member| own_days[member]).all_equal();
        (has_several_days && members.len() < quantities.len()).then(|| Subset {
            name: name.to_owned(),
            so_far: String::new(),
            members,
        })
    };
    let halves = subset(WEEKEND, &|day| days.is_weekend(day))
        .zip(subset(WORKING_WEEK, &|day| !days.is_weekend(day)));
    let each = WEEKDAYS
        .iter()
        .enumerate()
        .filter_map(|(weekday, name)| subset(name, &|day| days.weekday(day) == weekday));
    halves.into_iter().flat_map(<[Subset; 2]>::from).chain(each).collect()
}

/// Those that share a facet; and each by itself, if it takes several facets to single one out.
fn by_facets(facets: &Facets) -> Vec<Subset> {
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

/// The narrowest limits on `quantity` that none of the `solutions` breaks. Where those have blanks, the least may
/// be above the most.
pub fn seen(vocabulary: &Vocabulary, quantity: &Quantity, solutions: &[Assignment]) -> Interval {
    let mut seen = Interval::default();
    for solution in solutions {
        if quantity.variables().iter().all(|&variable| solution.get(variable).is_none()) {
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
        Some(least) if least < most => format!("{least} to {most} so far"),
        Some(_) => return None,
        None => format!("at most {most} so far"),
    })
}
