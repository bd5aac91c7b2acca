//! The view that a generator is lent.

use itertools::Itertools;
use querent_generator::{OpenCell, Search, Target, View};
use querent_oracle::Stated;
use querent_solver::{Climb, Landscape, Random, Score, Task};
use querent_vocabulary::{Assignment, Bias, Cell, Scope, ScopeId, Table, VarId};
use rand::seq::SliceRandom;

use super::phrasing::exactly;
use super::{Board, isolate};
use crate::inquiry::Inquiry;
use crate::knowledge::{Knowledge, Layer, Spot, Status};

/// A search works on about this many values at most, so that a wait has a bound.
const VALUES: usize = 40_000;

pub struct Lent<'a> {
    knowledge: &'a Knowledge<'a>,
    board: &'a Board,
    random: &'a mut Random,
    size: usize,
    /// Ascending by group and cell.
    open: Vec<OpenCell>,
    cells: Vec<Cell>,
    /// The cells that were proved impossible to ask about.
    pub impossible: Vec<Spot>,
}

/// A landscape given by the scores of each scope's cells, or `None` if all are zero.
pub struct Terrain<'a, F>(pub &'a Bias, pub F);

impl<'a, F: Fn(ScopeId) -> Option<&'a [Score]>> Landscape for Terrain<'a, F> {
    #[inline]
    fn scopes(
        &self,
        variable: VarId,
        alone: bool,
        mut visit: impl FnMut(&[VarId], &Table, &[Score]),
    ) {
        let Self(bias, scores) = self;
        let own = alone.then(|| bias.find([variable].into_iter().collect()));
        for &scope in own.as_ref().map_or(bias.scopes_of(variable), Option::as_slice) {
            if let Some(scores) = scores(scope) {
                visit(bias.scope(scope), &bias.kind(scope).table, scores);
            }
        }
    }
}

impl<'a> Lent<'a> {
    pub fn new(inquiry: &'a mut Inquiry, board: &'a Board) -> Self {
        let Inquiry { knowledge, random, search_size: size, .. } = inquiry;
        let (mut open, mut cells) = (Vec::new(), Vec::new());
        for (number, group) in (0..).zip(board.groups()) {
            let Some(&scope) = group.scopes.first() else { continue };
            let (alive, bias) =
                (&knowledge.state(scope).layer(Layer::Wary).alive, knowledge.bias());
            for (cell, chance) in group.chances.iter().enumerate() {
                let Some(probability) = *chance else { continue };
                cells.push(cell);
                open.push(OpenCell {
                    group: number,
                    scopes: group.scopes.len() as u32,
                    arity: bias.scope(scope).len() as u32,
                    candidates: alive.intersection_count(&bias.kind(scope).violated[cell]) as u32,
                    share: bias.kind(scope).table.share(cell) as f32,
                    probability,
                });
            }
        }
        Self { knowledge, board, random, size: *size, open, cells, impossible: Vec::new() }
    }

    /// Whether the answer is sure to tell something, and the question is within the limit on size.
    pub fn is_informative(&self, question: &Assignment) -> bool {
        question.len() <= self.size && self.admitted(question).is_some_and(|open| !open.is_empty())
    }

    /// The cells of an assignment that breaks nothing known. They are all open.
    fn admitted(&self, assignment: &Assignment) -> Option<Vec<Spot>> {
        let crate::Problem { vocabulary, known, .. } = self.knowledge.problem;
        let touched = (assignment.suits(vocabulary) && known.admits(vocabulary, assignment))
            .then(|| self.knowledge.touched(assignment))?;
        touched.iter().all(|&spot| self.knowledge.status(spot) == Status::Open).then_some(touched)
    }

    fn spot(&self, Target { open, nth }: Target) -> Option<Spot> {
        let group = &self.board.groups()[self.open.get(open as usize)?.group as usize];
        Some((*group.scopes.get(nth as usize)?, self.cells[open as usize]))
    }

    /// The target's variables, then as many as are affordable of those that have an open cell.
    fn variables(&mut self, pinned: Scope) -> Vec<VarId> {
        let (vocabulary, bias) = (&self.knowledge.problem.vocabulary, self.knowledge.bias());
        let is_open = |variable: &VarId| {
            bias.scopes_of(*variable).iter().any(|&scope| self.knowledge.state(scope).is_open)
        };
        let mut others = vocabulary
            .variables()
            .filter(|variable| !pinned.contains(variable))
            .filter(is_open)
            .collect_vec();
        others.shuffle(self.random);
        let mut values = 0;
        let affordable = others.into_iter().take_while_inclusive(|&variable| {
            values += vocabulary.domain(variable).size();
            values < VALUES
        });
        pinned.iter().copied().chain(affordable).collect()
    }

    /// By group, the score of each cell. Empty if they are all zero.
    fn scores(&self, search: &Search) -> Vec<Vec<Score>> {
        let base = |status: &Status| {
            if *status == Status::Allowed { Score::default() } else { Score::BARRED }
        };
        let of_group = |group: &super::board::Group| match self.knowledge.state_with_id(group.state)
        {
            state if group.scopes.is_empty() || !(state.is_open || state.is_restricted) => {
                Vec::new()
            }
            state => state.status.iter().map(base).collect(),
        };
        let mut scores = self.board.groups().iter().map(of_group).collect_vec();
        let weights = search.weights.iter().copied().chain(std::iter::repeat(Default::default()));
        for ((open, &cell), weight) in self.open.iter().zip(&self.cells).zip(weights) {
            // The climb adds and subtracts these, which only finite numbers survive.
            let bounded =
                |value: f32, most: f32| if value.is_nan() { 0.0 } else { value.clamp(-most, most) };
            let cost = bounded(weight.cost, (4.0 * search.budget.abs()).min(1e6));
            scores[open.group as usize][cell] = Score::wanted(bounded(weight.gain, 1e6), cost);
        }
        scores
    }

    fn state(&self, constraint: querent_vocabulary::Constraint) -> Stated {
        crate::stated(self.knowledge.bias(), constraint)
    }
}

impl View for Lent<'_> {
    fn open_cells(&self) -> &[OpenCell] {
        &self.open
    }

    fn scope(&self, target: Target) -> Scope {
        self.spot(target).map(|(scope, _)| *self.knowledge.bias().scope(scope)).unwrap_or_default()
    }

    fn candidates(&self, target: Target) -> Vec<Stated> {
        let Some((scope, cell)) = self.spot(target) else { return Vec::new() };
        let (bias, alive) =
            (self.knowledge.bias(), &self.knowledge.state(scope).layer(Layer::Wary).alive);
        let violated = alive.intersection(&bias.kind(scope).violated[cell]);
        violated.map(|candidate| self.state(bias.constraint(scope, candidate))).collect()
    }

    fn confirmed(&self) -> Vec<Stated> {
        self.knowledge
            .constraints(Layer::Sure)
            .into_iter()
            .map(|constraint| self.state(constraint))
            .collect()
    }

    fn touched(&self, assignment: &Assignment) -> Vec<Target> {
        let target = |(scope, cell): Spot| {
            let (group, nth) = self.board.place(scope);
            let first = self.open.partition_point(|open| open.group < group);
            let mut entries =
                (first..self.open.len()).take_while(|&open| self.open[open].group == group);
            Some(Target { open: entries.find(|&open| self.cells[open] == cell)? as u32, nth })
        };
        self.admitted(assignment).into_iter().flatten().filter_map(target).collect()
    }

    fn isolate(&mut self, target: Target) -> Option<Assignment> {
        let spot = self.spot(target)?;
        let question = isolate(self.knowledge, spot, self.random);
        self.impossible.extend(question.is_none().then_some(spot));
        question
    }

    fn search(&mut self, search: &Search) -> Option<Assignment> {
        let (spot, mut start) = (self.spot(search.through)?, self.isolate(search.through)?);
        let crate::Problem { vocabulary, known, bias, .. } = self.knowledge.problem;
        let pinned = *bias.scope(spot.0);
        let mut variables = self.variables(pinned);
        if search.complete {
            variables.truncate(self.size);
            let mut task = Task::new(vocabulary, variables.iter().copied()).under(known);
            task.require(&exactly(self.knowledge, spot));
            self.knowledge
                .restrictions(Layer::Wary)
                .for_each(|restriction| task.require(&restriction));
            start = task.search(task.short_search(), None, self.random).found()?;
            if search.effort == 0 {
                return Some(start);
            }
        }
        let scores = self.scores(search);
        let of_scope = |scope| {
            Some(scores[self.board.place(scope).0 as usize].as_slice())
                .filter(|scores| !scores.is_empty())
        };
        let climb = Climb {
            vocabulary,
            known,
            landscape: &Terrain(bias, of_scope),
            variables: &variables,
            budget: search.budget,
            size: self.size,
            complete: search.complete,
            rounds: search.effort.min(Search::MOST_EFFORT) as usize,
        };
        Some(climb.run(&start, &pinned, self.random))
    }
}
