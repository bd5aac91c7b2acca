//! Holds a run for Python.

use std::path::PathBuf;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use querent_engine::{Exchange, Options, Phase, Plugins, Report, Response, Run, Source, export};

use crate::deserialize;
use crate::errors::{InputError, SIGNAL_TICK, exception};
use crate::model::Model;
use crate::value::Value;

/// It keeps its answers, so running it again goes on from them.
#[pyclass(module = "querent._native")]
pub struct Experiment {
    experiment: querent_engine::Experiment,
    answers: Vec<Exchange>,
    report: Option<Report>,
}

#[pymethods]
impl Experiment {
    /// From a config's fields.
    #[staticmethod]
    fn of(config: Value) -> PyResult<Self> {
        let config = deserialize::from(&config).map_err(exception)?;
        Self::new(querent_engine::Experiment::of(config).map_err(exception)?)
    }

    /// From a config's file, with some dotted `fields` overridden.
    #[staticmethod]
    fn read(path: PathBuf, fields: Vec<(String, Value)>) -> PyResult<Self> {
        let mut source = Source::read(&path).map_err(exception)?;
        for (path, value) in fields {
            let field = path.rsplit('.').next().unwrap_or_default();
            source.set(&path, &value.to_ron(field)).map_err(exception)?;
        }
        Self::new(querent_engine::Experiment::new(source).map_err(exception)?)
    }

    /// If `ask` raises, or Ctrl-C is pressed, there is still a report.
    fn run(
        &mut self,
        ask: Bound<PyAny>,
        accepts: Bound<PyAny>,
        journal: Option<PathBuf>,
    ) -> PyResult<()> {
        let run = self.experiment.start(Options {
            plugins: Plugins::from_environment(),
            journal,
            answers: self.answers.clone(),
            accepts: depythonize(&accepts)?,
            ..Options::default()
        });
        let attended = self.attend(&run, &ask);
        if attended.is_err() {
            run.cancel();
        }
        let (history, report) = ask.py().detach(|| {
            run.wait();
            (run.history(), run.finish())
        });

        // A run that did not start has not taken in the earlier answers.
        if report.is_ok() {
            self.answers = history.into_iter().map(|entry| entry.exchange).collect();
        }
        self.report = report.as_ref().ok().cloned();
        attended?;
        match report.map_err(exception)?.error() {
            Some(error) => Err(PyRuntimeError::new_err(error.to_owned())),
            None => Ok(()),
        }
    }

    /// As `querent run --json` prints it; `None` before a run.
    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.report)?)
    }

    /// As `querent export` prints it.
    fn export(&self, format: &str) -> PyResult<String> {
        self.learned()?.export(format, export::CLASS).map_err(exception)
    }

    /// As `querent run --save` does. Gives the new path of a file that was in the way.
    fn save(&self, path: PathBuf) -> PyResult<Option<PathBuf>> {
        self.learned()?.save(&path).map_err(exception)
    }

    fn model(&self) -> PyResult<Model> {
        match self.learned()? {
            Report::Constraints(report) => Ok(Model(report.learned.clone())),
            _ => Err(InputError::new_err("this is a concept, and no model of constraints")),
        }
    }
}

impl Experiment {
    fn new(experiment: querent_engine::Experiment) -> PyResult<Self> {
        if experiment.interface().is_some() {
            let cause = "this config asks a person; give an `oracle`, or use `querent run`";
            return Err(InputError::new_err(cause));
        }
        Ok(Self { experiment, answers: Vec::new(), report: None })
    }

    fn learned(&self) -> PyResult<&Report> {
        self.report.as_ref().ok_or(InputError::new_err("nothing has been learned"))
    }

    /// Until the run ends. `ask` returns a tuple of an answer and its grounds.
    fn attend(&self, run: &Run, ask: &Bound<PyAny>) -> PyResult<()> {
        let py = ask.py();
        loop {
            py.check_signals()?;
            match py.detach(|| run.wait_at_most(SIGNAL_TICK)).phase {
                Phase::Asking { turn, question } => {
                    let named = pythonize(py, &question.named(self.experiment.vocabulary()))?;
                    let (answer, grounds) = depythonize(&ask.call1((named,))?)?;
                    // It is refused only if the time limit has ended the run.
                    run.answer(turn, Response { answer, grounds }).unwrap_or_default();
                }
                Phase::Ended => return Ok(()),
                _ => {}
            }
        }
    }
}
