//! The members of a concept, and the reasons for one, until Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pythonize::pythonize;
use querent_engine::config::Documents;
use querent_engine::{Among, Error, Instances, Membership, Ontology, Source, Stop};
use serde::Serialize;

use crate::deserialize;
use crate::errors::exception;
use crate::value::Value;
use crate::worker::attend;

/// As `querent instances --json` prints them.
#[pyfunction]
pub fn instances(
    py: Python,
    ontology: Value,
    concept: String,
    of_classes: bool,
) -> PyResult<Bound<PyAny>> {
    let concept = Source::new("concept", concept);
    answer(py, ontology, |ontology, stop| {
        Instances::among(&concept, ontology, among(of_classes), stop)
    })
}

/// As `querent instances --why NAME --json` prints it.
#[pyfunction]
pub fn why(
    py: Python,
    ontology: Value,
    concept: String,
    name: String,
    of_classes: bool,
) -> PyResult<Bound<PyAny>> {
    let concept = Source::new("concept", concept);
    answer(py, ontology, |ontology, stop| {
        Membership::of(&name, &concept, ontology, among(of_classes), stop)
    })
}

fn among(of_classes: bool) -> Among {
    if of_classes { Among::Classes } else { Among::Individuals }
}

fn answer<T: Serialize + Send>(
    py: Python,
    ontology: Value,
    work: impl FnOnce(&Ontology, &Stop) -> Result<T, Error> + Send,
) -> PyResult<Bound<PyAny>> {
    let Documents(documents) = deserialize::from(&ontology).map_err(exception)?;
    let ontology = Ontology { documents, skips_missing_imports: false };
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = is_cancelled.clone();
    let stop: Stop = Arc::new(move || flag.load(Ordering::Relaxed));

    let found = attend(py, &is_cancelled, || work(&ontology, &stop), |_| Ok(()))?;
    Ok(pythonize(py, &found.map_err(exception)?)?)
}
