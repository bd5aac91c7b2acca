//! What the unexplained rejections say about one of their suspects.

use querent_vocabulary::{BitSet, Cell};

/// No cell is taken for surer than this, either way, so that every cost is finite.
pub const CERTAINTY: f64 = 1e-6;
/// A ratio is rounded to so many steps for each doubling, so that like scopes stay in one group.
const STEPS_PER_DOUBLING: f32 = 4.0;

/// How many times likelier some rejections are if `cell` is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Likelihood {
    cell: Cell,
    /// The logarithm of that ratio.
    steps: u8,
}

impl Likelihood {
    pub fn new(cell: Cell) -> Self {
        Self { cell, steps: 0 }
    }

    /// Adds a "no" that has the chance `if_innocent` without `cell`. Of two cells, the stronger is kept.
    pub fn and(self, cell: Cell, if_innocent: f32) -> Self {
        let doublings = -libm::log2f(if_innocent.max(CERTAINTY as f32));
        let steps = (STEPS_PER_DOUBLING * doublings).round() as u8;
        if cell == self.cell {
            Self { cell, steps: steps.saturating_add(self.steps) }
        } else if steps > self.steps {
            Self { cell, steps }
        } else {
            self
        }
    }

    /// What it multiplies the odds of a hypothesis by that forbids these cells.
    pub fn ratio(self, forbidden: &BitSet) -> f64 {
        if forbidden.contains(self.cell) {
            libm::exp2(f64::from(self.steps) / f64::from(STEPS_PER_DOUBLING))
        } else {
            1.0
        }
    }
}
