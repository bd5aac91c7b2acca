//! Work is limited by counting steps, so that a result does not depend on the machine.

use crate::stop::{Stop, never_stop};

/// The work ended without a result. That proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("gave up")]
pub struct GaveUp;

/// The steps that a computation may still take. A step is some tens of nanoseconds.
#[derive(Clone)]
pub struct Effort {
    left: u64,
    until_poll: u64,
    stop: Stop,
}

impl Effort {
    /// So polls are about a tenth of a millisecond apart.
    const STEPS_PER_POLL: u64 = 1 << 12;

    /// At most `steps`, and none after `stop`.
    pub fn new(steps: u64, stop: &Stop) -> Self {
        Self { left: steps, until_poll: 0, stop: stop.clone() }
    }

    /// For work that is known to be small.
    pub fn unlimited() -> Self {
        Self { left: u64::MAX, until_poll: u64::MAX, stop: never_stop() }
    }

    /// An allowance for an attempt that may fail, and that does not count against this one.
    pub fn part(&self, steps: u64) -> Self {
        Self::new(steps, &self.stop)
    }

    /// The steps that are not yet taken.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Takes `steps`, if there are that many.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), GaveUp> {
        self.left = self.left.saturating_sub(steps as u64);
        self.until_poll = self.until_poll.saturating_sub(steps as u64);
        if self.until_poll == 0 {
            self.until_poll = Self::STEPS_PER_POLL;
            if (self.stop)() {
                self.left = 0;
            }
        }
        if self.left == 0 { Err(GaveUp) } else { Ok(()) }
    }
}
