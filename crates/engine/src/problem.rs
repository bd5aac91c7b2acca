//! A problem of any kind, once its files are read.

use std::time::Duration;

use querent_config::Problem;
use querent_oracle::Halt;

use crate::concepts::Taught;
use crate::constraints::Constraints;
use crate::error::Error;
use crate::fitting::{Fit, TIME_LIMIT};
use crate::report::Report;
use crate::session::Session;
use crate::state::Phase;

/// A shorter time limit still lets a small problem load, and report what its known solutions suggest.
const LEAST_LOADING_TIME: Duration = Duration::from_secs(1);

pub enum Loaded<'a> {
    Constraints(Box<Constraints>),
    Concept(Box<Taught<'a>>),
    Fitting(Box<Fit>),
}

impl<'a> Loaded<'a> {
    /// Cancelling stops this, and so does the time limit.
    pub fn new(session: &'a Session) -> Result<Self, Error> {
        let problem = &session.job.config.problem;
        let time_limit = match problem {
            Problem::Fitting(_) => Some(session.job.time_limit.unwrap_or(TIME_LIMIT)),
            _ => session.job.time_limit.map(|limit| limit.max(LEAST_LOADING_TIME)),
        };
        let monitor = session.monitor(session.started, time_limit);
        let stop = &monitor.stop();
        let loaded = match problem {
            Problem::Constraints(it) => {
                Constraints::new(it, session, stop).map(Box::new).map(Self::Constraints)
            }
            Problem::Concept(it) => Taught::new(it, session, stop).map(Box::new).map(Self::Concept),
            Problem::Fitting(it) => {
                Fit::new(it, &session.job, stop).map(Box::new).map(Self::Fitting)
            }
        };
        loaded.map_err(|error| match (error, monitor.reason()) {
            (Error::Stopped(_), Some(Halt::Failed(cause))) => Error::Failed(cause),
            (Error::Stopped(_), Some(halt)) => Error::Stopped(format!("{halt} while loading")),
            (error, _) => error,
        })
    }

    pub fn run(self, session: &Session) -> Result<Report, Error> {
        Ok(match self {
            Self::Constraints(problem) => Report::Constraints(problem.run(session)?.into()),
            Self::Concept(problem) => Report::Concept(problem.run(session)?.into()),
            Self::Fitting(problem) => {
                session.shared.enter(&mut session.shared.board(), Phase::Thinking);
                Report::Fitting(problem.run(session)?.into())
            }
        })
    }

    /// What it has, and how many of each.
    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Constraints(problem) => problem.sizes(),
            Self::Concept(problem) => problem.sizes(),
            Self::Fitting(problem) => problem.sizes(),
        }
    }
}
