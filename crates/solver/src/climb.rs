//! Builds an assignment that gains much, at a cost close to a budget.
//!
//! For every variable and value it keeps the score that the value would add. It fills greedily,
//! then again and again frees a few variables and refills them, keeping what is no worse.

use std::ops::{Add, Mul};

use querent_vocabulary::{Assignment, Cell, Network, Table, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::Random;

/// The values that a round may score, on average. Where rounds take more, there are fewer.
const ROUND: usize = 25_000;

/// What it means to touch a cell. Four floats, so that adding is one instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub struct Score {
    gain: f32,
    cost: f32,
    /// How many cells are barred.
    barred: f32,
    /// How many cells are of interest.
    wanted: f32,
}

/// The scores of all cells.
pub trait Landscape {
    /// Calls `visit` for each scope of `variable` that matters, with the score of each cell. With
    /// `alone`, it may leave out all but the scope of just that variable.
    fn scopes(&self, variable: VarId, alone: bool, visit: impl FnMut(&[VarId], &Table, &[Score]));
}

/// A request for a local search.
pub struct Climb<'a, L> {
    /// The variables and their domains.
    pub vocabulary: &'a Vocabulary,
    /// Constraints that the result admits.
    pub known: &'a Network,
    /// What is gained, paid and barred.
    pub landscape: &'a L,
    /// The variables that may be assigned.
    pub variables: &'a [VarId],
    /// The total cost to aim at.
    pub budget: f32,
    /// The most variables to assign.
    pub size: usize,
    /// Whether all that is assigned stays so. If not, variables that touch nothing wanted go.
    pub complete: bool,
    /// How often to free and refill, while the cost is well short of the budget.
    pub rounds: usize,
}

impl Score {
    /// A cell that must not be touched.
    pub const BARRED: Self = Self { gain: 0.0, cost: 0.0, barred: 1.0, wanted: 0.0 };

    /// A cell of interest.
    pub fn wanted(gain: f32, cost: f32) -> Self {
        Self { gain, cost, barred: 0.0, wanted: 1.0 }
    }
}

impl Add for Score {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (gain, cost) = (self.gain + other.gain, self.cost + other.cost);
        Self { gain, cost, barred: self.barred + other.barred, wanted: self.wanted + other.wanted }
    }
}

impl Mul<f32> for Score {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32) -> Self {
        Self {
            gain: self.gain * by,
            cost: self.cost * by,
            barred: self.barred * by,
            wanted: self.wanted * by,
        }
    }
}

impl<L: Landscape> Climb<'_, L> {
    /// Improves on `start`, which touches nothing barred. The `pinned` variables keep their values.
    pub fn run(&self, start: &Assignment, pinned: &[VarId], random: &mut Random) -> Assignment {
        let mut climber = Climber::new(self);
        for (variable, position) in
            self.vocabulary.variables().zip(start.positions(self.vocabulary))
        {
            climber.set(variable, position);
        }
        let movable: Vec<_> =
            self.variables.iter().copied().filter(|variable| !pinned.contains(variable)).collect();
        climber.fill(&movable, random);
        let allowance = climber.work + self.rounds * ROUND;
        for _ in 0..self.rounds {
            if climber.total.cost >= 0.8 * self.budget || climber.work > allowance {
                break;
            }
            climber.shake(&movable, random);
        }
        for &variable in movable.iter().filter(|_| !self.complete) {
            if climber.positions[variable.index()]
                .is_some_and(|at| climber.scores[variable.index()][at].wanted == 0.0)
            {
                climber.set(variable, None);
            }
        }
        Assignment::from_positions(self.vocabulary, &climber.positions)
    }
}

struct Climber<'a, L> {
    climb: &'a Climb<'a, L>,
    positions: Vec<Option<usize>>,
    assigned: usize,
    /// By variable and position: what that value adds to the other variables' values.
    scores: Vec<Vec<Score>>,
    total: Score,
    /// The least and greatest total of each known sum.
    bounds: Vec<(i64, i64)>,
    /// About how many values have been scored.
    work: usize,
}

impl<'a, L: Landscape> Climber<'a, L> {
    fn new(climb: &'a Climb<'a, L>) -> Self {
        let positions = vec![None; climb.vocabulary.len()];
        let bounds = climb.known.sums().map(|sum| sum.bounds(&positions)).collect();
        let mut scores = vec![Vec::new(); positions.len()];
        for &variable in climb.variables {
            scores[variable.index()] =
                vec![Score::default(); climb.vocabulary.domain(variable).size()];
        }
        let mut climber = Self {
            climb,
            positions,
            assigned: 0,
            scores,
            total: Score::default(),
            bounds,
            work: 0,
        };
        for &variable in climb.variables {
            climber.spread(variable, 1.0, true);
        }
        climber
    }

    fn fill(&mut self, movable: &[VarId], random: &mut Random) {
        while self.assigned < self.climb.size
            && let Some((variable, position)) = self.best(movable, random)
        {
            self.set(variable, Some(position));
        }
    }

    fn shake(&mut self, movable: &[VarId], random: &mut Random) {
        let (before, positions, assigned) = (self.total, self.positions.clone(), self.assigned);
        let held: Vec<_> = movable
            .iter()
            .copied()
            .filter(|variable| positions[variable.index()].is_some())
            .collect();
        let count = random.random_range(2..=6);
        let freed: Vec<_> = held.sample(random, count).copied().collect();
        freed.iter().for_each(|&variable| self.set(variable, None));
        // One random step, or the greedy fill would mostly put back what was there.
        if let Some(&variable) = freed.first() {
            let position = random.random_range(0..self.scores[variable.index()].len());
            if self.allows(variable, position) {
                self.set(variable, Some(position));
            }
        }
        self.fill(movable, random);
        if self.total.gain < before.gain - 1e-3 || self.climb.complete && self.assigned < assigned {
            movable.iter().for_each(|&variable| self.set(variable, positions[variable.index()]));
        }
    }

    /// The free variable and value that gain the most. Ties fall at random.
    fn best(&self, movable: &[VarId], random: &mut Random) -> Option<(VarId, usize)> {
        let (early, late) = movable.split_at(random.random_range(0..=movable.len()));
        let turn = random.random::<u16>() as usize;
        let (mut best, mut most) = (None, if self.climb.complete { f32::MIN } else { -1e-3 });
        for &variable in
            late.iter().chain(early).filter(|variable| self.positions[variable.index()].is_none())
        {
            let scores = &self.scores[variable.index()];
            let first = turn % scores.len();
            for position in (first..scores.len()).chain(0..first) {
                if scores[position].gain > most && self.allows(variable, position) {
                    (best, most) = (Some((variable, position)), scores[position].gain + 1e-5);
                }
            }
        }
        best
    }

    #[inline]
    fn allows(&self, variable: VarId, position: usize) -> bool {
        let (Score { cost, barred, .. }, budget) =
            (self.scores[variable.index()][position], self.climb.budget);
        let nears_budget = self.total.cost + cost / 2.0 <= budget;
        let next_to_free = cost <= budget / 100.0 && self.total.cost + cost <= budget * 1.2;
        barred == 0.0
            && (nears_budget || next_to_free)
            && self.climb.known.sums_of(variable).all(|(number, sum)| {
                let ((least, most), (up, down)) =
                    (self.bounds[number], sum.narrowing(variable, position));
                sum.admits(least + up, most - down)
            })
            && self.keeps_bounds(variable, position)
    }

    #[inline]
    fn keeps_bounds(&self, variable: VarId, position: usize) -> bool {
        let vocabulary = self.climb.vocabulary;
        let value_of = |other: VarId| {
            let at = if other == variable { position } else { self.positions[other.index()]? };
            Some(vocabulary.domain(other).values()[at])
        };
        self.climb
            .known
            .bounds_of(variable)
            .all(|(_, bound)| !bound.is_broken(vocabulary, value_of))
    }

    fn set(&mut self, variable: VarId, position: Option<usize>) {
        let old = self.positions[variable.index()];
        if old != position {
            old.into_iter().for_each(|old| self.count(variable, old, -1));
            self.positions[variable.index()] = position;
            position.into_iter().for_each(|new| self.count(variable, new, 1));
        }
    }

    /// Counts the value that `variable` has in or out.
    fn count(&mut self, variable: VarId, position: usize, sign: i8) {
        self.total = self.total + self.scores[variable.index()][position] * sign.into();
        self.assigned = self.assigned.wrapping_add_signed(sign.into());
        self.spread(variable, sign.into(), false);
        for (number, sum) in self.climb.known.sums_of(variable) {
            let (up, down) = sum.narrowing(variable, position);
            self.bounds[number].0 += up * i64::from(sign);
            self.bounds[number].1 -= down * i64::from(sign);
        }
    }

    /// Adds the scopes of `variable` to the scores of their other members; or with `alone`, its
    /// own scope to its own scores.
    #[inline]
    fn spread(&mut self, variable: VarId, sign: f32, alone: bool) {
        let reaches = |scope: &[VarId], member: VarId| {
            if alone { scope.len() == 1 } else { member != variable }
        };
        let Self { climb, positions, scores, work, .. } = self;
        let values = scores[variable.index()].len();
        #[inline(always)]
        fn add(
            row: &mut [Score],
            cells: Option<impl Iterator<Item = Cell>>,
            score: impl Fn(Cell) -> Score,
        ) {
            if let Some(cells) = cells {
                row.iter_mut().zip(cells).for_each(|(total, cell)| *total = *total + score(cell));
            }
        }
        climb.landscape.scopes(variable, alone, |scope, table, by_cell| {
            *work += (scope.len() - 1) * (values + 4);
            for (place, member) in
                scope.iter().enumerate().filter(|&(_, &member)| reaches(scope, member))
            {
                add(
                    &mut scores[member.index()],
                    table.cells_along(scope, place, positions),
                    |cell| by_cell[cell] * sign,
                );
            }
        });
        for restriction in climb.known.restrictions_of(variable) {
            let scope = &restriction.scope;
            let score = |cell| {
                Score::BARRED * if restriction.forbidden.contains(cell) { sign } else { 0.0 }
            };
            for (place, member) in
                scope.iter().enumerate().filter(|&(_, &member)| reaches(scope, member))
            {
                add(
                    &mut scores[member.index()],
                    restriction.table.cells_along(scope, place, positions),
                    score,
                );
            }
        }
    }
}
