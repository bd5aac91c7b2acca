//! Starts a worker, and learns how it ended.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Mutex;

use tracing::Level;

use crate::process_group;
use crate::row::{Failure, Outcome};
use crate::worker::{Job, WORKER};

/// How much of the end of a worker's output is searched for its outcome. A plugin may print without end.
const OUTPUT_BYTES: u64 = 64 * 1024 * 1024;
/// How much of the end of its log is quoted after a crash: a few lines.
const LAST_WORDS_BYTES: u64 = 400;

/// A place for one worker at a time.
#[derive(Default)]
pub struct Slot {
    /// A worker lives for as long as its input is open.
    input: Mutex<Option<ChildStdin>>,
}

impl Slot {
    /// `None` if the worker was told to end, by us or by a scheduler.
    pub fn perform(&self, program: &Path, job: &Job) -> io::Result<Option<Outcome>> {
        // Files and not pipes, which a program that the worker starts could hold open.
        let mut output = tempfile::tempfile()?;
        let mut log = tempfile::tempfile()?;
        let mut worker = process_group::spawn(&mut command(program, &output, &log)?)?;
        if let Some(input) = worker.stdin.take() {
            self.hand_over(job, input);
        }

        let status = worker.wait()?;
        process_group::kill(&worker);
        let was_dismissed = self.take_input().is_none();

        if let Some(outcome) = last_outcome(&mut output)? {
            Ok(Some(outcome))
        } else if was_dismissed || process_group::was_told_to_end(status) {
            Ok(None)
        } else {
            crash(status, &mut log).map(Some)
        }
    }

    /// Ends the worker, if there is one.
    pub fn dismiss(&self) {
        drop(self.take_input());
    }

    fn hand_over(&self, job: &Job, mut input: ChildStdin) {
        let line = format!("{}\n", serde_json::json!(job));
        // If this fails, the worker has ended, and its status says why.
        input.write_all(line.as_bytes()).ok();
        if let Ok(mut kept) = self.input.lock() {
            *kept = Some(input);
        }
    }

    fn take_input(&self) -> Option<ChildStdin> {
        self.input.lock().ok()?.take()
    }
}

/// If we show a log, the worker shows its own at the same level.
fn command(program: &Path, output: &File, log: &File) -> io::Result<Command> {
    let mut command = Command::new(program);
    command.arg(WORKER).stdin(Stdio::piped()).stdout(output.try_clone()?);
    if tracing::enabled!(Level::DEBUG) {
        command.arg("-vv").stderr(Stdio::inherit());
    } else if tracing::enabled!(Level::INFO) {
        command.arg("-v").stderr(Stdio::inherit());
    } else {
        command.stderr(log.try_clone()?);
    }
    Ok(command)
}

fn last_outcome(output: &mut File) -> io::Result<Option<Outcome>> {
    let text = tail(output, OUTPUT_BYTES)?;
    Ok(text.lines().rev().find_map(|line| serde_json::from_str(line).ok()))
}

fn crash(status: ExitStatus, log: &mut File) -> io::Result<Outcome> {
    let error = match tail(log, LAST_WORDS_BYTES)?.trim() {
        "" => format!("it ended with {status}."),
        last_words => format!("it ended with {status}. {last_words}"),
    };
    Ok(Outcome::failed(Failure::Crashed, error))
}

fn tail(file: &mut File, bytes: u64) -> io::Result<String> {
    let start = file.metadata()?.len().saturating_sub(bytes);
    file.seek(SeekFrom::Start(start))?;

    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).into_owned())
}
