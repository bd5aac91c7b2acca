//! Bounds of each kind in the solvers, against brute force.

use itertools::Itertools;
use querent_solver::{Outcome, Prover, Random, Task, escape};
use querent_test_support::bounds::Bounds;
use querent_vocabulary::Network;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

fn task<'a>(bounds: &'a Bounds, network: &'a Network) -> Task<'a> {
    Task::new(&bounds.vocabulary, bounds.vocabulary.variables()).under(network)
}

/// Checks a solver's outcome, given the numbers of the assignments that would do.
#[track_caller]
fn judge(bounds: &Bounds, outcome: Outcome, does: impl Fn(usize) -> bool, about: &str) {
    match outcome {
        Outcome::Found(found) => {
            let number = bounds.assignments.iter().position(|it| *it == found).unwrap();
            assert!(does(number), "{about}: {found:?} is no solution");
        }
        Outcome::Impossible => {
            assert!(!(0..bounds.assignments.len()).any(does), "{about}: it has a solution")
        }
        Outcome::GaveUp => panic!("{about}: gave up"),
    }
}

#[test]
fn search_and_sat_find_a_solution_just_if_there_is_one() {
    let bounds = Bounds::default();
    let random = &mut Random::seed_from_u64(2);
    for (one, round) in bounds.limits.iter().cartesian_product(0..4) {
        let other = if round < 2 { one } else { bounds.limits.choose(random).unwrap() };
        let (part, extends) = bounds.part(random);
        let pins = part.pairs().iter().map(|(it, value)| format!("x[{}] == {value}", it.index()));
        let statements = pins.chain([one, other].map(|it| it.statement.clone())).collect_vec();
        let network = bounds.network(&statements);
        let task = task(&bounds, &network);
        let does = |it: usize| one.meets[it] && other.meets[it] && extends[it];
        judge(
            &bounds,
            task.search(u64::MAX, None, random),
            does,
            &format!("search, {statements:?}"),
        );
        judge(
            &bounds,
            Prover::new(&task).solve(&[], 100_000),
            does,
            &format!("SAT, {statements:?}"),
        );
    }
}

#[test]
fn one_bound_implies_another_just_if_nothing_escapes() {
    let bounds = Bounds::default();
    let random = &mut Random::seed_from_u64(3);
    for (position, conclusion) in bounds.limits.iter().enumerate() {
        // A neighbour is mostly another limit on the same quantity, which it may well imply.
        let neighbours = &bounds.limits[position.saturating_sub(1)..];
        for premise in neighbours.iter().take(3).chain(bounds.limits.sample(random, 2)) {
            let networks = [premise, conclusion].map(|it| bounds.network([&it.statement]));
            judge(
                &bounds,
                escape(&task(&bounds, &networks[0]), &task(&bounds, &networks[1]), || true, random),
                |it| premise.meets[it] && !conclusion.meets[it],
                &format!("{} but not {}", premise.statement, conclusion.statement),
            );
        }
    }
}
