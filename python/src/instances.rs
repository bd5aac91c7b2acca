//! The instances of a concept, until Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pythonize::pythonize;
use querent_engine::config::Documents;
use querent_engine::{Instances, Ontology, Source, Stop};

use crate::deserialize;
use crate::errors::exception;
use crate::value::Value;
use crate::worker::attend;

/// As `querent instances --json` prints them.
#[pyfunction]
pub fn instances(py: Python, ontology: Value, concept: String) -> PyResult<Bound<PyAny>> {
    let Documents(documents) = deserialize::from(&ontology).map_err(exception)?;
    let ontology = Ontology { documents, skips_missing_imports: false };
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = is_cancelled.clone();
    let stop: Stop = Arc::new(move || flag.load(Ordering::Relaxed));

    let work = || Instances::of(&Source::new("concept", concept), &ontology, &stop);
    let found = attend(py, &is_cancelled, work, |_| Ok(()))?;
    Ok(pythonize(py, &found.map_err(exception)?)?)
}
