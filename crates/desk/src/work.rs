//! What a long call shares with whoever waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use querent_engine::Stop;

use crate::desk::locked;

/// Any thread may watch it, or cancel it.
#[derive(Debug, Default)]
pub struct Work {
    pub(crate) cancelled: Arc<AtomicBool>,
    progress: Mutex<String>,
}

impl Work {
    /// A search ends with the best that it has, and other work with an error.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// What it is doing, in words. It is empty if it has not said.
    pub fn progress(&self) -> String {
        locked(&self.progress).clone()
    }

    pub(crate) fn say(&self, progress: impl Into<String>) {
        *locked(&self.progress) = progress.into();
    }

    pub(crate) fn stop(&self) -> Stop {
        let cancelled = self.cancelled.clone();
        Arc::new(move || cancelled.load(Ordering::Relaxed))
    }
}
