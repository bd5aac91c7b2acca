//! Does long work on another thread, so that this one can look for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{Builder, scope};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::SIGNAL_TICK;

/// As much as a program's main thread has.
const STACK: usize = 8 << 20;

/// The result of `work`, which has to end soon after `cancelled` is set. That happens at Ctrl-C, or if
/// `meanwhile` raises; it is called now and then.
pub fn attend<T: Send>(
    py: Python,
    cancelled: &AtomicBool,
    work: impl FnOnce() -> T + Send,
    mut meanwhile: impl FnMut(Python) -> PyResult<()> + Send,
) -> PyResult<T> {
    py.detach(|| {
        scope(|threads| {
            let (working, done) = channel::<()>();
            let worker = Builder::new().stack_size(STACK).spawn_scoped(threads, move || {
                let _working = working;
                work()
            })?;

            let mut attended = Ok(());
            while attended.is_ok()
                && done.recv_timeout(SIGNAL_TICK) == Err(RecvTimeoutError::Timeout)
            {
                attended = Python::attach(|py| py.check_signals().and_then(|()| meanwhile(py)));
            }
            cancelled.store(true, Ordering::Relaxed);
            let result = worker.join();
            attended?;
            result.map_err(|_| PyRuntimeError::new_err("the engine's thread has panicked"))
        })
    })
}
