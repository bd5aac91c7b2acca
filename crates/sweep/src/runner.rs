//! Does the runs that are due, on several cores.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use querent_engine::{Error, INTERFACE};
use serde_json::Value;

use crate::due::{Rerun, Shard};
use crate::files::cannot;
use crate::row::{FORMAT, Outcome, Row, Versions};
use crate::run::Run;
use crate::slot::Slot;
use crate::store::Writer;
use crate::sweep::Sweep;
use crate::worker::Job;

/// How often to look whether the sweep is over or interrupted: sooner than a person would notice.
const POLL: Duration = Duration::from_millis(5);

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

/// What one call has done.
#[derive(Clone, Debug, Default)]
pub struct Done {
    /// The runs that got a row.
    pub runs: usize,
    /// Of each that failed: its labels and the cause.
    pub errors: Vec<String>,
}

impl Sweep {
    /// `watch` hears how many are done, and of how many.
    pub fn run(&self, work: Work, watch: &(dyn Fn(usize, usize) + Sync)) -> Result<Done, Error> {
        let build = self.build_of(work.program)?;
        let due = self.due(work.shard, work.rerun, &build)?;
        if due.is_empty() {
            return Ok(Done::default());
        }

        let ledger = Ledger { writer: self.store.writer()?, done: Done::default() };
        let runner = Runner {
            sweep: self,
            work,
            watch,
            build,
            total: due.len(),
            queue: Mutex::new(due.into_iter()),
            ledger: Mutex::new(ledger),
        };
        watch(0, runner.total);
        runner.run_all()?;
        Ok(runner.ledger.into_inner().map(|ledger| ledger.done).unwrap_or_default())
    }
}

/// What the threads of one call share. A lock is poisoned only if one of them has panicked, and
/// [`Self::run_all`] passes that panic on.
struct Runner<'a> {
    sweep: &'a Sweep,
    work: Work<'a>,
    watch: &'a (dyn Fn(usize, usize) + Sync),
    build: String,
    total: usize,
    queue: Mutex<std::vec::IntoIter<Run<'a>>>,
    ledger: Mutex<Ledger>,
}

/// Where finished runs go.
struct Ledger {
    writer: Writer,
    done: Done,
}

impl<'a> Runner<'a> {
    /// With a thread for each slot, while this one looks out for an interruption.
    fn run_all(&self) -> Result<(), Error> {
        let slots = (0..self.work.jobs.min(self.total)).map(|_| Slot::default()).collect_vec();
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for slot in &slots {
                threads.push(scope.spawn(|| self.serve(slot)));
            }

            while !threads.iter().all(|thread| thread.is_finished()) {
                std::thread::sleep(POLL);
                if self.is_interrupted() {
                    for slot in &slots {
                        slot.dismiss();
                    }
                }
            }

            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(())
        })
    }

    /// Does one run after another in `slot`, until there are no more.
    fn serve(&self, slot: &Slot) -> Result<(), Error> {
        let program = self.work.program;
        while let Some(run) = self.next_run() {
            let job = Job {
                source: run.config()?,
                plugins: self.sweep.plugins.clone(),
                limits: self.sweep.spec.limits,
            };
            if let Some(outcome) = slot.perform(program, &job).map_err(cannot("run", program))? {
                run.point.check_unchanged()?;
                self.record(&self.row(run, &job, outcome))?;
            }
        }
        Ok(())
    }

    fn next_run(&self) -> Option<Run<'a>> {
        if self.is_interrupted() {
            return None;
        }
        self.queue.lock().ok()?.next()
    }

    fn is_interrupted(&self) -> bool {
        self.work.interrupted.load(Relaxed)
    }

    fn row(&self, run: Run, job: &Job, outcome: Outcome) -> Row {
        Row {
            format: FORMAT,
            key: run.key(),
            cell: run.point.labels.clone(),
            seed: run.seed.or(outcome.result.get("seed").and_then(Value::as_u64)),
            outcome,
            config: querent_settings::compact(job.source.text()),
            limits: job.limits,
            versions: Versions {
                querent: env!("CARGO_PKG_VERSION").into(),
                build: self.build.clone(),
                interface: INTERFACE.into(),
                files: run.point.files.clone(),
            },
        }
    }

    fn record(&self, row: &Row) -> Result<(), Error> {
        let Ok(mut ledger) = self.ledger.lock() else { return Ok(()) };
        ledger.writer.add(row)?;

        if row.has_failed() {
            let labels = row.cell.values().join(", ");
            let cause = row.outcome.error.clone().unwrap_or_else(|| row.status());
            ledger.done.errors.push(format!("{labels}: {cause}"));
        }
        ledger.done.runs += 1;
        (self.watch)(ledger.done.runs, self.total);
        Ok(())
    }
}
