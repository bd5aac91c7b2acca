//! Decides which searches run, and on which threads.

use std::thread;

use querent_solver::Outcome;

use crate::incumbent::UNREACHABLE;
use crate::lines::Lines;
use crate::race::Race;
use crate::sat;

/// With up to so many variables, a brief search takes less time than setting up any other.
const SMALL: usize = 200;
/// Local search gets this share of the time for a first solution. It cannot prove that there is none.
const REPAIR: f64 = 0.1;

/// Returns once the race is over.
pub fn run(race: &Race) {
    let is_small = race.vocabulary.len() <= SMALL;
    if is_small {
        search_briefly(race);
    }
    if race.finish.is_over() {
        return;
    }
    if let Some(lines) = Lines::of(race) {
        return by_lines(race, &lines);
    }
    if !is_small {
        search_briefly(race);
    }
    by_sat(race);
}

/// This is enough for a loose model, and takes no time to set up.
fn search_briefly(race: &Race) {
    if race.finish.has_solution() || race.finish.is_over() {
        return;
    }
    let task = race.task(race.vocabulary.variables());
    match task.search(task.short_search(), None, &mut race.finish.budget.random(0)) {
        Outcome::Found(solution) => race.offer(&solution),
        Outcome::Impossible => race.raise(UNREACHABLE),
        Outcome::GaveUp => {}
    }
}

fn by_lines(race: &Race, lines: &Lines) {
    lines.seek_solution();
    if race.finish.is_over() {
        return;
    }
    thread::scope(|scope| {
        if !race.finish.has_solution() {
            scope.spawn(|| sat::seek_solution(race));
        }
        for stream in helpers(race) {
            scope.spawn(move || lines.improve(stream));
        }
        lines.prove();
        lines.improve(0);
    });
}

fn by_sat(race: &Race) {
    let lacks_solution = || !race.finish.has_solution() && !race.finish.is_over();
    if lacks_solution() {
        repair(race);
    }
    if lacks_solution() {
        sat::seek_solution(race);
    }
    if !race.finish.has_solution() || race.finish.is_over() {
        return;
    }
    thread::scope(|scope| {
        for stream in helpers(race) {
            scope.spawn(move || sat::improve(race, stream));
        }
        sat::prove(race);
    });
}

fn repair(race: &Race) {
    let budget = race.finish.budget.part(REPAIR);
    let task = race.task(race.vocabulary.variables());
    if let Some(solution) = task.repair(&mut budget.random(0), || budget.is_spent()) {
        race.offer(&solution);
    }
}

/// A number for each thread beside the first.
fn helpers(race: &Race) -> impl Iterator<Item = usize> {
    1..race.finish.budget.threads.max(2)
}
