//! Submits a sweep as a job array: a shard for each task, and then a job that reports.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use querent_engine::Error;

use crate::due::{Rerun, Shard};
use crate::sweep::Sweep;

impl Sweep {
    /// Gives the array's job id, or `None` if no run is due. The nodes have to see `program`, the
    /// configs and the results under the same paths.
    pub fn submit(&self, program: &Path, rerun: Rerun) -> Result<Option<String>, Error> {
        let build = self.build_of(program)?;
        if self.due(Shard::WHOLE, rerun, &build)?.is_empty() {
            return Ok(None);
        }

        let sweep = format!(
            "exec {} sweep {} --results {}",
            for_shell(program)?,
            for_shell(&self.path)?,
            for_shell(&self.store.folder)?
        );
        let tasks = self.spec.slurm.tasks.min(self.runs());
        let array = self.sbatch(&Batch::shards(&sweep, tasks, rerun))?;

        if let Err(error) = self.sbatch(&Batch::report(&sweep, &array)) {
            let cause = format!("job {array} is submitted, but not its report: {error}");
            return Err(Error::Failed(cause));
        }
        Ok(Some(array))
    }

    /// Gives the job's id.
    fn sbatch(&self, batch: &Batch) -> Result<String, Error> {
        // Slurm takes a lone `%` in this path for a pattern.
        let logs = self.store.create("logs")?.to_string_lossy().replace('%', "%%");
        let mut command = Command::new("sbatch");
        command.args(["--parsable", "--job-name=querent"]);
        command.arg(format!("--output={logs}/{}.log", batch.log_pattern));
        command.args(&self.spec.slurm.options).arg(&batch.option);

        let output = run_on_script(&mut command, &batch.line).map_err(|error| {
            Error::Failed(format!(
                "sbatch failed: {error}; run this where Slurm's commands are installed"
            ))
        })?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(Error::Failed(format!("sbatch failed: {}", complaint.trim())));
        }

        // The id may be followed by `;` and the name of the cluster.
        let printed = String::from_utf8_lossy(&output.stdout);
        Ok(printed.trim().split(';').next().unwrap_or_default().to_owned())
    }
}

/// A job for `sbatch`.
struct Batch {
    /// The option that makes it what it is. It goes after the user's, so that it wins.
    option: String,
    /// The name of its log, with Slurm's patterns for the job and the task.
    log_pattern: &'static str,
    /// The one line of its script.
    line: String,
}

impl Batch {
    fn shards(sweep: &str, tasks: usize, rerun: Rerun) -> Self {
        let shard = format!(r#"--shard "$SLURM_ARRAY_TASK_ID/{tasks}""#);
        let jobs = r#"--jobs "${SLURM_CPUS_PER_TASK:-1}""#;
        let rerun = match rerun {
            Rerun::None => "",
            Rerun::Failures => " --retry",
            Rerun::OtherBuilds => " --again",
        };
        Self {
            option: format!("--array=1-{tasks}"),
            log_pattern: "%A_%a",
            line: format!("{sweep} {shard} {jobs}{rerun}"),
        }
    }

    fn report(sweep: &str, array: &str) -> Self {
        Self {
            option: format!("--dependency=afterany:{array}"),
            log_pattern: "%j-report",
            line: format!("{sweep} --report"),
        }
    }
}

fn run_on_script(sbatch: &mut Command, line: &str) -> io::Result<Output> {
    sbatch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = sbatch.spawn()?;
    if let Some(mut input) = child.stdin.take() {
        // This fails if it has refused its options, and then its output says so.
        writeln!(input, "#!/bin/sh\n{line}").ok();
    }
    child.wait_with_output()
}

fn for_shell(path: &Path) -> Result<String, Error> {
    match path.to_str().map(shlex::try_quote) {
        Some(Ok(quoted)) => Ok(quoted.into_owned()),
        _ => Err(Error::BadInput(format!("{} cannot be written in a script", path.display()))),
    }
}
