//! Builds an assignment that gains much, at a cost close to a budget.
//!
//! For every variable and value it keeps the score that the value would add. It fills greedily,
//! then again and again frees a few variables and refills them, keeping what is no worse.

use std::ops::RangeInclusive;

use querent_vocabulary::{Assignment, Cell, Network, Reach, Restriction, Sum, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{Landscape, Random, Score};

// These are tuned. They decide how good a result is, and never whether it is allowed.

/// The values that a round may score, on average. Where rounds take more, there are fewer.
const WORK_PER_ROUND: usize = 25_000;
/// The rounds end once the cost has reached this share of the budget.
const NEAR_ENOUGH: f32 = 0.8;
/// How many variables a round frees.
const FREED_PER_ROUND: RangeInclusive<usize> = 2..=6;
/// A value that costs one part in so many of the budget, or less, is next to free.
const NEXT_TO_FREE: f32 = 100.0;
/// Such values may take the cost up to this many times the budget.
const OVERDRAFT: f32 = 1.2;

/// Scores are added and taken away again and again, so a loss this small is only rounding.
const ROUNDING: f32 = 1e-3;
/// Gains that are this close are a tie.
const TIE: f32 = 1e-5;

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

        let allowance = climber.work + self.rounds * WORK_PER_ROUND;
        for _ in 0..self.rounds {
            if climber.total.cost >= NEAR_ENOUGH * self.budget || climber.work > allowance {
                break;
            }
            climber.shake(&movable, random);
        }
        if !self.complete {
            climber.drop_idle(&movable);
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
    /// By known sum.
    reach: Vec<Reach>,
    /// About how many values have been scored.
    work: usize,
}

impl<'a, L: Landscape> Climber<'a, L> {
    fn new(climb: &'a Climb<'a, L>) -> Self {
        let positions = vec![None; climb.vocabulary.len()];
        let reach_of = |sum: &Sum| {
            let (at_least, at_most) = sum.bounds(&positions);
            Reach { at_least, at_most }
        };
        let reach = climb.known.sums().map(reach_of).collect();
        let mut scores = vec![Vec::new(); positions.len()];
        for &variable in climb.variables {
            scores[variable.index()] =
                vec![Score::default(); climb.vocabulary.domain(variable).size()];
        }
        let mut climber =
            Self { climb, positions, assigned: 0, scores, total: Score::default(), reach, work: 0 };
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

    /// Frees the variables that touch nothing wanted.
    fn drop_idle(&mut self, movable: &[VarId]) {
        for &variable in movable {
            if let Some(position) = self.positions[variable.index()]
                && self.scores[variable.index()][position].wanted == 0.0
            {
                self.set(variable, None);
            }
        }
    }

    /// Frees a few variables and fills again. If that is worse, it is undone.
    fn shake(&mut self, movable: &[VarId], random: &mut Random) {
        let gain = self.total.gain;
        let positions = self.positions.clone();
        let assigned = self.assigned;

        let held: Vec<_> = movable
            .iter()
            .copied()
            .filter(|variable| positions[variable.index()].is_some())
            .collect();
        let count = random.random_range(FREED_PER_ROUND);
        let freed: Vec<_> = held.sample(random, count).copied().collect();
        for &variable in &freed {
            self.set(variable, None);
        }
        // One random step, or the greedy fill would mostly put back what was there.
        if let Some(&variable) = freed.first() {
            let position = random.random_range(0..self.scores[variable.index()].len());
            if self.allows(variable, position) {
                self.set(variable, Some(position));
            }
        }
        self.fill(movable, random);

        let has_new_blanks = self.climb.complete && self.assigned < assigned;
        if self.total.gain < gain - ROUNDING || has_new_blanks {
            for &variable in movable {
                self.set(variable, positions[variable.index()]);
            }
        }
    }

    /// The free variable and value that gain the most. Ties fall at random.
    fn best(&self, movable: &[VarId], random: &mut Random) -> Option<(VarId, usize)> {
        let (early, late) = movable.split_at(random.random_range(0..=movable.len()));
        let turn = random.random::<u16>() as usize;
        let mut best = None;
        let mut to_beat = if self.climb.complete { f32::MIN } else { -ROUNDING };
        for &variable in
            late.iter().chain(early).filter(|variable| self.positions[variable.index()].is_none())
        {
            let scores = &self.scores[variable.index()];
            let first = turn % scores.len();
            for position in (first..scores.len()).chain(0..first) {
                if scores[position].gain > to_beat && self.allows(variable, position) {
                    best = Some((variable, position));
                    to_beat = scores[position].gain + TIE;
                }
            }
        }
        best
    }

    #[inline]
    fn allows(&self, variable: VarId, position: usize) -> bool {
        let Score { cost, barred, .. } = self.scores[variable.index()][position];
        barred == 0.0
            && self.can_afford(cost)
            && self.keeps_sums(variable, position)
            && self.keeps_bounds(variable, position)
    }

    #[inline]
    fn can_afford(&self, cost: f32) -> bool {
        let budget = self.climb.budget;
        let nears_budget = self.total.cost + cost / 2.0 <= budget;
        let is_next_to_free = cost <= budget / NEXT_TO_FREE;
        nears_budget || is_next_to_free && self.total.cost + cost <= budget * OVERDRAFT
    }

    #[inline]
    fn keeps_sums(&self, variable: VarId, position: usize) -> bool {
        self.climb.known.sums_of(variable).all(|(number, sum)| {
            let Reach { at_least, at_most } = self.reach[number];
            let (up, down) = sum.narrowing(variable, position);
            sum.admits(at_least + up, at_most - down)
        })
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
        if old == position {
            return;
        }
        if let Some(old) = old {
            self.count(variable, old, -1);
        }
        self.positions[variable.index()] = position;
        if let Some(new) = position {
            self.count(variable, new, 1);
        }
    }

    /// Counts the value that `variable` has in or out.
    fn count(&mut self, variable: VarId, position: usize, sign: i8) {
        self.total = self.total + self.scores[variable.index()][position] * sign.into();
        self.assigned = self.assigned.wrapping_add_signed(sign.into());
        self.spread(variable, sign.into(), false);
        for (number, sum) in self.climb.known.sums_of(variable) {
            let (up, down) = sum.narrowing(variable, position);
            self.reach[number].at_least += up * i64::from(sign);
            self.reach[number].at_most -= down * i64::from(sign);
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

        climb.landscape.scopes(variable, alone, |scope, table, by_cell| {
            *work += (scope.len() - 1) * (values + 4);
            for (place, &member) in scope.iter().enumerate() {
                if reaches(scope, member)
                    && let Some(cells) = table.cells_along(scope, place, positions)
                {
                    add_scores(&mut scores[member.index()], cells, |cell| by_cell[cell] * sign);
                }
            }
        });

        for Restriction { scope, table, forbidden } in climb.known.restrictions_of(variable) {
            let score = |cell| Score::BARRED * if forbidden.contains(cell) { sign } else { 0.0 };
            for (place, &member) in scope.iter().enumerate() {
                if reaches(scope, member)
                    && let Some(cells) = table.cells_along(scope, place, positions)
                {
                    add_scores(&mut scores[member.index()], cells, score);
                }
            }
        }
    }
}

/// Adds to each value of a variable the score of the cell that it touches.
#[inline(always)]
fn add_scores(row: &mut [Score], cells: impl Iterator<Item = Cell>, score: impl Fn(Cell) -> Score) {
    for (total, cell) in row.iter_mut().zip(cells) {
        *total = *total + score(cell);
    }
}
