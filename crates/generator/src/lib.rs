//! The contract between a learner and whatever chooses its next question.
//!
//! On each scope, the tuples are grouped into *cells* by the candidates that they violate. A cell
//! is *open* until the answers say whether it is allowed. A question is informative if it touches
//! an open cell and breaks nothing that is already known.
//!
//! ```
//! use querent_generator::{Generator, Target, View};
//! use querent_oracle::Halt;
//! use querent_vocabulary::Assignment;
//!
//! /// Asks about one cell at a time, on just its own variables.
//! struct OneByOne;
//!
//! impl Generator for OneByOne {
//!     fn propose(&mut self, view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
//!         Ok(view.isolate(Target { open: 0, nth: 0 }))
//!     }
//! }
//! ```

use querent_oracle::{Halt, Stated};
use querent_vocabulary::{Assignment, Scope};

/// Chooses questions, for constraints or for concepts. Implement the method for yours.
pub trait Generator {
    /// For constraints: the informative assignment that starts a round. There is always at least one
    /// open cell in `view`. The learner follows up on a "no" by itself.
    ///
    /// If there is no proposal, or it is not informative, the learner asks about a single cell
    /// instead. So a generator cannot make a result wrong, and only the learner ends a run.
    fn propose(&mut self, _view: &mut dyn View) -> Result<Option<Assignment>, Halt> {
        Err(Halt::Failed("it is not for constraints".into()))
    }

    /// For concepts: which atoms to leave out of a positive instance, for the next question. They
    /// are given by their positions in `open`, where an atom comes before those that it implies.
    ///
    /// While there are suspects, it has to be some of them but not all. Otherwise the learner leaves
    /// out the first alone.
    fn delete(&mut self, _open: &[OpenAtom]) -> Result<Vec<u32>, Halt> {
        Err(Halt::Failed("it is not for concepts".into()))
    }
}

/// An atom of a positive instance, which may or may not be needed for the "yes".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenAtom {
    /// The node that it is on, or that it leads from.
    pub node: u32,
    /// The number of its class or its role.
    pub symbol: u32,
    /// Whether it is an edge, and not a class.
    pub is_edge: bool,
    /// Whether it is in a group that cannot be left out as a whole. There is at most one.
    pub is_suspect: bool,
    /// The chance that it is needed, if it were no suspect.
    pub probability: f32,
}

/// The learner's state, read-only, and the host's solver.
pub trait View {
    /// The open cells. Scopes that are alike share their entries, so the list stays short.
    fn open_cells(&self) -> &[OpenCell];

    /// The variables of one scope. Empty if there is no such target.
    fn scope(&self, target: Target) -> Scope;

    /// The candidates that are still possible, and that the target's cell violates.
    fn candidates(&self, target: Target) -> Vec<Stated>;

    /// The constraints that are confirmed so far.
    fn confirmed(&self) -> Vec<Stated>;

    /// The open cells that `assignment` touches; none if it breaks something that is known.
    fn touched(&self, assignment: &Assignment) -> Vec<Target>;

    /// A question that touches the target, on just its variables. `None` proves that there is none.
    fn isolate(&mut self, target: Target) -> Option<Assignment>;

    /// A question that the solver builds around a target. `None` if it found none.
    fn search(&mut self, search: &Search) -> Option<Assignment>;
}

/// A cell that is open on each of several scopes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenCell {
    /// Entries with the same group are about the same scopes.
    pub group: u32,
    /// How many scopes there are.
    pub scopes: u32,
    /// The number of variables in each.
    pub arity: u32,
    /// How many of a scope's remaining candidates the cell violates.
    pub candidates: u32,
    /// The share of a scope's tuples that are in the cell. Small cells are hard to touch in passing.
    pub share: f32,
    /// The chance that the cell is not allowed. One half, if the learner makes no estimate.
    pub probability: f32,
}

/// One open cell of one scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// An index into [`View::open_cells`].
    pub open: u32,
    /// Which of that entry's scopes.
    pub nth: u32,
}

/// What it is worth to touch an open cell, and what it takes from the budget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weight {
    /// The total of these is maximised. It may be negative.
    pub gain: f32,
    /// The total of these is kept close to the budget.
    pub cost: f32,
}

/// A request to the host's solver. The result breaks nothing that is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// A cell that the result touches.
    pub through: Target,
    /// One for each of [`View::open_cells`]. Those that are left out are zero.
    pub weights: Vec<Weight>,
    /// The total cost to aim at.
    pub budget: f32,
    /// Whether to assign every variable that still has an open cell, or only those that gain.
    pub complete: bool,
    /// Rounds of local search after the first greedy fill. They end once the budget is reached.
    pub effort: u32,
}

impl Search {
    /// More effort counts as this much, since a run cannot stop in the middle of a search.
    pub const MOST_EFFORT: u32 = 20_000;
}
