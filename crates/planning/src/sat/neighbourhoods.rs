//! Improves a solution by freeing some of its variables at a time, and minimising over those by SAT.

use itertools::Itertools;
use querent_solver::Random;
use querent_vocabulary::{Assignment, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::FxHashMap;

use super::cores::{Descent, Step};
use super::encoding::Encoding;
use crate::race::Race;

/// For one call to SAT. A neighbourhood that needs more was too large.
const CONFLICTS: u32 = 300;
/// Each neighbourhood leaves counters behind in the formula, so after so many it is built anew.
const NEIGHBOURHOODS_PER_FORMULA: usize = 60;
/// The variables that are freed at first.
const FIRST_SIZE: f64 = 20.0;
/// A neighbourhood is so many times larger after one that was searched whole, and smaller after one that was not.
const GROWTH: f64 = 1.1;

/// Until the race is over. Each `stream` makes other choices.
pub fn improve(race: &Race, stream: usize) {
    let random = &mut race.finish.budget.random(stream);
    let mut size = FIRST_SIZE;
    while !race.finish.is_over() {
        let Some(solution) = race.incumbent.solution() else { return };
        let mut encoding = Encoding::new(race, race.wishes);
        if encoding.prover.is_too_large() {
            return;
        }
        let mut current = Priced { cost: race.cost(&solution), solution };
        for _ in (0..NEIGHBOURHOODS_PER_FORMULA).take_while(|_| !race.finish.is_over()) {
            let is_free = free(race.vocabulary, &current.solution, size as usize, random);
            let is_searched = search(race, &mut encoding, &is_free, &mut current);
            size = if is_searched { size * GROWTH } else { size / GROWTH };
            size = size.min(race.vocabulary.len() as f64).max(2.0);
        }
    }
}

struct Priced {
    solution: Assignment,
    cost: i64,
}

/// Moves `current` to a solution that costs no more, and says whether the whole neighbourhood was searched.
fn search(race: &Race, encoding: &mut Encoding, is_free: &[bool], current: &mut Priced) -> bool {
    let literals = encoding.literals(race, &current.solution).into_iter().zip(is_free);
    let fixed = literals.filter(|(_, is_free)| !**is_free).map(|(literal, _)| literal).collect();
    let mut descent = Descent::new(encoding, fixed);
    while descent.bound <= current.cost {
        let (solution, is_last) = match descent.step(CONFLICTS) {
            Step::Found(solution) => (solution, false),
            Step::Ended(Some(solution)) => (solution, true),
            Step::Raised => continue,
            Step::Ended(None) => break,
            Step::GaveUp => return false,
        };
        let cost = race.cost(&solution);
        if cost < current.cost {
            race.offer(&solution);
        }
        if cost <= current.cost {
            *current = Priced { solution, cost };
        }
        if is_last {
            break;
        }
    }
    true
}

/// What the variables that are freed together have in common.
#[derive(Clone, Copy)]
enum Kinship {
    /// They are near each other on an axis.
    Window,
    /// They are at a few positions of an axis.
    Positions,
    /// They have one of a few values now.
    Values,
    None,
}

const KINSHIPS: [Kinship; 4] =
    [Kinship::Window, Kinship::Positions, Kinship::Values, Kinship::None];

/// By variable: whether it is one of `size` that belong together.
fn free(
    vocabulary: &Vocabulary,
    solution: &Assignment,
    size: usize,
    random: &mut Random,
) -> Vec<bool> {
    let variables = vocabulary.variables().collect_vec();
    let centre = *variables.choose(random).expect("a problem has variables");
    let axis = (0..vocabulary.indices(centre).len()).choose(random).unwrap_or(0);
    let index = |variable: VarId| vocabulary.indices(variable).get(axis).map_or(0, |&it| it as i64);
    let kinship = *KINSHIPS.choose(random).expect("there are some");

    let mut lots = FxHashMap::default();
    let mut ranked = Vec::new();
    for &(variable, value) in solution.pairs() {
        let mut lot = |key: i64| *lots.entry(key).or_insert_with(|| random.random());
        let rank = match kinship {
            Kinship::Window => index(variable).abs_diff(index(centre)),
            Kinship::Positions => lot(index(variable)),
            Kinship::Values => lot(value),
            Kinship::None => 0,
        };
        ranked.push((rank, random.random::<u32>(), variable));
    }
    let mut is_free = vec![false; variables.len()];
    for (_, _, variable) in ranked.into_iter().k_smallest(size) {
        is_free[variable.index()] = true;
    }
    is_free
}
