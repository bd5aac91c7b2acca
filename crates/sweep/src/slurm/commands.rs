//! Calls `sbatch`, `squeue` and `scontrol`, and reads what they print.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use querent_engine::Error;

use super::options::ARRAY_VARIABLE;

/// The states of `squeue`'s manual in which a job will do no more.
const ENDED: [&str; 10] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

/// Slurm's commands.
#[derive(Clone, Debug, Default)]
pub struct Slurm {
    /// Where they are. If it is empty, as by default, they are looked for on the `PATH`.
    pub folder: PathBuf,
}

/// A job for `sbatch`.
pub struct Batch {
    /// Those that make it what it is. They go after the user's, so that they win.
    pub options: Vec<String>,
    /// The name of its log, with Slurm's patterns for the job and the task.
    pub log_pattern: &'static str,
    /// The one line of its script.
    pub line: String,
}

/// A job that has been submitted.
pub struct Job {
    pub id: String,
    /// Slurm names it if the user has given `--clusters`.
    pub cluster: Option<String>,
}

impl Slurm {
    /// Its name and its log are ours unless the user has chosen them.
    pub(super) fn submit(
        &self,
        batch: &Batch,
        options: &[String],
        logs: &Path,
    ) -> Result<Job, Error> {
        let mut sbatch = self.command("sbatch");
        // The first would make an array of the report. The second is left by a job that we are in.
        sbatch.env_remove(ARRAY_VARIABLE).env_remove("SLURM_CPUS_PER_TASK");
        sbatch.arg("--parsable");
        if env::var_os("SBATCH_JOB_NAME").is_none() {
            sbatch.arg("--job-name=querent");
        }
        if env::var_os("SBATCH_OUTPUT").is_none() {
            // Slurm takes a lone `%` in this path for a pattern.
            let logs = logs.to_string_lossy().replace('%', "%%");
            sbatch.arg(format!("--output={logs}/{}.log", batch.log_pattern));
        }
        sbatch.args(options).args(&batch.options);

        let printed = printed(&mut sbatch, &format!("#!/bin/sh\n{}\n", batch.line))
            .map_err(|cause| Error::Failed(format!("sbatch failed: {cause}")))?;
        printed.lines().rev().find_map(Job::parse).ok_or_else(|| {
            Error::Failed(format!("sbatch gave no job id, but `{}`", printed.trim()))
        })
    }

    /// Whether a task of `job` waits or runs.
    pub(super) fn is_queued(&self, job: &Job) -> Result<bool, Error> {
        let mut squeue = self.command("squeue");
        for (name, _) in env::vars_os() {
            // Such as `SQUEUE_PARTITION`, which would hide the job.
            if name.as_encoded_bytes().starts_with(b"SQUEUE_") {
                squeue.env_remove(name);
            }
        }
        squeue.args(["--noheader", "--states=all", "--format=%T"]);
        squeue.arg(format!("--jobs={}", job.id)).args(job.cluster_option());

        match printed(&mut squeue, "") {
            Ok(printed) => {
                let mut states = printed.lines().filter(|line| !line.starts_with("CLUSTER:"));
                Ok(states.any(|state| !state.is_empty() && !ENDED.contains(&state.trim())))
            }
            // Slurm forgets a job some minutes after its end.
            Err(cause) if cause.contains("Invalid job id") => Ok(false),
            Err(cause) => Err(Error::Failed(format!(
                "nothing is submitted, as squeue cannot tell whether job {} has ended: {cause}",
                job.id
            ))),
        }
    }

    /// How many tasks an array may have whose indices start at `first`, if Slurm tells.
    pub(super) fn most_tasks(&self, first: usize) -> Option<usize> {
        let config = printed(self.command("scontrol").args(["show", "config"]), "").ok()?;
        let number = |name: &str| {
            let mut settings = config.split(['\n', ',']);
            let (_, value) = settings.find_map(|setting| setting.split_once(name))?;
            value.trim_start_matches([' ', '=']).trim().parse::<usize>().ok()
        };
        let by_index = number("MaxArraySize")?.saturating_sub(first);
        Some(number("max_array_tasks").map_or(by_index, |most| most.min(by_index)))
    }

    fn command(&self, name: &str) -> Command {
        Command::new(self.folder.join(name))
    }
}

impl Job {
    /// As `sbatch --parsable` prints it: the id, and maybe `;` and the cluster.
    pub fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim().split(';');
        let id = parts.next().filter(|id| id.parse::<u64>().is_ok())?;
        Some(Self { id: id.to_owned(), cluster: parts.next().map(str::to_owned) })
    }

    /// What [`Self::parse`] reads.
    pub fn line(&self) -> String {
        match &self.cluster {
            Some(cluster) => format!("{};{cluster}\n", self.id),
            None => format!("{}\n", self.id),
        }
    }

    /// It sends a command to this job's cluster.
    pub fn cluster_option(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }
}

/// What `command` prints on this `input`, or its complaint.
fn printed(command: &mut Command, input: &str) -> Result<String, String> {
    let output = output(command, input)
        .map_err(|error| format!("{error}; run this where Slurm's commands are installed"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().to_owned());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn output(command: &mut Command, input: &str) -> io::Result<Output> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    if let Some(mut pipe) = child.stdin.take() {
        // This fails if it has refused its options, and then its output says so.
        pipe.write_all(input.as_bytes()).ok();
    }
    child.wait_with_output()
}
