//! Waiting for work that cannot be stopped from within.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use querent_oracle::Limits;

use crate::Error;

/// Parsers recurse, and a thread's default stack is small.
const STACK: usize = 64 << 20;

/// Runs `work` on a thread. At a limit it is left to end by itself, and its result is lost.
pub fn abandonable<T: Send + 'static>(
    limits: &Limits,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let (sender, receiver) = channel();
    let thread =
        std::thread::Builder::new().stack_size(STACK).spawn(move || sender.send(work()).ok());
    thread.map_err(|error| Error::Failed(error.to_string()))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::Failed("loading failed".into()));
            }
            Err(RecvTimeoutError::Timeout) => {
                limits.check().map_err(|halt| Error::Stopped(format!("{halt} while loading")))?;
            }
        }
    }
}
