//! Turns even shares into ordinary wishes, by trying one level of each at a time.
//!
//! At a given level a share is a limit on each of its quantities. Those then stay within their rows,
//! which a comparison between rows would not.

use itertools::Itertools;
use querent_rules::{Share, Wish};
use querent_vocabulary::{Assignment, Bound, Interval, Network, Vocabulary};

use crate::budget::Budget;
use crate::incumbent::Incumbent;
use crate::portfolio;
use crate::race::{Aim, Race};

/// The share of the time that goes to the other wishes alone. Their solution shows how much there is to share.
const FIRST_LOOK: f64 = 0.15;
/// The share of the time left after which the levels are worked out again.
const TRIAL: f64 = 0.5;
/// A proof tries every combination of levels, if there are no more than this.
const MOST_CASES: usize = 10_000;

/// Leaves its result with `incumbent`.
pub fn search(incumbent: &Incumbent, start: Option<&Assignment>, budget: &Budget) {
    let shares = &incumbent.wishes.shares;
    let without_shares = |budget: Budget| {
        let race = Race::new(incumbent, &incumbent.wishes.constraints, Aim::Whole, budget);
        if let Some(start) = start {
            race.offer(start);
        }
        portfolio::run(&race);
    };
    if shares.is_empty() {
        return without_shares(budget.clone());
    }

    without_shares(budget.part(FIRST_LOOK));
    if incumbent.solution().is_none() && !incumbent.is_settled() {
        portfolio::run(&Race::new(incumbent, &[], Aim::Whole, budget.clone()));
    }
    let mut exhausted = Vec::new();
    let mut levels = levels_by(incumbent, Share::mean);
    let mut time = budget.part(TRIAL);
    while let Some(case) = levels.filter(|_| !incumbent.is_settled() && !budget.is_spent()) {
        if exhausts(incumbent, &case, time) {
            exhausted.push(case);
        }
        time = budget.clone();
        levels =
            levels_by(incumbent, Share::level).and_then(|best| next(incumbent, best, &exhausted));
    }
}

/// Searches at these `levels`, and says whether it is proved that they have nothing cheaper than the incumbent.
fn exhausts(incumbent: &Incumbent, levels: &[i64], budget: Budget) -> bool {
    let mut wishes = incumbent.wishes.constraints.clone();
    for (share, &level) in incumbent.wishes.shares.iter().zip(levels) {
        wishes.extend(at_level(incumbent.vocabulary, share, level));
    }
    let race = Race::new(incumbent, &wishes, Aim::Case, budget);
    portfolio::run(&race);
    race.finish.is_exhausted()
}

fn at_level(vocabulary: &Vocabulary, share: &Share, level: i64) -> Vec<Wish> {
    let limits = Interval { least: Some(level), most: Some(level + 1) };
    let mut network = Network::new(vocabulary);
    for quantity in &share.quantities {
        network.add_bound(vocabulary, Bound { quantity: quantity.clone().into(), limits });
    }
    network.enforced().map(|constraint| Wish { constraint, weight: share.weight }).collect()
}

/// The levels nearest to the `best` that are still to try. If it is sure that there are none, the incumbent is settled.
fn next(incumbent: &Incumbent, best: Vec<i64>, exhausted: &[Vec<i64>]) -> Option<Vec<i64>> {
    if !exhausted.contains(&best) {
        return Some(best);
    }
    let mut ranges = Vec::new();
    let mut is_whole = true;
    let reach = (MOST_CASES as f64).powf((best.len() as f64).recip()) as i64 / 2;
    for (share, &level) in incumbent.wishes.shares.iter().zip(&best) {
        let reaches = share.quantities.iter().map(|it| it.reach(incumbent.vocabulary, |_| None));
        let (lowest, highest) =
            reaches.flat_map(|it| [it.at_least, it.at_most]).minmax().into_option()?;
        is_whole &= level - reach <= lowest && highest <= level + reach;
        ranges.push(lowest.max(level - reach)..=highest.min(level + reach));
    }

    let open = ranges.into_iter().multi_cartesian_product().filter(|it| !exhausted.contains(it));
    let distance =
        |case: &Vec<i64>| case.iter().zip(&best).map(|(a, b)| a.abs_diff(*b)).sum::<u64>();
    let nearest = open.min_by_key(distance);
    if nearest.is_none() && is_whole {
        incumbent.raise(incumbent.cost());
    }
    nearest
}

/// A level for each share, from its amounts in the incumbent.
fn levels_by(incumbent: &Incumbent, level: fn(&[i64]) -> i64) -> Option<Vec<i64>> {
    let solution = incumbent.solution()?;
    let amounts = |share: &Share| share.amounts(incumbent.vocabulary, |it| solution.get(it));
    Some(incumbent.wishes.shares.iter().map(|share| level(&amounts(share))).collect())
}
