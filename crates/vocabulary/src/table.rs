//! The tuples of a scope, grouped into cells by the conditions that they violate.
//!
//! For the six comparisons there are three cells: `<`, `=` and `>`. No answer can tell two tuples
//! of one cell apart, so learners and solvers deal in cells.

use crate::VarId;
use crate::limits::ARITY;

/// A cell's number in its table.
pub type Cell = usize;

/// The cell of every tuple. Scopes with the same domains and conditions share one table.
#[derive(Debug)]
pub struct Table {
    /// The cell of each tuple, or of each difference.
    pub(crate) cells: Vec<u16>,
    /// Of the domains.
    pub(crate) sizes: [usize; ARITY],
    /// A tuple's place in `cells` is this, and each position times its stride.
    pub(crate) origin: isize,
    pub(crate) strides: [isize; ARITY],
    /// By cell.
    pub(crate) shares: Vec<f64>,
}

impl Table {
    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.shares.len()
    }

    /// The share of all tuples that are in `cell`.
    pub fn share(&self, cell: Cell) -> f64 {
        self.shares[cell]
    }

    /// The cell that `positions`, indexed by variable, touch on `scope`, if they assign all of it.
    #[inline]
    pub fn cell(&self, scope: &[VarId], positions: &[Option<usize>]) -> Option<Cell> {
        let mut index = self.origin;
        for (variable, stride) in scope.iter().zip(self.strides) {
            index += positions[variable.index()]? as isize * stride;
        }
        Some(self.cells[index as usize].into())
    }

    /// The cell for each value of `scope[slot]`, if `positions` assign the rest of the scope.
    #[inline]
    pub fn cells_along(
        &self,
        scope: &[VarId],
        slot: usize,
        positions: &[Option<usize>],
    ) -> Option<impl ExactSizeIterator<Item = Cell> + use<'_>> {
        let mut start = self.origin;
        for (other, variable) in scope.iter().enumerate().filter(|&(other, _)| other != slot) {
            start += positions[variable.index()]? as isize * self.strides[other];
        }
        let stride = self.strides[slot];
        Some(
            (0..self.sizes[slot])
                .map(move |at| self.cells[(start + at as isize * stride) as usize].into()),
        )
    }

    /// Whether, on one scope, the entries of both stand for the same tuples.
    pub(crate) fn is_laid_out_like(&self, other: &Self) -> bool {
        self.origin == other.origin && self.strides == other.strides
    }
}
