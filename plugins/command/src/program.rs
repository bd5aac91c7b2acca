//! The child process. A thread talks to it, so that a run can stop while the program is silent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use querent_plugin::Halt;

/// The longest reply, so that a program that never ends its line cannot fill the memory.
const MAX_REPLY_BYTES: u64 = 16 * 1024 * 1024;
/// How long the result is held back for the program to end, once its input is closed.
const GRACE: Duration = Duration::from_secs(2);
/// How often to look whether the run has to stop: sooner than a person would notice.
const STOP_POLL: Duration = Duration::from_millis(20);
/// Most programs end at once, so the first pause while waiting for that is short.
const FIRST_PAUSE: Duration = Duration::from_millis(1);
/// Each later pause is longer by the time waited so far over this, which bounds the delay that it adds.
const PAUSE_DIVISOR: u32 = 8;

/// A running program that answers a line with a line.
pub struct Program {
    child: Child,
    /// Dropping it closes the program's input.
    questions: Option<Sender<Vec<u8>>>,
    replies: Receiver<Reply>,
    /// Whether it owes an answer.
    is_thinking: bool,
}

/// What comes of a question.
enum Reply {
    Line(Vec<u8>),
    TooLong,
    /// The program has ended, or closed one of its pipes.
    Gone,
}

impl Program {
    /// `run` is the program and its arguments, and it runs in `folder`.
    pub fn start(run: &[String], folder: &Path) -> Result<Self, String> {
        let mut child = spawn(run, folder)?;
        let input = child.stdin.take().ok_or("the program has no pipes")?;
        let output = child.stdout.take().ok_or("the program has no pipes")?;

        let (questions, asked) = channel();
        let (replied, replies) = channel();
        let pipes = Pipes { input, output: BufReader::new(output) };
        std::thread::spawn(move || pipes.relay(asked, replied));
        Ok(Self { child, questions: Some(questions), replies, is_thinking: false })
    }

    /// Sends one line, and waits for one.
    pub fn exchange(
        &mut self,
        line: Vec<u8>,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Vec<u8>, Halt> {
        if let Some(questions) = &self.questions {
            // If the thread has ended, waiting for the reply shows that.
            questions.send(line).ok();
        }
        self.is_thinking = true;

        match self.wait_for_reply(should_stop)? {
            Reply::Line(reply) => {
                self.is_thinking = false;
                Ok(reply)
            }
            Reply::TooLong => Err(Halt::Failed(format!(
                "the program's reply is past the limit of {MAX_REPLY_BYTES} bytes"
            ))),
            Reply::Gone => {
                // It is left to end by itself, so that the status is its own.
                self.is_thinking = false;
                Err(Halt::Failed(match self.end() {
                    Some(status) => format!("the program ended without answering ({status})"),
                    None => "the program closed its input or output without answering".into(),
                }))
            }
        }
    }

    fn wait_for_reply(&self, should_stop: &dyn Fn() -> bool) -> Result<Reply, Halt> {
        loop {
            match self.replies.recv_timeout(STOP_POLL) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => return Ok(Reply::Gone),
                Err(RecvTimeoutError::Timeout) if should_stop() => {
                    return Err(Halt::Stopped("stopped".into()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Closes the program's input, and waits a little for it to end. One that is still at work may
    /// be saving something, so only one that owes an answer is killed.
    fn end(&mut self) -> Option<ExitStatus> {
        let was_open = self.questions.take().is_some();
        if self.is_thinking {
            self.child.kill().ok();
        }
        if !was_open {
            return None;
        }

        let start = Instant::now();
        while start.elapsed() < GRACE {
            if let Ok(Some(status)) = self.child.try_wait() {
                return Some(status);
            }
            std::thread::sleep(FIRST_PAUSE + start.elapsed() / PAUSE_DIVISOR);
        }
        None
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.end();
    }
}

fn spawn(run: &[String], folder: &Path) -> Result<Child, String> {
    let Some((name, arguments)) = run.split_first() else {
        return Err("`run` needs a program, as in [\"python3\", \"teacher.py\"]".into());
    };
    // A bare name is looked up on the PATH. Anything else is relative to the config.
    let is_bare = Path::new(name).components().count() <= 1;
    let mut command = Command::new(if is_bare { name.into() } else { folder.join(name) });
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());

    command.spawn().map_err(|error| {
        let advice =
            if name.contains(' ') { "; give each argument as a string of its own" } else { "" };
        format!("cannot start `{name}`: {error}{advice}")
    })
}

/// The program's input and output, which the thread owns.
struct Pipes {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Pipes {
    /// Passes on questions and replies, until no more can be asked.
    fn relay(mut self, asked: Receiver<Vec<u8>>, replied: Sender<Reply>) {
        for question in asked {
            let reply = self.converse(&question).unwrap_or(Reply::Gone);
            replied.send(reply).ok();
        }

        // The program may still say goodbye, which a closed pipe would turn into a crash.
        drop(self.input);
        io::copy(&mut self.output.take(MAX_REPLY_BYTES), &mut io::sink()).ok();
    }

    fn converse(&mut self, question: &[u8]) -> io::Result<Reply> {
        self.input.write_all(question)?;

        let mut line = Vec::new();
        self.output.by_ref().take(MAX_REPLY_BYTES).read_until(b'\n', &mut line)?;
        if line.is_empty() {
            return Ok(Reply::Gone);
        }
        if line.len() as u64 == MAX_REPLY_BYTES {
            return Ok(Reply::TooLong);
        }

        // A further line would pass for the next answer. With this one, it is no longer valid JSON.
        let further = self.output.buffer().len();
        line.extend(self.output.buffer());
        self.output.consume(further);
        Ok(Reply::Line(line))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Program {
        Program::start(&["sh", "-c", script].map(String::from), Path::new(".")).unwrap()
    }

    fn ask(program: &mut Program, line: &str) -> Result<String, Halt> {
        let reply = program.exchange(line.into(), &|| false)?;
        Ok(String::from_utf8(reply).unwrap())
    }

    #[test]
    fn each_line_gets_its_own_reply() {
        let mut echo = shell("cat");
        assert_eq!(ask(&mut echo, "one\n").unwrap(), "one\n");
        assert_eq!(ask(&mut echo, "two\n").unwrap(), "two\n");
    }

    #[test]
    fn a_program_that_ends_is_reported_with_its_status() {
        let halt = ask(&mut shell("read question; exit 7"), "one\n").unwrap_err();
        assert_eq!(halt.to_string(), "the program ended without answering (exit status: 7)");
    }

    #[test]
    fn a_reply_without_end_is_cut_off() {
        let halt = ask(&mut shell("exec cat /dev/zero"), "one\n").unwrap_err();
        assert!(halt.to_string().contains("past the limit"), "{halt}");
    }

    #[test]
    fn a_silent_program_is_killed_when_the_run_stops() {
        let mut silent = shell("exec sleep 600");
        assert!(matches!(silent.exchange("one\n".into(), &|| true), Err(Halt::Stopped(_))));
        silent.end();
        assert!(!silent.child.wait().unwrap().success());
    }
}
