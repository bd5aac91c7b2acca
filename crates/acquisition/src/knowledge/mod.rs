//! The version space: all that follows from the answers. Every learner shares this logic.
//!
//! A "yes" allows each cell that it touches, and so kills the candidates that forbid one. A "no"
//! says that one of its cells is forbidden; it is kept as a [`Suspicion`] until one is left.

mod state;

use std::cell::RefCell;
use std::sync::Arc;

use querent_oracle::Answer;
use querent_vocabulary::{Assignment, Bias, BitSet, Cell, Constraint, Restriction, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};
pub use state::{Change, Contradiction, Layer, State, StateId, Status};

use crate::Problem;
use state::States;

/// One cell of one scope.
pub type Spot = (ScopeId, Cell);

/// A kind and one of its cells; then for each scope inside: its places as bits, its kind, and the
/// cells that are avoided there.
type Likeness = (usize, Cell, Vec<(u8, usize, Arc<BitSet>)>);

/// A rejected assignment that nothing explains yet.
#[derive(Clone, Debug)]
pub struct Suspicion {
    pub assignment: Assignment,
    pub layer: Layer,
    /// Two or more cells, ascending, of which the layer rejects at least one.
    pub suspects: Vec<Spot>,
}

#[derive(Debug)]
pub struct Knowledge<'a> {
    pub problem: &'a Problem,
    /// A cache for [`crate::asking::isolate`].
    pub impossible: RefCell<FxHashSet<Likeness>>,
    states: States<'a>,
    state_of: Vec<StateId>,
    suspicions: Vec<Suspicion>,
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
            suspicions: Vec::new(),
            open_scopes: 0,
            changed: Vec::new(),
        };
        knowledge.forget();
        knowledge.changed.clear();
        knowledge
    }

    /// Forgets every answer. State ids stay valid.
    pub fn forget(&mut self) {
        let Problem { bias, solutions, .. } = self.problem;
        let initial: Vec<_> =
            (0..bias.kinds().len()).map(|kind| self.states.initial(kind)).collect();
        self.restore(
            &bias.scope_ids().map(|scope| initial[bias.kind_index(scope)]).collect::<Vec<_>>(),
        );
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
    pub fn status(&self, (scope, cell): Spot) -> Status {
        self.state(scope).status[cell]
    }

    /// The number of scopes with an open cell. The run has converged when there are none.
    pub fn open_scopes(&self) -> usize {
        self.open_scopes
    }

    /// Every open cell.
    pub fn open_spots(&self) -> impl Iterator<Item = Spot> {
        self.bias()
            .scope_ids()
            .flat_map(|scope| self.state(scope).cells(Status::Open).map(move |cell| (scope, cell)))
    }

    pub fn suspicions(&self) -> &[Suspicion] {
        &self.suspicions
    }

    /// Whether `assignment` has all the suspects of an unexplained rejection, and so is rejected.
    pub fn suspects_already(&self, assignment: &Assignment) -> bool {
        let touched = self.touched(assignment);
        self.suspicions
            .iter()
            .any(|it| it.suspects.iter().all(|spot| touched.binary_search(spot).is_ok()))
    }

    /// The state of every scope.
    pub fn snapshot(&self) -> Vec<StateId> {
        self.state_of.clone()
    }

    pub fn has_changed_since(&self, snapshot: &[StateId]) -> bool {
        self.state_of != snapshot
    }

    /// Goes back to a snapshot, with no suspicions.
    pub fn restore(&mut self, snapshot: &[StateId]) {
        self.state_of = snapshot.to_vec();
        self.open_scopes = snapshot.iter().filter(|&&id| self.states.get(id).is_open).count();
        self.changed = self.bias().scope_ids().collect();
        self.suspicions.clear();
    }

    pub fn take_changed(&mut self) -> Vec<ScopeId> {
        std::mem::take(&mut self.changed)
    }

    /// The cells that `assignment` touches, other than the allowed ones.
    pub fn touched(&self, assignment: &Assignment) -> Vec<Spot> {
        let matters = |scope| !self.state(scope).is_free;
        let mut touched = self.bias().touched(&self.problem.vocabulary, assignment, matters);
        touched.retain(|&spot| self.status(spot) != Status::Allowed);
        touched
    }

    /// The open cells that `assignment` touches. This is the papers' κ_B.
    pub fn open_in(&self, assignment: &Assignment) -> Vec<Spot> {
        let mut touched = self.touched(assignment);
        touched.retain(|&spot| self.status(spot) == Status::Open);
        touched
    }

    /// A cell of `assignment` that `layer` is known to reject.
    pub fn rejection(&self, layer: Layer, assignment: &Assignment) -> Option<Spot> {
        self.touched(assignment)
            .into_iter()
            .find(|&(scope, cell)| self.state(scope).rejects(layer, cell))
    }

    /// Takes in an answer. "I don't know" is read as a gap in the teacher's knowledge.
    ///
    /// After a contradiction the knowledge is still usable, but only partly updated.
    pub fn record(&mut self, assignment: &Assignment, answer: Answer) -> Result<(), Contradiction> {
        let mut suspects = self.touched(assignment);
        if answer != Answer::No {
            let change = if answer == Answer::Yes { Change::Allow } else { Change::Tolerate };
            suspects.iter().try_for_each(|&spot| self.change(spot, change))?;
        }
        if answer != Answer::Yes {
            let layer = Layer::of(answer);
            suspects.retain(|&(scope, cell)| self.state(scope).may_reject(layer, cell));
            let suspicion = Suspicion { assignment: assignment.clone(), layer, suspects };
            self.suspicions.retain(|older| !suspicion.implies(older));
            self.suspicions.push(suspicion);
        }
        self.propagate()
    }

    /// Takes in news about some cells.
    pub fn conclude(
        &mut self,
        spots: impl IntoIterator<Item = Spot>,
        change: Change,
    ) -> Result<(), Contradiction> {
        spots.into_iter().try_for_each(|spot| self.change(spot, change))?;
        self.propagate()
    }

    /// Closes a cell that is proved impossible to ask about.
    pub fn dismiss(&mut self, spot: Spot) {
        self.change(spot, Change::Dismiss).expect("this changes no layer");
    }

    /// What `layer` is known to reject, for a solver.
    pub fn restrictions(&self, layer: Layer) -> impl Iterator<Item = Restriction> {
        let restricted = self.bias().scope_ids().filter(|&scope| self.state(scope).is_restricted);
        restricted.map(move |scope| {
            self.bias().restriction(scope, self.state(scope).layer(layer).rejected.clone())
        })
    }

    /// The proved constraints: the learned network for [`Layer::Sure`], and what the teacher is
    /// unsure of for [`Layer::Wary`]. None is implied by the others on its scope.
    pub fn constraints(&self, layer: Layer) -> Vec<Constraint> {
        let status = if layer == Layer::Sure { Status::Forbidden } else { Status::Doubted };
        let (bias, mut covers, mut constraints) = (self.bias(), FxHashMap::default(), Vec::new());
        for scope in bias.scope_ids().filter(|&scope| self.state(scope).is_restricted) {
            let cover = covers
                .entry(self.state_id(scope))
                .or_insert_with(|| self.state(scope).cover(bias.kind(scope), layer, status));
            constraints.extend(cover.iter().map(|&candidate| bias.constraint(scope, candidate)));
        }
        constraints
    }

    fn change(&mut self, (scope, cell): Spot, change: Change) -> Result<(), Contradiction> {
        let old = self.state_id(scope);
        let new = self.states.after(old, cell, change)?;
        if new != old {
            self.state_of[scope.index()] = new;
            self.open_scopes -=
                usize::from(self.states.get(old).is_open && !self.states.get(new).is_open);
            self.changed.push(scope);
        }
        Ok(())
    }

    /// Unit propagation. Rejecting a cell kills no candidate, so it makes no further unit.
    fn propagate(&mut self) -> Result<(), Contradiction> {
        let mut suspicions = std::mem::take(&mut self.suspicions);
        let mut verdict = Ok(());
        for Suspicion { layer, suspects, .. } in &mut suspicions {
            suspects.retain(|&(scope, cell)| self.state(scope).may_reject(*layer, cell));
            verdict = verdict.and(match **suspects {
                [] => Err(Contradiction),
                [spot] => self.change(
                    spot,
                    if *layer == Layer::Sure { Change::Forbid } else { Change::Doubt },
                ),
                _ => Ok(()),
            });
        }
        suspicions.retain(|Suspicion { layer, suspects, .. }| {
            suspects.len() > 1
                && !suspects.iter().any(|&(scope, cell)| self.state(scope).rejects(*layer, cell))
        });
        self.suspicions = suspicions;
        verdict
    }
}

impl Suspicion {
    fn implies(&self, other: &Self) -> bool {
        self.layer == other.layer
            && self.suspects.iter().all(|spot| other.suspects.binary_search(spot).is_ok())
    }
}

impl Layer {
    /// The layer that rejects what got this answer, which is not "yes".
    pub fn of(answer: Answer) -> Self {
        if answer == Answer::No { Self::Sure } else { Self::Wary }
    }
}
