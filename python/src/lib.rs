//! `querent._native`: an experiment that Python can run, and answer.
//!
//! The engine runs on a thread of its own. The calling thread waits without the GIL, answers the
//! questions, and looks for Ctrl-C, which Python only delivers there.

mod relay;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use querent_engine::{
    Conditions, Error, Exchange, Files, Instances, Kind, Plugins, Report, Source, export,
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

create_exception!(
    querent,
    InputError,
    PyValueError,
    "A config or a file is wrong. The message has the place and the cause."
);

/// It keeps its answers, so running it again goes on from them.
#[pyclass(module = "querent._native")]
struct Experiment {
    /// Only ever reached through `&mut self`. The lock is for its reasoner, which is not `Sync`.
    experiment: Mutex<querent_engine::Experiment>,
    answers: Vec<Exchange>,
    report: Option<Report>,
}

#[pymethods]
impl Experiment {
    #[new]
    fn new(
        py: Python,
        path: PathBuf,
        text: Option<String>,
        fields: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let experiment = relay::abandonable(py, move || {
            let mut source =
                text.map_or_else(|| Source::read(&path), |text| Ok(Source::new(&path, text)))?;
            fields.iter().try_for_each(|(field, value)| source.set(field, value))?;
            querent_engine::Experiment::new(source)
        });
        let experiment = experiment?.map_err(exception)?;
        match experiment.interface() {
            Some(_) => Err(InputError::new_err(
                "this config asks a person; give an `oracle`, or use `querent run`",
            )),
            None => Ok(Self { experiment: experiment.into(), answers: Vec::new(), report: None }),
        }
    }

    /// If `ask` raises, or Ctrl-C is pressed, there is still a report.
    fn run(
        &mut self,
        ask: Bound<PyAny>,
        accepts: Bound<PyAny>,
        journal: Option<PathBuf>,
    ) -> PyResult<()> {
        let (accepts, interrupted): (Vec<Kind>, Arc<AtomicBool>) =
            (depythonize(&accepts)?, Arc::default());
        let (Self { experiment, answers, .. }, plugins) = (&mut *self, Plugins::from_environment());
        let experiment = experiment.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (vocabulary, flag) = (experiment.vocabulary(), interrupted.clone());
        let answer = |question: &querent_engine::Question| {
            ask.call1((pythonize(ask.py(), &question.named(&vocabulary))?,))
        };
        let (report, raised) =
            relay::converse(ask.py(), accepts, &interrupted, answer, move |oracle| {
                let (oracle, answers) = (Some(oracle as _), Some(answers));
                experiment.run_with(Conditions {
                    interrupted: flag,
                    journal,
                    oracle,
                    answers,
                    ..Conditions::new(&plugins)
                })
            })?;
        self.report = report.as_ref().ok().cloned();
        raised.map_or(Ok(()), Err)?;
        report
            .map_err(exception)?
            .error()
            .map_or(Ok(()), |error| Err(PyRuntimeError::new_err(error.to_owned())))
    }

    /// As `querent run --json` prints it; `None` before a run.
    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.report)?)
    }

    /// As `querent export` prints it.
    fn export(&self, format: &str) -> PyResult<String> {
        let report = self.report.as_ref().ok_or(InputError::new_err("nothing has been learned"))?;
        report.export(format, export::CLASS).map_err(exception)
    }
}

/// As `querent instances --json` prints them.
#[pyfunction]
fn instances(py: Python, files: Vec<PathBuf>, concept: String) -> PyResult<Bound<PyAny>> {
    let found = relay::abandonable(py, move || {
        Instances::of(&Source::new("concept", concept), &Files(files), false)
    });
    Ok(pythonize(py, &found?.map_err(exception)?)?)
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::BadInput(message) => InputError::new_err(message),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Experiment, InputError, instances};
}
