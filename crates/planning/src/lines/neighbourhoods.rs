//! Improves a draft by freeing some rows in a window of layers, and diving in what is left to choose.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use querent_solver::Random;
use rand::RngExt;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::seq::{IteratorRandom, index};

use super::draft::{Draft, any_cheapest};
use super::master::Master;
use super::rota::Rota;
use super::row::{Line, Row, Term};
use super::tree::{self, Client};

/// The windows' lengths. A week and a fortnight are long enough for a roster's runs to move.
const WINDOWS: [usize; 4] = [7, 14, 28, usize::MAX];
/// The share of windows that are put where a link costs something.
const AIMED: f64 = 0.5;
/// The rows that are freed at first.
const FIRST_ROWS: f64 = 4.0;
/// So many times more rows are freed after a neighbourhood that took little effort, and fewer after one that took much.
const GROWTH: f64 = 1.15;
/// What a neighbourhood should take at first, and at most: about 3 ms and 1 s. These were chosen on rosters.
const FIRST_EFFORT: f64 = 3e6;
const MOST_EFFORT: f64 = 1e9;
/// Each neighbourhood that brings no gain raises the effort by this factor. A gain lowers it by the next.
const ON_FAILURE: f64 = 1.03;
const ON_GAIN: f64 = 1.15;
/// A neighbourhood is given up at so many times the effort that it should take.
const OVERRUN: f64 = 4.0;

/// Chooses neighbourhoods, and learns how large they may be.
pub struct Explorer {
    random: Random,
    /// By window.
    rows: [f64; WINDOWS.len()],
    /// What a neighbourhood should take.
    effort: f64,
    /// What all have taken.
    pub spent: usize,
}

/// Some rows with other lines.
pub struct Move(Vec<(usize, Line)>);

/// Keeps the best draft of a part that is no worse than its start.
struct Keeper<'a> {
    best: Draft,
    has_moved: bool,
    stop: &'a dyn Fn() -> bool,
}

impl Explorer {
    pub fn new(random: Random) -> Self {
        Self { random, rows: [FIRST_ROWS; WINDOWS.len()], effort: FIRST_EFFORT, spent: 0 }
    }

    /// Whether each row has few enough lines within the shortest window.
    pub fn can_search(rota: &Rota, lines: &[Line]) -> bool {
        let window = 0..WINDOWS[0].min(rota.length());
        let large = rota.rows.iter().enumerate().filter(|(_, row)| !row.lines.is_whole());
        let mut kinds = large.unique_by(|(_, row)| Arc::as_ptr(&row.lines));
        kinds.all(|(row, _)| rota.part(lines, &[row], &window).is_some())
    }

    /// Searches one neighbourhood of `draft`, for a move that costs no more.
    pub fn step(&mut self, rota: &Rota, draft: &Draft, stop: &dyn Fn() -> bool) -> Option<Move> {
        let kinds = 1 + WINDOWS.iter().take_while(|&&window| window < rota.length()).count();
        let kind = self.random.random_range(0..kinds);
        let layers = self.window(rota, draft, WINDOWS[kind].min(rota.length()));
        let count = (self.rows[kind].round() as usize).clamp(1, rota.rows.len());
        let rows = index::sample(&mut self.random, rota.rows.len(), count).into_vec();

        let lines = rows.iter().map(|&row| draft.lines[row].clone()).collect();
        let Some(part) = rota.part(&draft.lines, &rows, &layers) else {
            self.spent += self.effort as usize;
            self.rows[kind] = 1.0;
            return None;
        };
        let start = Draft::new(&part, lines);
        let mut keeper = Keeper { best: start.clone(), has_moved: false, stop };
        let effort = self.dive(&part, &mut keeper);

        self.spent += effort;
        let growth = if (effort as f64) < self.effort { GROWTH } else { GROWTH.recip() };
        self.rows[kind] = (self.rows[kind] * growth).clamp(1.0, rota.rows.len() as f64);
        let change = if keeper.best.cost < start.cost { ON_GAIN.recip() } else { ON_FAILURE };
        self.effort = (self.effort * change).clamp(FIRST_EFFORT, MOST_EFFORT);
        keeper.has_moved.then(|| Move(rows.into_iter().zip(keeper.best.lines).collect()))
    }

    /// It may hang over either end before it is moved in, so that the ends are freed as often as the middle.
    fn window(&mut self, rota: &Rota, draft: &Draft, size: usize) -> Range<usize> {
        let length = rota.length();
        let aimed =
            if self.random.random_bool(AIMED) { self.costly_layer(rota, draft) } else { None };
        let within = aimed.unwrap_or_else(|| self.random.random_range(0..length));
        let start = within.saturating_sub(self.random.random_range(0..size)).min(length - size);
        start..start + size
    }

    /// A layer of a link, which is chosen by what it costs.
    fn costly_layer(&mut self, rota: &Rota, draft: &Draft) -> Option<usize> {
        let costs = rota
            .links
            .iter()
            .zip(rota.amounts(&draft.lines))
            .map(|(link, amount)| link.cost(amount));
        let link = WeightedIndex::new(costs).ok()?.sample(&mut self.random);
        let has_link = |terms: &Vec<Term>| terms.iter().any(|term| term.link == link);
        let choice = rota
            .rows
            .iter()
            .find_map(|row| row.terms.iter().positions(has_link).choose(&mut self.random))?;
        Some(choice / rota.width)
    }

    /// Gives the effort. It starts from other lines than the draft's, so as to find others that are as good.
    fn dive(&mut self, part: &Rota, keeper: &mut Keeper) -> usize {
        let any = |row: &Row| any_cheapest(row, row.costs.iter().copied(), &mut self.random);
        let Some(lines) = part.rows.iter().map(any).collect::<Option<Vec<_>>>() else { return 0 };
        let Ok(mut master) = Master::new(part, &lines, &mut self.random) else { return 0 };
        master.most_effort = (OVERRUN * self.effort) as usize;
        // What rounding spoils is one neighbourhood of many.
        tree::dive(&mut master, keeper).ok();
        master.effort() + part.rows.iter().map(|row| row.lines.size()).sum::<usize>()
    }
}

impl Move {
    pub fn made_in(&self, rota: &Rota, draft: &Draft) -> Draft {
        let mut lines = draft.lines.clone();
        for (row, line) in &self.0 {
            lines[*row] = line.clone();
        }
        Draft::new(rota, lines)
    }
}

impl Client for Keeper<'_> {
    fn cutoff(&self) -> f64 {
        if self.has_moved { self.best.cost } else { self.best.cost + 1.0 }
    }

    fn take(&mut self, draft: Draft) {
        self.best = draft;
        self.has_moved = true;
    }

    fn is_done(&self) -> bool {
        (self.stop)()
    }
}
