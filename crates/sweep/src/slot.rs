//! Starts a worker, and learns how it ended.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;

use crate::row::{Failure, Outcome};
use crate::worker::{Job, WORKER};

/// A place for one worker. It lives for as long as its input is open.
#[derive(Default)]
pub struct Slot(Mutex<Option<std::process::ChildStdin>>);

impl Slot {
    /// `None` if the worker was told to end, by us or by a scheduler.
    pub fn perform(&self, program: &Path, job: &Job) -> std::io::Result<Option<Outcome>> {
        // Files and not pipes, which a program that the worker starts could hold open.
        let [mut out, mut log] = [tempfile::tempfile()?, tempfile::tempfile()?];
        let mut command = Command::new(program);
        command.arg(WORKER).stdin(Stdio::piped()).stdout(out.try_clone()?).stderr(log.try_clone()?);
        if tracing::enabled!(tracing::Level::INFO) {
            command
                .arg(if tracing::enabled!(tracing::Level::DEBUG) { "-vv" } else { "-v" })
                .stderr(Stdio::inherit());
        }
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

    pub fn dismiss(&self) {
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
