//! The view that a generator is lent.

use itertools::Itertools;
use querent_generator::{OpenCell, Search, Target, View};
use querent_oracle::Stated;
use querent_solver::{Climb, Random, Score, Task};
use querent_vocabulary::{Assignment, Cell, Scope, VarId};
use rand::seq::SliceRandom;

use super::board::{Board, Group, Place};
use crate::claims::{Claims, stated};
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Knowledge, Layer};
use crate::landscape::{CellScores, only_allowed};
use crate::phrasing::{exactly, isolate};
use crate::problem::Problem;

/// A search works on about this many values at most, so that a wait has a bound.
const MOST_VALUES: usize = 40_000;
/// The climb adds and subtracts weights, which only finite numbers survive.
const LARGEST_WEIGHT: f32 = 1e6;
/// A cost is cut off at so many budgets. It is out of reach all the same, and rounds less of the others away.
const MOST_BUDGETS: f32 = 4.0;

pub struct BoardView<'a> {
    knowledge: &'a Knowledge<'a>,
    board: &'a Board,
    random: &'a mut Random,
    /// The most variables in a question.
    size: usize,
    /// Ascending by group and cell.
    open: Vec<OpenCell>,
    /// For each of `open`: which cell of its scopes it is.
    indices: Vec<Cell>,
    /// The cells that were proved impossible to ask about.
    pub impossible: Vec<CellId>,
}

impl<'a> BoardView<'a> {
    pub fn new(inquiry: &'a mut Inquiry, board: &'a Board) -> Self {
        let Inquiry { knowledge, random, search_size, .. } = inquiry;
        let bias = knowledge.bias();
        let mut open = Vec::new();
        let mut indices = Vec::new();
        for (number, group) in board.groups().iter().enumerate() {
            let Some(&scope) = group.scopes.first() else { continue };
            for (index, chance) in group.chances.iter().enumerate() {
                let Some(probability) = *chance else { continue };
                indices.push(index);
                open.push(OpenCell {
                    group: number as u32,
                    scopes: group.scopes.len() as u32,
                    arity: bias.scope(scope).len() as u32,
                    candidates: knowledge.violations(CellId { scope, index }) as u32,
                    share: bias.kind(scope).table.share(index) as f32,
                    probability,
                });
            }
        }
        Self { knowledge, board, random, size: *search_size, open, indices, impossible: Vec::new() }
    }

    /// Whether the answer is sure to tell something, and the question is within the limit on size.
    pub fn is_informative(&self, question: &Assignment) -> bool {
        question.len() <= self.size && !self.knowledge.at_stake(question).is_empty()
    }

    fn cell(&self, Target { open, nth }: Target) -> Option<CellId> {
        let group = &self.board.groups()[self.open.get(open as usize)?.group as usize];
        Some(CellId { scope: *group.scopes.get(nth as usize)?, index: self.indices[open as usize] })
    }

    /// `None` if the cell is not on offer.
    fn target(&self, cell: CellId) -> Option<Target> {
        let Place { group, nth } = self.board.place(cell.scope);
        let first = self.open.partition_point(|open| open.group < group);
        let mut of_group =
            (first..self.open.len()).take_while(|&open| self.open[open].group == group);
        let open = of_group.find(|&open| self.indices[open] == cell.index)?;
        Some(Target { open: open as u32, nth })
    }

    /// The target's variables, then as many as are affordable of those that have an open cell.
    fn variables(&mut self, pinned: Scope) -> Vec<VarId> {
        let Problem { vocabulary, bias, .. } = self.knowledge.problem;
        let is_open = |variable: VarId| {
            bias.scopes_of(variable).iter().any(|&scope| self.knowledge.state(scope).is_open)
        };
        let mut others = vocabulary
            .variables()
            .filter(|variable| !pinned.contains(variable) && is_open(*variable))
            .collect_vec();
        others.shuffle(self.random);

        let mut variables = pinned.to_vec();
        let mut values = 0;
        for variable in others {
            variables.push(variable);
            values += vocabulary.domain(variable).size();
            if values >= MOST_VALUES {
                break;
            }
        }
        variables
    }

    /// Values for all `variables` that touch `cell`, and nothing that is rejected.
    fn complete_start(&mut self, cell: CellId, variables: &[VarId]) -> Option<Assignment> {
        let Problem { vocabulary, known, .. } = self.knowledge.problem;
        let mut task = Task::new(vocabulary, variables.iter().copied()).under(known);
        task.require(&exactly(self.knowledge, cell));
        self.knowledge.restrict(&mut task, Layer::Wary);
        task.search(task.short_search(), None, self.random).found()
    }

    /// By group, the score of each cell. Empty if they are all zero.
    fn scores(&self, search: &Search) -> Vec<Vec<Score>> {
        let of_group = |group: &Group| {
            let state = self.knowledge.state_with_id(group.state);
            let matters = !group.scopes.is_empty() && (state.is_open || state.is_restricted);
            if matters { only_allowed(state) } else { Vec::new() }
        };
        let mut scores = self.board.groups().iter().map(of_group).collect_vec();

        let largest_cost = (MOST_BUDGETS * search.budget.abs()).min(LARGEST_WEIGHT);
        for (position, open) in self.open.iter().enumerate() {
            let weight = search.weights.get(position).copied().unwrap_or_default();
            let gain = bounded(weight.gain, LARGEST_WEIGHT);
            let cost = bounded(weight.cost, largest_cost);
            scores[open.group as usize][self.indices[position]] = Score::wanted(gain, cost);
        }
        scores
    }
}

impl View for BoardView<'_> {
    fn open_cells(&self) -> &[OpenCell] {
        &self.open
    }

    fn scope(&self, target: Target) -> Scope {
        self.cell(target).map(|cell| *self.knowledge.bias().scope(cell.scope)).unwrap_or_default()
    }

    fn candidates(&self, target: Target) -> Vec<Stated> {
        let Some(CellId { scope, index }) = self.cell(target) else { return Vec::new() };
        let bias = self.knowledge.bias();
        let alive = &self.knowledge.state(scope).layer(Layer::Wary).alive;
        let violated = alive.intersection(&bias.kind(scope).violated[index]);
        violated.map(|candidate| stated(bias, bias.constraint(scope, candidate))).collect()
    }

    fn confirmed(&self) -> Vec<Stated> {
        Claims::of(self.knowledge.bias(), &self.knowledge.constraints(Layer::Sure)).relations
    }

    fn touched(&self, assignment: &Assignment) -> Vec<Target> {
        let cells = self.knowledge.at_stake(assignment);
        cells.into_iter().filter_map(|cell| self.target(cell)).collect()
    }

    fn isolate(&mut self, target: Target) -> Option<Assignment> {
        let cell = self.cell(target)?;
        let question = isolate(self.knowledge, cell, self.random);
        if question.is_none() {
            self.impossible.push(cell);
        }
        question
    }

    fn search(&mut self, search: &Search) -> Option<Assignment> {
        let Problem { vocabulary, known, bias, .. } = self.knowledge.problem;
        let cell = self.cell(search.through)?;
        let mut start = self.isolate(search.through)?;
        let pinned = *bias.scope(cell.scope);
        let mut variables = self.variables(pinned);
        if search.complete {
            variables.truncate(self.size);
            start = self.complete_start(cell, &variables)?;
            if search.effort == 0 {
                return Some(start);
            }
        }

        let by_group = self.scores(search);
        let of_scope = |scope| {
            let scores = by_group[self.board.group_of(scope)].as_slice();
            if scores.is_empty() { None } else { Some(scores) }
        };
        let climb = Climb {
            vocabulary,
            known,
            landscape: &CellScores { bias, of_scope },
            variables: &variables,
            budget: search.budget,
            size: self.size,
            complete: search.complete,
            rounds: search.effort.min(Search::MOST_EFFORT) as usize,
        };
        Some(climb.run(&start, &pinned, self.random))
    }
}

fn bounded(weight: f32, largest: f32) -> f32 {
    if weight.is_nan() { 0.0 } else { weight.clamp(-largest, largest) }
}
