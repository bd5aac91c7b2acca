//! Cancelling: long work polls a callback, and ends on the calling thread once that says so.

use std::io::{self, Read};
use std::sync::Arc;

/// True once the user's time is up, or the user interrupts.
pub type Stop = Arc<dyn Fn() -> bool + Send + Sync>;

/// The work was cancelled. That says nothing about its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped")]
pub struct Stopped;

/// For work that nobody can cancel.
pub fn never_stop() -> Stop {
    Arc::new(|| false)
}

/// Polls a [`Stop`] from loops whose turns are too short to poll in each.
pub struct Poller {
    stop: Stop,
    ticks_until_poll: u32,
}

impl Poller {
    /// A tick takes some microseconds at most, so polls are a few milliseconds apart.
    const TICKS_PER_POLL: u32 = 1 << 10;

    /// Its first tick polls.
    pub fn new(stop: &Stop) -> Self {
        Self { stop: stop.clone(), ticks_until_poll: 0 }
    }

    /// Counts one short step, and polls now and then.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.ticks_until_poll == 0 {
            return self.poll();
        }
        self.ticks_until_poll -= 1;
        Ok(())
    }

    /// Polls at once, as between long steps.
    pub fn poll(&mut self) -> Result<(), Stopped> {
        if (self.stop)() {
            return Err(Stopped);
        }
        self.ticks_until_poll = Self::TICKS_PER_POLL;
        Ok(())
    }
}

/// Runs work that could be cancelled, where it is too small for that to matter.
pub(crate) fn to_the_end<T>(work: impl FnOnce(&mut Poller) -> Result<T, Stopped>) -> T {
    work(&mut Poller::new(&never_stop())).expect("nothing stops it")
}

/// Bytes that fail once the work is cancelled. That ends a library's loop over them.
pub(crate) struct StoppableReader<R> {
    bytes: R,
    stop: Stop,
    is_stopped: bool,
}

impl<R> StoppableReader<R> {
    /// The most bytes between two polls: a few milliseconds of parsing.
    const BYTES_PER_POLL: usize = 1 << 16;

    pub fn new(bytes: R, stop: &Stop) -> Self {
        Self { bytes, stop: stop.clone(), is_stopped: false }
    }

    /// Whether it cut the bytes off. If so, whatever the library made of them is void.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_stopped { Err(Stopped) } else { Ok(()) }
    }
}

impl<R: Read> Read for StoppableReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_stopped = self.is_stopped || (self.stop)();
        self.check().map_err(io::Error::other)?;
        let length = buffer.len().min(Self::BYTES_PER_POLL);
        self.bytes.read(&mut buffer[..length])
    }
}
