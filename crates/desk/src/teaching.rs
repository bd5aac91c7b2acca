//! The runs that are open, and keeping what they have learned.

use std::sync::{Arc, PoisonError, RwLock};

use querent_engine::{Error, Model, Options, Phase, Report, Run, Status};

use crate::desk::{Desk, locked};
use crate::job::Job;

/// A run that requests share. It is `None` once it is closed.
pub struct Teaching(RwLock<Option<Run>>);

impl Desk {
    /// Lends the run of a job, which is started or resumed if it is not open. Gives `None` if it has ended by
    /// itself, and its error if it has failed.
    pub fn with_run<T>(&self, name: &str, act: impl FnOnce(&Run) -> T) -> Result<Option<T>, Error> {
        let job = self.files_of(name)?;
        let teaching = self.teaching(&job)?;
        let run = teaching.0.read().unwrap_or_else(PoisonError::into_inner);
        let Some(open) = &*run else { return Ok(None) };
        let outcome = act(open);
        if open.phase() != Phase::Ended {
            return Ok(Some(outcome));
        }
        drop(run);
        self.finish(name).map(|_| None)
    }

    /// Ends the run of a job, if one is open, and saves what it has learned. Says so if a file had to be moved aside.
    pub fn finish(&self, name: &str) -> Result<Option<String>, Error> {
        let job = self.files_of(name)?;
        let Some(run) = self.take_run(name) else { return Ok(None) };
        run.leave();
        let report = match run.finish() {
            // It was still loading.
            Err(Error::Stopped(_)) => return Ok(None),
            other => other?,
        };
        let aside = match &report {
            // A whole run's model gives way neither to half a run, nor to one in which nothing was changed.
            Report::Constraints(it)
                if job.has_finished_model()
                    && (!it.learned.is_finished || job.has_current_model()) =>
            {
                None
            }
            Report::Constraints(it)
                if Model::open(&job.model()).is_ok_and(|old| says_the_same(&old, &it.learned)) =>
            {
                None
            }
            Report::Constraints(_) => report.save(&job.model())?,
            Report::Concept(it) if it.status == Status::Stopped => None,
            _ => report.save(&job.class()).map(|_| None)?,
        };
        if let Some(error) = report.error() {
            return Err(Error::Failed(error.to_owned()));
        }
        let name = aside.as_deref().and_then(|it| it.file_name());
        Ok(name.map(|it| format!("The rules as you had edited them are kept in {}.", it.display())))
    }

    /// Dropping what this gives cancels it.
    pub(crate) fn take_run(&self, name: &str) -> Option<Run> {
        let teaching = locked(&self.teachings).remove(name)?;
        locked(&self.classes).remove(name);
        teaching.0.write().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn teaching(&self, job: &Job) -> Result<Arc<Teaching>, Error> {
        let mut teachings = locked(&self.teachings);
        if let Some(open) = teachings.get(&job.name) {
            return Ok(open.clone());
        }
        let run = job.experiment()?.start(Options::default());
        let teaching = Arc::new(Teaching(RwLock::new(Some(run))));
        teachings.insert(job.name.clone(), teaching.clone());
        Ok(teaching)
    }
}

/// Then the file stays, so that looking through the answers does not make the rosters seem out of date.
fn says_the_same(old: &Model, new: &Model) -> bool {
    let rules = |model: &Model| {
        model
            .listing()
            .into_iter()
            .map(|it| (it.place, it.statement, it.weight))
            .collect::<Vec<_>>()
    };
    old.is_finished == new.is_finished && rules(old) == rules(new)
}
