//! The version space: all that follows from the answers. Every learner shares this logic.
//!
//! A "yes" allows each cell that it touches, and so kills the candidates that forbid one. A "no"
//! says that one of its cells is forbidden; it is kept as a [`Clause`] until one is left.

mod clause;
mod state;
mod surroundings;

use std::cell::RefCell;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::Task;
use querent_vocabulary::{Assignment, Bias, Constraint, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::problem::Problem;
pub use clause::{CellId, Clause};
use state::States;
pub use state::{Change, Contradiction, Layer, State, StateId, Status};
pub use surroundings::{InnerScope, Surroundings};

#[derive(Debug)]
pub struct Knowledge<'a> {
    pub problem: &'a Problem,
    /// A cache for [`crate::phrasing::isolate`].
    pub impossible: RefCell<FxHashSet<Surroundings>>,
    states: States<'a>,
    state_of: Vec<StateId>,
    clauses: Vec<Clause>,
    open_scopes: usize,
    /// The scopes whose state has changed since [`Self::take_changed`].
    changed: Vec<ScopeId>,
}

impl<'a> Knowledge<'a> {
    /// What the known solutions say.
    pub fn new(problem: &'a Problem) -> Self {
        let states = States::new(&problem.bias);
        let mut knowledge = Self {
            problem,
            impossible: RefCell::default(),
            states,
            state_of: Vec::new(),
            clauses: Vec::new(),
            open_scopes: 0,
            changed: Vec::new(),
        };
        knowledge.forget();
        knowledge.changed.clear();
        knowledge
    }

    /// What the known solutions and some `accepted` assignments say.
    pub fn accepting<'b>(
        problem: &'a Problem,
        accepted: impl Iterator<Item = &'b Assignment>,
    ) -> Self {
        let mut knowledge = Self::new(problem);
        for assignment in accepted {
            knowledge.record(assignment, Answer::Yes).expect("nothing is rejected");
        }
        knowledge
    }

    /// Forgets every answer. State ids stay valid.
    pub fn forget(&mut self) {
        let Problem { bias, solutions, .. } = self.problem;
        let by_kind = (0..bias.kinds().len()).map(|kind| self.states.initial(kind)).collect_vec();
        let by_scope = bias.scope_ids().map(|scope| by_kind[bias.kind_index(scope)]).collect_vec();
        self.restore(&by_scope);
        for solution in solutions {
            self.record(solution, Answer::Yes).expect("nothing is rejected yet");
        }
    }

    #[inline]
    pub fn bias(&self) -> &'a Bias {
        &self.problem.bias
    }

    #[inline]
    pub fn state_id(&self, scope: ScopeId) -> StateId {
        self.state_of[scope.index()]
    }

    #[inline]
    pub fn state(&self, scope: ScopeId) -> &State {
        self.states.get(self.state_id(scope))
    }

    #[inline]
    pub fn state_with_id(&self, id: StateId) -> &State {
        self.states.get(id)
    }

    #[inline]
    pub fn status(&self, cell: CellId) -> Status {
        self.state(cell.scope).status[cell.index]
    }

    #[inline]
    pub fn is_open(&self, cell: CellId) -> bool {
        self.status(cell) == Status::Open
    }

    /// Whether `layer` is known to reject the cell.
    pub fn rejects(&self, layer: Layer, cell: CellId) -> bool {
        self.state(cell.scope).rejects(layer, cell.index)
    }

    /// Whether `layer` may turn out to reject the cell, or is known to.
    pub fn may_reject(&self, layer: Layer, cell: CellId) -> bool {
        self.state(cell.scope).may_reject(layer, cell.index)
    }

    /// How many of the remaining candidates the cell violates.
    pub fn violations(&self, cell: CellId) -> usize {
        let alive = &self.state(cell.scope).layer(Layer::Wary).alive;
        alive.intersection_count(&self.bias().kind(cell.scope).violated[cell.index])
    }

    /// The number of scopes with an open cell. The run has converged when there are none.
    pub fn open_scopes(&self) -> usize {
        self.open_scopes
    }

    /// Every cell that has `status`.
    pub fn cells(&self, status: Status) -> impl Iterator<Item = CellId> {
        self.bias().scope_ids().flat_map(move |scope| self.cells_of(scope, status))
    }

    pub fn cells_of(&self, scope: ScopeId, status: Status) -> impl Iterator<Item = CellId> {
        self.state(scope).cells(status).map(move |index| CellId { scope, index })
    }

    /// The scopes with a cell that is known to be rejected.
    pub fn restricted_scopes(&self) -> impl Iterator<Item = ScopeId> {
        self.bias().scope_ids().filter(|&scope| self.state(scope).is_restricted)
    }

    pub fn clauses(&self) -> &[Clause] {
        &self.clauses
    }

    /// Whether `assignment` has all the cells of a clause, and so is rejected.
    pub fn has_clause_within(&self, assignment: &Assignment) -> bool {
        let touched = self.touched(assignment);
        self.clauses.iter().any(|clause| clause.is_within(&touched))
    }

    /// The state of every scope.
    pub fn snapshot(&self) -> Vec<StateId> {
        self.state_of.clone()
    }

    pub fn has_changed_since(&self, snapshot: &[StateId]) -> bool {
        self.state_of != snapshot
    }

    /// Goes back to a snapshot, with no clauses.
    pub fn restore(&mut self, snapshot: &[StateId]) {
        self.state_of = snapshot.to_vec();
        self.open_scopes = snapshot.iter().filter(|&&id| self.states.get(id).is_open).count();
        self.changed = self.bias().scope_ids().collect();
        self.clauses.clear();
    }

    pub fn take_changed(&mut self) -> Vec<ScopeId> {
        std::mem::take(&mut self.changed)
    }

    /// The cells that `assignment` touches, other than the allowed ones.
    pub fn touched(&self, assignment: &Assignment) -> Vec<CellId> {
        let matters = |scope| !self.state(scope).is_free;
        let touched = self.bias().touched(&self.problem.vocabulary, assignment, matters);
        let cells = touched.into_iter().map(|(scope, index)| CellId { scope, index });
        cells.filter(|&cell| self.status(cell) != Status::Allowed).collect()
    }

    /// The open cells that `assignment` touches. This is the papers' κ_B.
    pub fn open_in(&self, assignment: &Assignment) -> Vec<CellId> {
        let mut touched = self.touched(assignment);
        touched.retain(|&cell| self.is_open(cell));
        touched
    }

    /// A cell of `assignment` that `layer` is known to reject.
    pub fn rejection(&self, layer: Layer, assignment: &Assignment) -> Option<CellId> {
        self.touched(assignment).into_iter().find(|&cell| self.rejects(layer, cell))
    }

    /// The open cells of an assignment that breaks nothing known. There are none if it does.
    pub fn at_stake(&self, assignment: &Assignment) -> Vec<CellId> {
        if !self.problem.admits(assignment) {
            return Vec::new();
        }
        let touched = self.touched(assignment);
        if touched.iter().all(|&cell| self.is_open(cell)) { touched } else { Vec::new() }
    }

    /// Takes in an answer. "I don't know" is read as a gap in the teacher's knowledge.
    ///
    /// After a contradiction the knowledge is still usable, but only partly updated.
    pub fn record(&mut self, assignment: &Assignment, answer: Answer) -> Result<(), Contradiction> {
        let mut cells = self.touched(assignment);
        if answer != Answer::No {
            let change = if answer == Answer::Yes { Change::Allow } else { Change::Tolerate };
            for &cell in &cells {
                self.change(cell, change)?;
            }
        }
        if answer != Answer::Yes {
            let layer = Layer::of(answer);
            cells.retain(|&cell| self.may_reject(layer, cell));
            let clause = Clause { assignment: assignment.clone(), layer, cells };
            self.clauses.retain(|older| !clause.subsumes(older));
            self.clauses.push(clause);
        }
        self.propagate()
    }

    /// Takes in news about some cells.
    pub fn conclude(
        &mut self,
        cells: impl IntoIterator<Item = CellId>,
        change: Change,
    ) -> Result<(), Contradiction> {
        for cell in cells {
            self.change(cell, change)?;
        }
        self.propagate()
    }

    /// Closes a cell that is proved impossible to ask about.
    pub fn dismiss(&mut self, cell: CellId) {
        self.change(cell, Change::Dismiss).expect("this changes no layer");
    }

    /// Has a solver keep clear of what `layer` is known to reject.
    pub fn restrict(&self, task: &mut Task, layer: Layer) {
        for scope in self.restricted_scopes() {
            let rejected = self.state(scope).layer(layer).rejected.clone();
            task.require(&self.bias().restriction(scope, rejected));
        }
    }

    /// The proved constraints: the learned network for [`Layer::Sure`], and what the teacher is
    /// unsure of for [`Layer::Wary`]. None is implied by the others on its scope.
    pub fn constraints(&self, layer: Layer) -> Vec<Constraint> {
        let status = if layer == Layer::Sure { Status::Forbidden } else { Status::Doubted };
        let bias = self.bias();
        let mut covers = FxHashMap::default();
        let mut constraints = Vec::new();
        for scope in self.restricted_scopes() {
            let cover = covers
                .entry(self.state_id(scope))
                .or_insert_with(|| self.state(scope).cover(bias.kind(scope), layer, status));
            constraints.extend(cover.iter().map(|&candidate| bias.constraint(scope, candidate)));
        }
        constraints
    }

    fn change(
        &mut self,
        CellId { scope, index }: CellId,
        change: Change,
    ) -> Result<(), Contradiction> {
        let old = self.state_id(scope);
        let new = self.states.after(old, index, change)?;
        if new != old {
            self.state_of[scope.index()] = new;
            if self.states.get(old).is_open && !self.states.get(new).is_open {
                self.open_scopes -= 1;
            }
            self.changed.push(scope);
        }
        Ok(())
    }

    /// Unit propagation. Rejecting a cell kills no candidate, so it makes no further unit.
    fn propagate(&mut self) -> Result<(), Contradiction> {
        let mut clauses = std::mem::take(&mut self.clauses);
        let mut verdict = Ok(());
        for Clause { layer, cells, .. } in &mut clauses {
            cells.retain(|&cell| self.may_reject(*layer, cell));
            let outcome = match **cells {
                [] => Err(Contradiction),
                [unit] => self.change(unit, Change::rejecting_in(*layer)),
                _ => Ok(()),
            };
            verdict = verdict.and(outcome);
        }
        clauses.retain(|Clause { layer, cells, .. }| {
            cells.len() > 1 && !cells.iter().any(|&cell| self.rejects(*layer, cell))
        });
        self.clauses = clauses;
        verdict
    }
}
