//! `querent sweep`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use indicatif::{ProgressBar, ProgressStyle};
use querent_engine::{Error, Plugins};
use querent_sweep::{Done, Rerun, Shard, Slurm, Submission, Sweep, Work};
use serde_json::json;

use crate::output::{Output, Style};
use crate::progress::interruption;
use crate::readable::Readable;

#[derive(clap::Args)]
pub struct Arguments {
    /// The sweep, in RON
    #[arg(value_name = "SWEEP")]
    path: PathBuf,
    /// Where the results go. By default, those of a.ron go to a.results
    #[arg(long, value_name = "FOLDER")]
    results: Option<PathBuf>,
    /// How many runs at a time. By default, one for each core
    #[arg(short, long, value_name = "N", conflicts_with = "slurm")]
    jobs: Option<NonZero<usize>>,
    /// Do only every Nth run from the Kth, and write no report
    #[arg(long, value_name = "K/N", group = "mode")]
    shard: Option<Shard>,
    /// Submit the runs as a Slurm job array
    #[arg(long, group = "mode")]
    slurm: bool,
    /// Run nothing, and report on the results so far
    #[arg(long, group = "mode", conflicts_with_all = ["retry", "again"])]
    report: bool,
    /// Also repeat the runs that failed
    #[arg(long)]
    retry: bool,
    /// Also repeat the runs that another build of this program has made
    #[arg(long, conflicts_with = "retry")]
    again: bool,
}

pub fn sweep(arguments: Arguments, style: Style) -> Result<Output, Error> {
    let Arguments { path, results, jobs, shard, slurm, report, retry, again } = arguments;
    let sweep = Sweep::read(&path, results.as_deref(), Plugins::from_environment())?;
    let program = &std::env::current_exe().map_err(|error| Error::Failed(error.to_string()))?;
    let rerun = if again {
        Rerun::OtherBuilds
    } else if retry {
        Rerun::Failures
    } else {
        Rerun::None
    };
    let interrupted = &interruption();

    if slurm && let Some(output) = told(sweep.submit(&Slurm::default(), program, rerun)?, style) {
        return Ok(output);
    }
    let done = if slurm || report {
        Done::default()
    } else {
        let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let shard = shard.unwrap_or(Shard::WHOLE);
        run_here(&sweep, Work { program, jobs, shard, rerun, interrupted }, style)?
    };

    let ran = done.runs;
    let is_interrupted = interrupted.load(Ordering::Relaxed);
    if shard.is_some() {
        for error in &done.errors {
            // Nobody may be reading any more.
            writeln!(std::io::stderr(), "error: {error}").ok();
        }
        let text = format!("This shard did {ran} runs, and {} failed.", done.errors.len());
        let code = exit_code(is_interrupted, done.errors.len());
        return Ok(style.either(json!({"ran": ran}), text, code));
    }
    let summary = sweep.report()?;
    let mut json = json!(summary);
    json["ran"] = ran.into();
    let text = format!("{}\nThis call did {ran} of them.", Readable(&summary));
    Ok(style.either(json, text, exit_code(is_interrupted || summary.missing > 0, summary.failures)))
}

/// `None` if there is no job to tell of.
fn told(submission: Submission, style: Style) -> Option<Output> {
    match submission {
        Submission::Submitted(job) => {
            let text = format!(
                "Submitted job {job}. A report follows it; for one before that, use `--report`."
            );
            Some(style.either(json!({"job": job, "submitted": true}), text, 0))
        }
        Submission::StillQueued(job) => {
            let text = format!(
                "Job {job} of this sweep is still queued or running, so nothing was submitted. \
                 Wait for it, or end it with `scancel {job}`, and then give this command again."
            );
            Some(style.either(json!({"job": job, "submitted": false}), text, 3))
        }
        Submission::NothingDue => None,
    }
}

fn run_here(sweep: &Sweep, work: Work, style: Style) -> Result<Done, Error> {
    let bar = if style.shows_progress { ProgressBar::no_length() } else { ProgressBar::hidden() };
    let template = ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} to go");
    bar.set_style(template.unwrap_or(bar.style()));
    let done = sweep.run(work, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    done
}

fn exit_code(is_partial: bool, failures: usize) -> u8 {
    if is_partial { 3 } else { u8::from(failures > 0) }
}
