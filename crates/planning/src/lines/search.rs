//! The searches by lines that a race can run, and the draft that they share.

use std::sync::Mutex;

use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::Assignment;

use super::draft::{Draft, any_cheapest};
use super::master::Master;
use super::neighbourhoods::Explorer;
use super::rota::Rota;
use super::row::Line;
use super::split::Split;
use super::tree::{self, Client};
use crate::incumbent::{UNREACHABLE, locked};
use crate::race::Race;

/// With more rows and links than this, one pivot takes milliseconds, and the time is better spent on neighbourhoods.
const MOST_EQUATIONS: usize = 800;
/// The effort that one thread puts into a first solution before all join in: some tenths of a second.
const SOLO_EFFORT: usize = 200_000_000;
/// For SAT to find one line of a row that has too many for a lattice.
const CONFLICTS: u32 = 100_000;

pub struct Lines<'a> {
    race: &'a Race<'a>,
    split: Split,
    rota: Rota,
    draft: Mutex<Draft>,
}

impl<'a> Lines<'a> {
    /// `None` if the race does not fall into rows that can be searched, or no line was found for one.
    pub fn of(race: &'a Race<'a>) -> Option<Self> {
        let (split, rota) = Split::of(race)?;
        let random = &mut race.finish.budget.random(0);
        let known = race.incumbent.solution().and_then(|it| lines_of(race, &split, &rota, &it));
        let lines = match known {
            Some(lines) => lines,
            None => (0..rota.rows.len())
                .map(|row| any_line(race, &split, &rota, row, random))
                .collect::<Option<_>>()?,
        };
        if !Explorer::can_search(&rota, &lines) {
            return None;
        }
        let draft = Draft::new(&rota, lines).swept(&rota, random, || race.finish.is_over());
        let lines = Self { race, split, rota, draft: draft.clone().into() };
        lines.publish(&draft);
        Some(lines)
    }

    /// Works for a short while on the rules across rows. The seed fixes what it finds.
    pub fn seek_solution(&self) {
        let finish = &self.race.finish;
        if !finish.has_solution()
            && let Some(mut master) = self.master()
        {
            master.most_effort = SOLO_EFFORT;
            tree::dive(&mut master, &mut &*self).ok();
        }
        let mut explorer = Explorer::new(finish.budget.random(0));
        while !finish.has_solution() && !finish.is_over() && explorer.spent < SOLO_EFFORT {
            self.explore(&mut explorer);
        }
    }

    /// Searches neighbourhoods until the race is over. Each `stream` makes other choices.
    pub fn improve(&self, stream: usize) {
        let mut explorer = Explorer::new(self.race.finish.budget.random(stream + 1));
        let mut seen = self.race.incumbent.cost();
        while !self.race.finish.is_over() {
            self.explore(&mut explorer);
            if self.race.incumbent.cost() < seen {
                seen = self.race.incumbent.cost();
                self.catch_up();
            }
        }
    }

    /// Searches the whole rota until the race is over. It returns sooner if that is too large, or rounding stops it.
    pub fn prove(&self) {
        let Some(mut master) = self.master() else { return };
        let client = &mut &*self;
        tree::dive(&mut master, client).and_then(|()| tree::branch(&mut master, client)).ok();
    }

    /// Of the whole rota, unless that is too large.
    fn master(&self) -> Option<Master<'_>> {
        let Rota { rows, links, .. } = &self.rota;
        if rows.len() + links.len() > MOST_EQUATIONS || !rows.iter().all(|row| row.lines.is_whole())
        {
            return None;
        }
        let lines = locked(&self.draft).lines.clone();
        Master::new(&self.rota, &lines, &mut self.race.finish.budget.random(0)).ok()
    }

    fn explore(&self, explorer: &mut Explorer) {
        let start = locked(&self.draft).clone();
        let Some(change) = explorer.step(&self.rota, &start, &|| self.race.finish.is_over()) else {
            return;
        };
        // Another thread may have moved on meanwhile.
        let latest = locked(&self.draft).clone();
        self.adopt(change.made_in(&self.rota, &start));
        self.adopt(change.made_in(&self.rota, &latest));
    }

    /// Takes up what SAT has found, while the draft still breaks a rule.
    fn catch_up(&self) {
        if locked(&self.draft).cost > self.rota.ceiling
            && let Some(solution) = self.race.incumbent.solution()
            && let Some(lines) = lines_of(self.race, &self.split, &self.rota, &solution)
        {
            self.adopt(Draft::new(&self.rota, lines));
        }
    }

    fn adopt(&self, draft: Draft) {
        let mut current = locked(&self.draft);
        if draft.cost < current.cost {
            self.publish(&draft);
        }
        if draft.cost <= current.cost {
            *current = draft;
        }
    }

    fn publish(&self, draft: &Draft) {
        if draft.cost <= self.rota.ceiling {
            self.race.offer(&self.split.assignment(self.race.vocabulary, &draft.lines));
        }
    }
}

impl Client for &Lines<'_> {
    fn cutoff(&self) -> f64 {
        (self.race.finish.cutoff() as f64).min(self.rota.ceiling + 1.0)
    }

    fn take(&mut self, draft: Draft) {
        self.adopt(draft);
    }

    fn raise(&mut self, bound: f64) {
        let bound = bound.min(self.cutoff());
        self.race.raise(if bound > self.rota.ceiling { UNREACHABLE } else { bound as i64 });
    }

    fn is_done(&self) -> bool {
        self.race.finish.is_over()
    }
}

fn lines_of(race: &Race, split: &Split, rota: &Rota, solution: &Assignment) -> Option<Vec<Line>> {
    let rows = rota.rows.iter().enumerate();
    rows.map(|(number, row)| row.line_of(&split.choices(race.vocabulary, number, solution)?))
        .collect()
}

/// If it is proved that the row has none, the race is told.
fn any_line(
    race: &Race,
    split: &Split,
    rota: &Rota,
    number: usize,
    random: &mut Random,
) -> Option<Line> {
    let row = &rota.rows[number];
    if row.lines.is_whole() {
        let line = any_cheapest(row, row.costs.iter().copied(), random);
        if line.is_none() {
            race.raise(UNREACHABLE);
        }
        return line;
    }
    if race.finish.is_over() {
        return None;
    }

    let cells = &split.cells[number];
    let mut task = Task::new(race.vocabulary, cells.iter().copied());
    for &rule in &split.rules[number] {
        task.require_test(&race.rules[rule].test);
    }
    match task.solve(CONFLICTS, random) {
        Outcome::Found(line) => row.line_of(&split.choices(race.vocabulary, number, &line)?),
        Outcome::Impossible => {
            race.raise(UNREACHABLE);
            None
        }
        Outcome::GaveUp => None,
    }
}
