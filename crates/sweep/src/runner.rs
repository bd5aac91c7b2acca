//! Does the runs that have no row, on several cores.

use std::path::Path;
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use querent_engine::{Error, INTERFACE};

use crate::inputs::Input;
use crate::plan::Run;
use crate::row::{FORMAT, Failure, Outcome, Row, Versions};
use crate::slot::Slot;
use crate::worker::Job;
use crate::{Sweep, failure};

/// How the runs are done.
#[derive(Clone, Copy, Debug)]
pub struct Work<'a> {
    /// A program that calls [`work`](crate::work) when it is given [`WORKER`](crate::WORKER).
    pub program: &'a Path,
    /// How many at a time.
    pub jobs: usize,
    /// Which runs.
    pub shard: Shard,
    /// Which of those that have a row.
    pub rerun: Rerun,
    /// Set from anywhere to stop. The runs that are under way get no row.
    pub interrupted: &'a AtomicBool,
}

/// Every `count`th run, from the one with this `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

/// Which runs are done although they have a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rerun {
    /// Only those whose input was bad, or whose limit has been raised.
    None,
    /// Also those that failed.
    Failures,
    /// Also those that another build of the program has made.
    OtherBuilds,
}

/// What one call has done.
#[derive(Clone, Debug, Default)]
pub struct Done {
    /// The runs that got a row.
    pub runs: usize,
    /// Of each that failed: its cell and the cause.
    pub errors: Vec<String>,
}

impl Sweep {
    /// `watch` hears how many are done, and of how many.
    pub fn run(&self, work: Work, watch: &(dyn Fn(usize, usize) + Sync)) -> Result<Done, Error> {
        let build = Input::read(work.program, &self.store.folder)?.hash;
        let due = self.due(work.shard, work.rerun, &build)?;
        if due.is_empty() {
            return Ok(Done::default());
        }
        let total = due.len();
        let (queue, written) =
            (Mutex::new(due.into_iter()), Mutex::new((self.store.writer()?, Done::default())));
        let slots = (0..work.jobs.min(total)).map(|_| Slot::default()).collect_vec();
        let next = || queue.lock().ok()?.next().filter(|_| !work.interrupted.load(Relaxed));
        let serve = |slot: &Slot| {
            while let Some(run) = next() {
                let job = Job {
                    source: run.source()?,
                    plugins: self.plugins.clone(),
                    limits: self.spec.limits,
                };
                let outcome =
                    slot.perform(work.program, &job).map_err(failure("run", work.program))?;
                if let (Some(outcome), Ok(mut written)) = (outcome, written.lock()) {
                    run.cell.inputs.iter().try_for_each(|input| input.check_unchanged())?;
                    let (row, (writer, done)) =
                        (self.row(run, &job, outcome, &build), &mut *written);
                    writer.add(&row)?;
                    let cause = row
                        .outcome
                        .failure
                        .map(|_| row.outcome.error.clone().unwrap_or(row.status()));
                    done.errors.extend(
                        cause.map(|cause| format!("{}: {cause}", row.cell.values().join(", "))),
                    );
                    done.runs += 1;
                    watch(done.runs, total);
                }
            }
            Ok(())
        };
        watch(0, total);
        std::thread::scope(|scope| {
            let threads = slots.iter().map(|slot| scope.spawn(|| serve(slot))).collect_vec();
            while !threads.iter().all(|thread| thread.is_finished()) {
                std::thread::sleep(Duration::from_millis(5));
                slots.iter().filter(|_| work.interrupted.load(Relaxed)).for_each(Slot::dismiss);
            }
            threads.into_iter().try_for_each(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })?;
        Ok(written.into_inner().map(|it| it.1).unwrap_or_default())
    }

    pub(crate) fn due(
        &self,
        shard: Shard,
        rerun: Rerun,
        build: &str,
    ) -> Result<Vec<Run<'_>>, Error> {
        let (rows, limits) = (self.store.rows()?, self.spec.limits);
        let stands = |row: &Row| match (rerun, row.outcome.failure) {
            (Rerun::OtherBuilds, _) if row.versions.build != build => false,
            (Rerun::Failures, Some(_)) | (_, Some(Failure::BadInput)) => false,
            (_, Some(Failure::Timeout)) => limits.seconds <= row.limits.seconds,
            (_, Some(Failure::OutOfMemory)) => limits.megabytes <= row.limits.megabytes,
            _ => true,
        };
        let runs = self.plan.runs().unique_by(Run::key).skip(shard.number - 1).step_by(shard.count);
        Ok(runs.filter(|run| !rows.get(&run.key()).is_some_and(stands)).collect())
    }

    fn row(&self, run: Run, job: &Job, outcome: Outcome, build: &str) -> Row {
        Row {
            format: FORMAT,
            key: run.key(),
            cell: run.cell.labels.clone(),
            seed: run.seed.or(outcome.result.get("seed").and_then(|seed| seed.as_u64())),
            outcome,
            config: querent_settings::compact(job.source.text()),
            limits: job.limits,
            versions: Versions {
                querent: env!("CARGO_PKG_VERSION").into(),
                build: build.into(),
                interface: INTERFACE.into(),
                files: run.cell.files.clone(),
            },
        }
    }
}

impl Shard {
    /// All the runs.
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split('/').map(|it| it.trim().parse().ok()).collect_tuple();
        match numbers {
            Some((Some(number), Some(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 3/8"),
        }
    }
}
