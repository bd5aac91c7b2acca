//! What a [`Climb`](crate::Climb) gains and pays for each cell that it touches.

use std::ops::{Add, Mul};

use querent_vocabulary::{Table, VarId};

/// What it means to touch a cell. Four floats, so that adding is one instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub struct Score {
    pub(crate) gain: f32,
    pub(crate) cost: f32,
    /// How many cells are barred.
    pub(crate) barred: f32,
    /// How many cells are of interest.
    pub(crate) wanted: f32,
}

/// The scores of all cells.
pub trait Landscape {
    /// Calls `visit` for each scope of `variable` that matters, with the score of each cell. With
    /// `alone`, it may leave out all but the scope of just that variable.
    fn scopes(&self, variable: VarId, alone: bool, visit: impl FnMut(&[VarId], &Table, &[Score]));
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
        Self {
            gain: self.gain + other.gain,
            cost: self.cost + other.cost,
            barred: self.barred + other.barred,
            wanted: self.wanted + other.wanted,
        }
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
