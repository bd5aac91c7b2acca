//! `querent sweep`.

use std::num::NonZero;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use querent_engine::{Error, Plugins};
use querent_sweep::{Done, Rerun, Shard, Sweep, Work};
use serde_json::json;

use crate::progress::interruption;
use crate::{Output, Style};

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
    let rerun = match (again, retry) {
        (true, _) => Rerun::OtherBuilds,
        (_, true) => Rerun::Failures,
        _ => Rerun::None,
    };
    let (mut done, interrupted) = (Done::default(), interruption());
    if slurm {
        if let Some(job) = sweep.submit(program, rerun)? {
            let text = format!(
                "Submitted job {job}. A report follows it; for one before that, use `--report`."
            );
            return Ok(style.either(json!({"job": job}), text, 0));
        }
    } else if !report {
        let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let work = Work {
            program,
            jobs,
            shard: shard.unwrap_or(Shard::WHOLE),
            rerun,
            interrupted: &interrupted,
        };
        let bar =
            if style.shows_progress { ProgressBar::no_length() } else { ProgressBar::hidden() };
        bar.set_style(
            ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} to go")
                .unwrap_or(bar.style()),
        );
        let outcome = sweep.run(work, &|done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        done = outcome?;
    }
    let (ran, is_interrupted) = (done.runs, interrupted.load(std::sync::atomic::Ordering::Relaxed));
    let code = |is_partial, has_failures| {
        if is_partial || is_interrupted { 3 } else { u8::from(has_failures) }
    };
    if shard.is_some() {
        done.errors.iter().for_each(|error| eprintln!("error: {error}"));
        let text = format!("This shard did {ran} runs, and {} failed.", done.errors.len());
        return Ok(style.either(json!({"ran": ran}), text, code(false, !done.errors.is_empty())));
    }
    let summary = sweep.report()?;
    let code = code(summary.missing > 0, summary.failures > 0);
    let mut json = json!(summary);
    json["ran"] = ran.into();
    Ok(style.either(
        json,
        format!("{}\nThis call did {ran} of them.", crate::Readable(&summary)),
        code,
    ))
}
