//! A model for Python: reading and saving it, checking against it, and solving it.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pythonize::pythonize;
use querent_engine::config::{Solutions, Variable, Wish};
use querent_engine::export;
use querent_engine::model::{
    Absence, Change, Checking, Outcome, Page, Progress, Request, Standing, WishList, keep_aside,
};
use serde::Deserialize;

use crate::deserialize;
use crate::errors::{InputError, exception};
use crate::value::Value;
use crate::worker::attend;

#[pyclass(module = "querent._native", frozen)]
pub struct Model(pub querent_engine::Model);

/// A solution in its sheet's layout.
#[pyclass(module = "querent._native", frozen)]
pub struct Sheet(Page);

/// The keywords of the methods. Each takes some of them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keywords {
    sheets: Vec<Solutions>,
    given: Option<Solutions>,
    mend: Option<Solutions>,
    sheet: Option<String>,
    after: Option<Solutions>,
    absent: Vec<Absence>,
    today: Option<String>,
    wishes: Vec<Wish>,
    wish_files: Vec<PathBuf>,
    change: Change,
    guess: bool,
    time_limit: Option<f64>,
    variant: u64,
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        Ok(Self(querent_engine::Model::open(&path).map_err(exception)?))
    }

    /// Gives the new path of a file that was in the way.
    fn save(&self, path: PathBuf) -> PyResult<Option<PathBuf>> {
        self.0.save(&path).map_err(exception)
    }

    /// Of the rules that are enforced.
    fn sentences(&self) -> Vec<String> {
        let enforced = Standing::ALL.into_iter().filter(|&standing| self.0.enforces(standing));
        enforced.flat_map(|standing| self.0.sentences(standing)).collect()
    }

    fn reservations(&self) -> Vec<String> {
        self.0.reservations()
    }

    /// As a config has them.
    fn variables<'py>(&self, py: Python<'py>, keywords: Value) -> PyResult<Bound<'py, PyAny>> {
        let Keywords { given, sheet, change, .. } = Keywords::read(&keywords)?;
        let vocabulary =
            self.0.vocabulary_for(given.as_ref(), sheet.as_deref(), &change).map_err(exception)?;
        let variables: Vec<_> = vocabulary.declarations().into_iter().map(Variable::from).collect();
        Ok(pythonize(py, &variables)?)
    }

    /// As `querent why --json` lists them.
    fn why<'py>(&self, py: Python<'py>, statement: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.explain(statement).map_err(exception)?)?)
    }

    /// As `querent check --json` lists them.
    fn check<'py>(&self, py: Python<'py>, keywords: Value) -> PyResult<Bound<'py, PyAny>> {
        let Keywords { sheets, change, guess, after, .. } = Keywords::read(&keywords)?;
        let inspections = py
            .detach(|| self.0.check(&sheets, &Checking { change, guess, after }))
            .map_err(exception)?;
        Ok(pythonize(py, &inspections)?)
    }

    /// With the notes on other days and people.
    fn export(&self, format: &str, keywords: Value) -> PyResult<(String, Vec<String>)> {
        let keywords = Keywords::read(&keywords)?;
        let adapted = self.0.adapted_to_sheet(None, None, &keywords.change);
        let (model, notes) =
            adapted.and_then(|it| it.settled(keywords.guess)).map_err(exception)?;
        let format = export::model_format(format).map_err(exception)?;
        Ok((model.export(format, &keywords.wish_lists()).map_err(exception)?, notes))
    }

    /// What `querent solve --json` prints; and the sheet, if there is a solution. `progress` gets the cost and the bound.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        keywords: Value,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Bound<'py, PyAny>, Option<Sheet>)> {
        let request = Keywords::read(&keywords)?.request()?;
        let news = Mutex::new(None);
        let latest = || news.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || self.0.solve(&request, &|progress| *latest() = Some(progress));
        let tell = |py: Python| {
            let news = latest().take();
            if let (Some(function), Some(Progress { cost, bound })) = (&progress, news) {
                function.call1(py, (cost, bound))?;
            }
            Ok(())
        };
        let outcome = attend(py, &request.cancelled, work, tell)?.map_err(exception)?;
        tell(py)?;
        let fields = pythonize(py, &outcome)?;
        Ok((
            fields,
            if let Outcome::Solved(solved) = outcome { Some(Sheet(solved.page)) } else { None },
        ))
    }
}

#[pymethods]
impl Sheet {
    fn csv(&self) -> String {
        self.0.csv()
    }

    /// Gives the new path of a file that was in the way.
    fn write(&self, path: PathBuf) -> PyResult<Option<PathBuf>> {
        let aside = keep_aside(&path).map_err(exception)?;
        self.0.write(&path).map_err(exception)?;
        Ok(aside)
    }
}

impl Keywords {
    fn read(value: &Value) -> PyResult<Self> {
        deserialize::from(value).map_err(exception)
    }

    fn wish_lists(&self) -> Vec<WishList> {
        let listed = (!self.wishes.is_empty()).then(|| WishList::Listed(self.wishes.clone()));
        self.wish_files.iter().cloned().map(WishList::File).chain(listed).collect()
    }

    fn request(self) -> PyResult<Request> {
        let time_limit = self.time_limit.map(Duration::try_from_secs_f64).transpose();
        Ok(Request {
            wishes: self.wish_lists(),
            time_limit: time_limit.map_err(|_| {
                InputError::new_err("`time_limit` is a number of seconds, 0 or more")
            })?,
            given: self.given,
            mend: self.mend,
            sheet: self.sheet,
            after: self.after,
            absent: self.absent,
            today: self.today,
            change: self.change,
            guess: self.guess,
            variant: self.variant,
            ..Request::default()
        })
    }
}
