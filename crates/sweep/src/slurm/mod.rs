//! Submits a sweep as a job array: a shard for each task, and then a job that reports.

mod commands;
mod options;
mod record;

use std::path::Path;

use querent_engine::Error;

pub use self::commands::Slurm;
use self::commands::{Batch, Job};
use self::options::{Array, Options};
use self::record::Record;
use crate::due::{Rerun, Shard};
use crate::sweep::Sweep;

/// `SLURM_CPUS_PER_TASK` is set only by `--cpus-per-task`. CPUs that come by `--exclusive`,
/// `--ntasks`, `--cpus-per-gpu` or a partition that hands out whole nodes are in the other.
const CPUS: &str = "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}";

/// What came of submitting a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Submission {
    /// The id of the new array.
    Submitted(String),
    /// Nothing was submitted, as the array with this id has not ended and would do the same runs.
    StillQueued(String),
    /// Every run has its row.
    NothingDue,
}

impl Sweep {
    /// The nodes have to see `program`, the configs and the results under the same paths.
    pub fn submit(&self, slurm: &Slurm, program: &Path, rerun: Rerun) -> Result<Submission, Error> {
        let Options { array, others } = Options::read(&self.spec.slurm, &self.source)?;
        let build = self.build_of(program)?;
        if self.due(Shard::WHOLE, rerun, &build)?.is_empty() {
            return Ok(Submission::NothingDue);
        }

        let mut record = Record::open(&self.store)?;
        if let Some(earlier) = record.job()?
            && slurm.is_queued(&earlier)?
        {
            return Ok(Submission::StillQueued(earlier.id));
        }

        let sweep = format!(
            "exec {} sweep {} --results {}",
            for_shell(program)?,
            for_shell(&self.path)?,
            for_shell(&self.store.folder)?
        );
        let logs = self.store.create("logs")?;
        let array = Array { tasks: array.tasks.min(self.runs()), ..array };
        let job = slurm
            .submit(&shards(&sweep, array, rerun), &others, &logs)
            .map_err(|error| with_advice(error, array, slurm))?;

        let lacking = |what: &str, error: Error| {
            Error::Failed(format!("job {} is submitted, but {what}: {error}", job.id))
        };
        record.keep(&job).map_err(|error| lacking("not recorded", error))?;
        slurm
            .submit(&report(&sweep, &job), &others, &logs)
            .map_err(|error| lacking("not its report", error))?;
        Ok(Submission::Submitted(job.id))
    }
}

fn shards(sweep: &str, array: Array, rerun: Rerun) -> Batch {
    let number =
        if array.first == 0 { "$((SLURM_ARRAY_TASK_ID + 1))" } else { "$SLURM_ARRAY_TASK_ID" };
    let rerun = match rerun {
        Rerun::None => "",
        Rerun::Failures => " --retry",
        Rerun::OtherBuilds => " --again",
    };
    Batch {
        options: vec![format!("--array={array}")],
        log_pattern: "%A_%a",
        line: format!(r#"{sweep} --shard "{number}/{}" --jobs "{CPUS}"{rerun}"#, array.tasks),
    }
}

/// It waits for the array, and so for whatever the user has made that wait for.
fn report(sweep: &str, array: &Job) -> Batch {
    let mut options = vec![format!("--dependency=afterany:{}", array.id)];
    options.extend(array.cluster_option());
    Batch { options, log_pattern: "%j-report", line: format!("{sweep} --report") }
}

/// Of an array that is too large, `sbatch` says only "Invalid job array specification".
fn with_advice(error: Error, array: Array, slurm: &Slurm) -> Error {
    const FEWER: &str = "set `tasks` under `slurm`, or the end of your `--array`, lower. \
                         Each task then does more of the runs";
    let tasks = array.tasks;
    let advice = match slurm.most_tasks(array.first) {
        Some(0) => "MaxArraySize allows no job array on this cluster; \
                    submit a job of your own for each `--shard K/N`"
            .to_owned(),
        Some(most) if most < tasks => format!(
            "The array has {tasks} tasks, and MaxArraySize and max_array_tasks allow {most} \
             on this cluster; {FEWER}"
        ),
        _ if error.to_string().contains("job array specification") => format!(
            "The array has {tasks} tasks. If that is too many for MaxArraySize, which \
             `scontrol show config` shows, {FEWER}"
        ),
        _ => return error,
    };
    Error::Failed(format!("{error}. {advice}"))
}

fn for_shell(path: &Path) -> Result<String, Error> {
    match path.to_str().map(shlex::try_quote) {
        Some(Ok(quoted)) => Ok(quoted.into_owned()),
        _ => Err(Error::BadInput(format!("{} cannot be written in a script", path.display()))),
    }
}
