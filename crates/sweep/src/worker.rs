//! The process that does one run. It reads a [`Job`], and ends by printing an [`Outcome`].

use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use querent_engine::{Experiment, Plugins, Progress, Report, Source};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::row::{Failure, Outcome};
use crate::spec::Limits;

/// The argument that has to make a program call [`work`].
pub const WORKER: &str = "sweep-worker";
/// After its time is up, a run has this long to hand in what it has.
const GRACE: Duration = Duration::from_secs(1);
/// How often memory and time are looked at. A run cannot take much more of either in between.
const GUARD_TICK: Duration = Duration::from_millis(5);
/// Enough for a smooth line in a plot, and few enough for a million rows.
const CURVE_POINTS: usize = 40;
/// The fields of a report that differ from one run to the next, and are stored apart.
const TIMINGS: [&str; 3] = ["seconds", "load_seconds", "longest_wait"];
/// The lists of a report of which a row keeps only the length.
const COUNTED: [&str; 7] = [
    "constraints",
    "uncertain",
    "presumed",
    "misclassified",
    "bounds",
    "uncertain_bounds",
    "presumed_bounds",
];

static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub source: Source,
    pub plugins: Plugins,
    pub limits: Limits,
}

/// Does the job on standard input, and ends the process. It also ends when the sweep does.
pub fn work() -> ! {
    let job =
        std::io::stdin().lines().next().and_then(|line| serde_json::from_str(&line.ok()?).ok());
    let Some(Job { source, plugins, limits }) = job else {
        finish(Outcome::failed(Failure::Failed, "this command is for `querent sweep` to call"))
    };
    std::thread::spawn(|| {
        std::io::stdin().read_to_end(&mut Vec::new()).ok();
        std::process::exit(1)
    });
    let is_late = Arc::new(AtomicBool::new(false));
    let flag = is_late.clone();
    std::thread::spawn(move || guard(limits, &flag));
    let mut curve = Vec::new();
    let watch = |progress| {
        if let Progress::Constraints(it) = progress {
            curve.push((it.questions, (1e3 * it.settled as f64 / it.scopes as f64).round() / 1e3));
        }
    };
    finish(match Experiment::new(source).and_then(|it| it.run(&plugins, is_late.clone(), watch)) {
        Ok(report) if is_late.load(Relaxed) => {
            Outcome { result: outcome(&report, curve).result, ..timeout(limits) }
        }
        Ok(report) => outcome(&report, curve),
        Err(_) if is_late.load(Relaxed) => timeout(limits),
        Err(error) if error.is_bad_input() => Outcome::failed(Failure::BadInput, error),
        Err(error) => Outcome::failed(Failure::Failed, error),
    })
}

fn guard(limits: Limits, is_late: &AtomicBool) -> ! {
    let started = Instant::now();
    let time = Duration::from_secs_f64(limits.seconds);
    loop {
        std::thread::sleep(GUARD_TICK);
        is_late.store(started.elapsed() > time, Relaxed);
        if megabytes() > limits.megabytes {
            finish(Outcome::failed(
                Failure::OutOfMemory,
                format!("it took over {} MB", limits.megabytes),
            ));
        } else if started.elapsed() > time + GRACE {
            finish(timeout(limits));
        }
    }
}

/// The most that has been seen resident.
fn megabytes() -> u64 {
    let now = memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
    (PEAK_BYTES.fetch_max(now, Relaxed).max(now) / 1_000_000) as u64
}

fn timeout(limits: Limits) -> Outcome {
    Outcome::failed(Failure::Timeout, format!("it took over {} s", limits.seconds))
}

fn outcome(report: &Report, mut curve: Vec<(u64, f64)>) -> Outcome {
    let Value::Object(mut result) = json!(report) else { unreachable!("a report has fields") };
    let timings = TIMINGS.into_iter().filter_map(|name| result.shift_remove_entry(name)).collect();
    for name in COUNTED {
        if let Some(list) = result.get_mut(name) {
            *list = json!(list.as_array().map(Vec::len));
        }
    }
    let failure = match report.error() {
        Some(_) => Some(Failure::Failed),
        None if result["status"] == "collapsed" => Some(Failure::Collapsed),
        None => (report.exit_code() == 1).then_some(Failure::Wrong),
    };
    curve.dedup();
    let step = curve.len().div_ceil(CURVE_POINTS).max(1);
    let mut curve: Vec<_> = curve.into_iter().rev().step_by(step).collect();
    curve.reverse();
    Outcome { failure, error: report.error().map(String::from), result, curve, timings }
}

/// On a line of its own, since a plugin may have printed too.
fn finish(mut outcome: Outcome) -> ! {
    outcome.timings.insert("megabytes".into(), megabytes().into());
    let mut out = std::io::stdout().lock();
    out.write_all(format!("\n{}\n", json!(outcome)).as_bytes()).ok();
    std::process::exit(0)
}
