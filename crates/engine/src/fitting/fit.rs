//! Fits a loaded task, and validates the result.

use std::time::{Duration, Instant};

use querent_config::{ConfigError, Fitting};
use querent_fitting::{Confusion, Fitted, Sample, Settings, Status};
use querent_ontology::Stop;

use super::inputs::Inputs;
use super::prepared::{Prepared, drop_aside};
use super::report::FitReport;
use super::scores::Validation;
use crate::error::Error;
use crate::job::Job;
use crate::session::{Monitor, Session};
use crate::state::Progress;
use crate::summary::Summary;

/// How long a fit may take, unless the user says: about as long as a person will watch it.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

pub struct Fit {
    settings: Settings,
    prepared: Prepared,
}

impl Fit {
    pub fn new(task: &Fitting, job: &Job, stop: &Stop) -> Result<Self, Error> {
        let prepared = Prepared::new(task, Inputs::of(task, job)?, stop)?;
        let Prepared { task, aim, .. } = &prepared;
        let settings =
            task.settings_for(aim.clone(), job.config.seed(), job.time_limit.is_some())?;
        Ok(Self { settings, prepared })
    }

    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        let examples = self.prepared.labelled(&self.prepared.sample()).examples;
        let positive = examples.iter().filter(|&&(_, is_positive)| is_positive).count();
        vec![
            ("symbols", self.prepared.signature.size()),
            ("positive", positive),
            ("negative", examples.len() - positive),
        ]
    }

    /// The time limit holds for each fit, and the first includes loading.
    pub fn run(self, session: &Session) -> Result<FitReport, Error> {
        let loading = session.started.elapsed();
        let seed = self.settings.seed;
        let everything = self.prepared.sample();
        let [training, testing] = match self.prepared.task.holdout {
            Some(share) => everything.hold_out(share.get(), seed),
            None => [everything.clone(), Sample { examples: Vec::new(), ..everything }],
        };
        self.check_split(&self.prepared.labelled(&training), &self.prepared.labelled(&testing))?;

        let monitor = timed_from(session.started, session);
        let fitted = self.fit(&training, &monitor);
        let halt = if fitted.is_optimal { None } else { monitor.reason() };
        let summary =
            Summary { status: fitted.status, reason: None, error: None, seed, seconds: 0.0 };
        let mut summary = summary.halted_by(halt);
        summary.reason = fitted.refusal.clone().or(summary.reason);
        let mut report =
            FitReport::new(summary, &self.settings, &self.prepared, &training, &fitted, loading);

        if self.prepared.task.holdout.is_some() {
            let confusion =
                self.prepared.labelled(&testing).test(&fitted.concept, Confusion::default());
            report.held_out = Some(Validation::of(confusion));
        }
        if let Some(folds) = self.prepared.task.folds {
            self.cross_validate(&everything, folds, session, &mut report);
        }
        report.summary.seconds = session.started.elapsed().as_secs_f64();
        drop_aside(self.prepared);
        Ok(report)
    }

    fn fit(&self, sample: &Sample, monitor: &Monitor) -> Fitted {
        let mut watch = |progress| monitor.report(Progress::Fitting(progress));
        querent_fitting::fit(sample, &self.settings, &monitor.stop(), &mut watch)
    }

    /// If it is cancelled there is no figure.
    fn cross_validate(
        &self,
        sample: &Sample,
        folds: usize,
        session: &Session,
        report: &mut FitReport,
    ) {
        let is_cancelled = session.untimed().stop();
        let mut confusion = Confusion::default();
        for [training, testing] in sample.folds(folds, self.settings.seed) {
            if is_cancelled() {
                return;
            }
            let fitted = self.fit(&training, &timed_from(Instant::now(), session));
            report.stopped_folds += usize::from(fitted.status == Status::Stopped);
            confusion = self.prepared.labelled(&testing).test(&fitted.concept, confusion);
        }
        if !is_cancelled() {
            report.cross_validation = Some(Validation::of(confusion));
        }
    }

    fn check_split(&self, training: &Sample, testing: &Sample) -> Result<(), ConfigError> {
        let refuse = |field, cause: &str| Err(ConfigError::new(format!("problem.{field}"), cause));
        let positives = training.signed(true).len();
        let examples = training.examples.len();
        if positives == 0 {
            return refuse("holdout", "`holdout` leaves no positive example to learn from");
        }
        if self.prepared.task.holdout.is_some() && testing.examples.is_empty() {
            return refuse("holdout", "`holdout` leaves no example to test on");
        }
        let Some(folds) = self.prepared.task.folds else { return Ok(()) };
        if positives < 2 {
            return refuse("folds", "cross-validation needs two positive examples");
        }
        if !(2..=examples).contains(&folds) {
            let cause = format!("`folds` has to be from 2 to {examples}, the number of examples");
            return refuse("folds", &cause);
        }
        Ok(())
    }
}

fn timed_from(start: Instant, session: &Session) -> Monitor {
    session.monitor(start, Some(session.job.time_limit.unwrap_or(TIME_LIMIT)))
}
