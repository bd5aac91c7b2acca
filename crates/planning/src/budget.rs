//! What a search may take.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use querent_solver::Random;
use rand::SeedableRng;

/// A longer time is as good as none, and could overflow the clock.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// What a search may take. It ends sooner if it has a proof.
#[derive(Clone, Debug)]
pub struct Budget {
    /// When it has to end.
    pub deadline: Instant,
    /// Set from anywhere to end it now.
    pub cancelled: Arc<AtomicBool>,
    /// It takes at least two.
    pub threads: usize,
    /// Another gives other solutions.
    pub seed: u64,
}

impl Budget {
    /// This long from now, on all cores.
    pub fn of(time: Duration) -> Self {
        Self {
            deadline: Instant::now() + time.min(LONGEST),
            cancelled: Arc::default(),
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            seed: 1,
        }
    }

    /// Whether the search has to end.
    pub fn is_spent(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || Instant::now() >= self.deadline
    }

    /// With this `share` of the time that is left.
    pub fn part(&self, share: f64) -> Self {
        self.at_most(self.deadline.saturating_duration_since(Instant::now()).mul_f64(share))
    }

    /// With no more than `time`.
    pub fn at_most(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.min(Instant::now() + time), ..self.clone() }
    }

    /// Each `stream` has its own numbers.
    pub(crate) fn random(&self, stream: usize) -> Random {
        Random::seed_from_u64(self.seed.wrapping_add((stream as u64) << 32))
    }
}
