//! Cancelling at a fixed point of the work, whatever the machine's speed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use querent_ontology::Stop;

/// A [`Stop`] that counts its polls.
pub struct Countdown {
    /// False for as many polls as are allowed, and true from then on.
    pub stop: Stop,
    polls: Arc<AtomicUsize>,
}

impl Countdown {
    /// Lets `allowed` polls pass.
    pub fn new(allowed: usize) -> Self {
        let polls = Arc::new(AtomicUsize::new(0));
        let counter = polls.clone();
        let stop = Arc::new(move || counter.fetch_add(1, Ordering::Relaxed) >= allowed);
        Self { stop, polls }
    }

    /// How many there have been.
    pub fn polls(&self) -> usize {
        self.polls.load(Ordering::Relaxed)
    }
}
