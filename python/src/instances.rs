//! The instances of a concept, until Ctrl-C.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::Builder;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pythonize::pythonize;
use querent_engine::config::Document;
use querent_engine::{Instances, Ontology, Source, Stop};

use crate::errors::{SIGNAL_TICK, exception};

/// As much as a program's main thread has.
const STACK: usize = 8 << 20;

/// As `querent instances --json` prints them.
#[pyfunction]
pub fn instances(py: Python, files: Vec<PathBuf>, concept: String) -> PyResult<Bound<PyAny>> {
    let documents = files.into_iter().map(Document::File).collect();
    let ontology = Ontology { documents, skips_missing_imports: false };
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = is_cancelled.clone();
    let stop: Stop = Arc::new(move || flag.load(Ordering::Relaxed));

    let (working, done) = channel::<()>();
    let worker = Builder::new().stack_size(STACK).spawn(move || {
        let _working = working;
        Instances::of(&Source::new("concept", concept), &ontology, &stop)
    })?;
    let signals = py.detach(move || {
        while done.recv_timeout(SIGNAL_TICK) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())?;
        }
        PyResult::Ok(())
    });

    is_cancelled.store(true, Ordering::Relaxed);
    let found = py.detach(|| worker.join());
    signals?;
    let found = found.map_err(|_| PyRuntimeError::new_err("the engine's thread has panicked"))?;
    Ok(pythonize(py, &found.map_err(exception)?)?)
}
