//! Submits a sweep as a job array: a shard for each task, and then a job that reports.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use querent_engine::Error;

use crate::inputs::Input;
use crate::{Rerun, Shard, Sweep};

impl Sweep {
    /// Gives the array's job id, or `None` if no run is due. The nodes have to see `program`, the
    /// configs and the results under the same paths.
    pub fn submit(&self, program: &Path, rerun: Rerun) -> Result<Option<String>, Error> {
        let tasks = self.spec.slurm.tasks.min(self.runs());
        if self
            .due(Shard::WHOLE, rerun, &Input::read(program, &self.store.folder)?.hash)?
            .is_empty()
        {
            return Ok(None);
        }
        let quoted = |path: &Path| {
            let quoted =
                path.to_str().and_then(|path| shlex::try_quote(path).ok().map(String::from));
            quoted.ok_or_else(|| {
                Error::BadInput(format!("{} cannot be written in a script", path.display()))
            })
        };
        let sweep = format!(
            "exec {} sweep {} --results {}",
            quoted(program)?,
            quoted(&self.path)?,
            quoted(&self.store.folder)?
        );
        let rerun = match rerun {
            Rerun::None => "",
            Rerun::Failures => " --retry",
            Rerun::OtherBuilds => " --again",
        };
        let shard = format!(
            r#"{sweep} --shard "$SLURM_ARRAY_TASK_ID/{tasks}" --jobs "${{SLURM_CPUS_PER_TASK:-1}}"{rerun}"#
        );
        let array = self.sbatch(&format!("--array=1-{tasks}"), "%A_%a", &shard)?;
        self.sbatch(
            &format!("--dependency=afterany:{array}"),
            "%j-report",
            &format!("{sweep} --report"),
        )
        .map_err(|error| {
            Error::Failed(format!("job {array} is submitted, but not its report: {error}"))
        })?;
        Ok(Some(array))
    }

    fn sbatch(&self, kind: &str, log: &str, line: &str) -> Result<String, Error> {
        let failed = |cause: String| Error::Failed(format!("sbatch failed: {cause}"));
        let logs = self.store.create("logs")?.to_string_lossy().replace('%', "%%");
        let mut command = Command::new("sbatch");
        command.args(["--parsable", "--job-name=querent", &format!("--output={logs}/{log}.log")]);
        command.args(&self.spec.slurm.options).arg(kind);
        let output = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .and_then(|mut child| {
                // If it has refused its options, it says so below.
                child.stdin.take().map(|mut input| writeln!(input, "#!/bin/sh\n{line}"));
                child.wait_with_output()
            });
        let output = output.map_err(|error| {
            failed(format!("{error}; run this where Slurm's commands are installed"))
        })?;
        match String::from_utf8_lossy(&output.stdout).trim().split(';').next() {
            Some(job) if output.status.success() => Ok(job.to_owned()),
            _ => Err(failed(String::from_utf8_lossy(&output.stderr).trim().to_owned())),
        }
    }
}
