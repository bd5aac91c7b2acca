//! Does the runs that have no row, on several cores.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use querent_engine::{Error, INTERFACE};

use crate::plan::Run;
use crate::row::{FORMAT, Failure, Outcome, Row, Versions};
use crate::worker::{Job, WORKER};
use crate::{Sweep, failure, inputs};

/// How the runs are done.
#[derive(Clone, Copy, Debug)]
pub struct Work<'a> {
    /// A program that calls [`work`](crate::work) when it is given [`WORKER`].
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
    /// All.
    All,
}

impl Sweep {
    /// Gives the number of runs that it did. `watch` hears how many are done, and of how many.
    pub fn run(&self, work: Work, watch: &(dyn Fn(usize, usize) + Sync)) -> Result<usize, Error> {
        let due = self.due(work.shard, work.rerun)?;
        if due.is_empty() {
            return Ok(0);
        }
        let (total, build) = (due.len(), inputs::hash(work.program, &self.store.folder)?);
        let (queue, written) = (Mutex::new(due.into_iter()), Mutex::new((self.store.writer()?, 0)));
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
                    written.0.add(&self.row(run, &job, outcome, &build))?;
                    written.1 += 1;
                    watch(written.1, total);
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
        Ok(written.into_inner().map_or(0, |it| it.1))
    }

    pub(crate) fn due(&self, shard: Shard, rerun: Rerun) -> Result<Vec<Run<'_>>, Error> {
        let (rows, limits) = (self.store.rows()?, self.spec.limits);
        let stands = |row: &Row| match (rerun, row.outcome.failure) {
            (Rerun::All, _) | (Rerun::Failures, Some(_)) | (_, Some(Failure::BadInput)) => false,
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

/// A place for one worker. It lives for as long as its input is open.
#[derive(Default)]
struct Slot(Mutex<Option<std::process::ChildStdin>>);

impl Slot {
    /// `None` if the worker was told to end, by us or by a scheduler.
    fn perform(&self, program: &Path, job: &Job) -> std::io::Result<Option<Outcome>> {
        // Files and not pipes, which a program that the worker starts could hold open.
        let [mut out, mut log] = [tempfile::tempfile()?, tempfile::tempfile()?];
        let mut command = Command::new(program);
        command.arg(WORKER).stdin(Stdio::piped()).stdout(out.try_clone()?).stderr(log.try_clone()?);
        let mut child = group::spawn(&mut command)?;
        let mut input = child.stdin.take();
        // If this fails, the worker has ended, and its status says why.
        input.iter_mut().for_each(|input| {
            _ = input.write_all((serde_json::json!(job).to_string() + "\n").as_bytes())
        });
        self.0.lock().map(|mut slot| *slot = input).ok();
        let status = child.wait()?;
        group::kill(&child);
        let is_dismissed = self.0.lock().is_ok_and(|mut slot| slot.take().is_none());
        let outcome =
            tail(&mut out, 1 << 26)?.lines().rev().find_map(|line| serde_json::from_str(line).ok());
        if outcome.is_some() || is_dismissed || group::was_told_to_end(status) {
            return Ok(outcome);
        }
        let last_words = tail(&mut log, 400)?;
        Ok(Some(Outcome::failed(
            Failure::Crashed,
            format!("it ended with {status}. {}", last_words.trim()).trim_end(),
        )))
    }

    fn dismiss(&self) {
        self.0.lock().map(|mut slot| slot.take()).ok();
    }
}

fn tail(file: &mut File, bytes: u64) -> std::io::Result<String> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(bytes)))?;
    file.read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).into_owned())
}

/// A worker and the programs that it starts end together.
#[cfg(unix)]
mod group {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::*;

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.process_group(0).spawn()
    }

    pub fn kill(leader: &Child) {
        kill_process_group(Pid::from_child(leader), Signal::KILL).ok();
    }

    pub fn was_told_to_end(status: ExitStatus) -> bool {
        [Signal::TERM, Signal::INT, Signal::HUP]
            .iter()
            .any(|it| status.signal() == Some(it.as_raw()))
    }
}

#[cfg(not(unix))]
mod group {
    use super::*;

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.spawn()
    }

    pub fn kill(_: &Child) {}

    pub fn was_told_to_end(_: ExitStatus) -> bool {
        false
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
