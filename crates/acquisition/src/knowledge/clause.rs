//! The cells of a whole bias, and what a rejection says about them.

use querent_vocabulary::{Assignment, Bias, Cell, ScopeId};

use super::state::Layer;

/// One cell of one scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId {
    pub scope: ScopeId,
    /// Which of the scope's cells it is.
    pub index: Cell,
}

/// A rejected assignment that nothing explains yet.
#[derive(Clone, Debug)]
pub struct Clause {
    pub assignment: Assignment,
    pub layer: Layer,
    /// Two or more cells, ascending, of which the layer rejects at least one.
    pub cells: Vec<CellId>,
}

impl CellId {
    /// The cells that a candidate of `scope` forbids.
    pub fn forbidden_by(
        bias: &Bias,
        scope: ScopeId,
        candidate: usize,
    ) -> impl Iterator<Item = Self> {
        bias.kind(scope).candidates[candidate]
            .forbids
            .ones()
            .map(move |index| Self { scope, index })
    }
}

impl Clause {
    /// Whether all its cells are among some that are `ascending`.
    pub fn is_within(&self, ascending: &[CellId]) -> bool {
        self.cells.iter().all(|cell| ascending.binary_search(cell).is_ok())
    }

    pub fn subsumes(&self, other: &Self) -> bool {
        self.layer == other.layer && self.is_within(&other.cells)
    }
}
