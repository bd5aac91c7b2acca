//! Runs that fit a concept to examples.

mod examples;
mod prepared;
mod report;
mod task;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use querent_fitting::{
    Confusion, Language, Measure, Method, Progress, Sample, Select, Settings, Status, fit,
};
use querent_ontology::Stop;
use querent_oracle::Limits;

use crate::Error;
use prepared::Prepared;
pub use report::{Contender, FitReport, Guarantee, Misclassified, Validation};
pub use task::{FitTask, Share};

/// How long a fit may take, unless the user says.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

impl FitTask {
    /// Loads, fits and validates. The time limit holds for each fit, and the first includes loading.
    pub fn run(
        &self,
        seed: u64,
        time_limit: Option<Duration>,
        interrupted: Arc<AtomicBool>,
        mut watch: impl FnMut(Progress),
    ) -> Result<FitReport, Error> {
        let started = Instant::now();
        self.check().map_err(|cause| Error::BadInput(cause.into()))?;
        let limits_from = |start| Limits {
            time: Some((start, time_limit.unwrap_or(TIME_LIMIT))),
            questions: None,
            interrupted: interrupted.clone(),
        };
        let (task, limits) = (self.clone(), limits_from(started));
        let prepared = crate::abandonable(&limits, move || Prepared::new(&task))?;
        let (loading, settings) = (started.elapsed(), self.settings(seed, time_limit.is_some()));
        let everything = prepared.sample();
        let [training, testing] = match self.holdout {
            Some(share) => everything.hold_out(share.get(), seed),
            None => [everything.clone(), Sample { examples: Vec::new(), ..everything }],
        };
        self.check_split(&training, &testing)?;

        let fitted = fit(&training, &settings, &stop(&limits), &mut watch);
        let reason =
            limits.check().err().filter(|_| !fitted.is_optimal).map(|halt| halt.to_string());
        let mut report = FitReport::new(self, &prepared, &training, fitted.clone(), reason);
        if self.holdout.is_some() {
            report.held_out =
                Some(Validation::of(testing.test(&fitted.concept, Confusion::default())));
        }
        if let Some(folds) = self.folds {
            let mut confusion = Confusion::default();
            let folds =
                everything.folds(folds, seed).take_while(|_| !interrupted.load(Ordering::Relaxed));
            for [training, testing] in folds {
                let fitted =
                    fit(&training, &settings, &stop(&limits_from(Instant::now())), &mut watch);
                report.stopped_folds += usize::from(fitted.status == Status::Stopped);
                confusion = testing.test(&fitted.concept, confusion);
            }
            let is_whole = !interrupted.load(Ordering::Relaxed);
            report.cross_validation = is_whole.then(|| Validation::of(confusion));
        }
        (report.seed, report.load_seconds) = (seed, loading.as_secs_f64());
        report.seconds = started.elapsed().as_secs_f64();
        // Freeing a large knowledge base takes longer than a person should wait.
        std::thread::spawn(move || drop(prepared));
        Ok(report)
    }

    pub(crate) fn sizes(&self) -> Result<Vec<(&'static str, usize)>, Error> {
        self.check().map_err(|cause| Error::BadInput(cause.into()))?;
        let prepared = Prepared::new(self)?;
        let [positive, negative] = [true, false].map(|sign| prepared.sample().signed(sign).len());
        Ok(vec![
            ("symbols", prepared.signature.size()),
            ("positive", positive),
            ("negative", negative),
        ])
    }

    fn settings(&self, seed: u64, is_patient: bool) -> Settings {
        let Self {
            method,
            measure,
            schedule,
            depth,
            cover_positives,
            language,
            goal,
            max_size,
            ..
        } = *self;
        let by_default = if language == Language::EL { Select::Training } else { Select::Occam };
        Settings {
            language,
            goal,
            max_size,
            select: self.select.unwrap_or(by_default),
            method,
            measure,
            schedule,
            covers_positives: cover_positives,
            is_patient,
            depth,
            seed,
        }
    }

    fn check(&self) -> Result<(), &'static str> {
        match self {
            Self { holdout: Some(_), folds: Some(_), .. } => {
                Err("give `holdout` or `folds`, not both")
            }
            Self { depth: Some(_), method: Method::Bounded, .. } => {
                Err("`depth` is for the product method")
            }
            Self { max_size: Some(size), .. } if !(1..=100).contains(size) => {
                Err("`max_size` is from 1 to 100")
            }
            Self { method: Method::Product, .. } | Self { measure: Measure::Total, .. }
                if !self.is_plain() =>
            {
                Err(
                    "`method` and `measure` are for EL, without `goal`, `select` or `max_size`; otherwise every symbol counts",
                )
            }
            _ => Ok(()),
        }
    }

    fn check_split(&self, training: &Sample, testing: &Sample) -> Result<(), Error> {
        let positives = training.signed(true).len();
        let cause = match self.folds {
            _ if positives == 0 => "`holdout` leaves no positive example to learn from".into(),
            _ if self.holdout.is_some() && testing.examples.is_empty() => {
                "`holdout` leaves no example to test on".into()
            }
            Some(_) if positives < 2 => "cross-validation needs two positive examples".into(),
            Some(folds) if !(2..=training.examples.len()).contains(&folds) => {
                format!(
                    "`folds` has to be from 2 to {}, the number of examples",
                    training.examples.len()
                )
            }
            _ => return Ok(()),
        };
        Err(Error::BadInput(cause))
    }
}

impl FitReport {
    /// 3 if it is not known whether anything fits, and else 0.
    pub fn exit_code(&self) -> u8 {
        if self.status == Status::Stopped { 3 } else { 0 }
    }
}

fn stop(limits: &Limits) -> Stop {
    let limits = limits.clone();
    Arc::new(move || limits.check().is_err())
}
