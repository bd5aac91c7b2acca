//! The child process. A thread talks to it, so that a run can stop while the program is silent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use querent_plugin::Halt;

/// The longest reply, in bytes.
const LINE: u64 = 16 << 20;
/// How long the result is held back for the program to end, once its input is closed.
const GRACE: Duration = Duration::from_secs(2);

pub struct Program {
    child: Child,
    /// Dropping it closes the program's input.
    questions: Option<Sender<Vec<u8>>>,
    replies: Receiver<Result<Vec<u8>, String>>,
    is_thinking: bool,
}

impl Program {
    pub fn start(run: &[String], folder: &Path) -> Result<Self, String> {
        let (name, arguments) = run
            .split_first()
            .ok_or("`run` needs a program, as in [\"python3\", \"teacher.py\"]")?;
        // A bare name is looked up on the PATH. Anything else is relative to the config.
        let program =
            if Path::new(name).components().count() > 1 { folder.join(name) } else { name.into() };
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| {
            let advice =
                if name.contains(' ') { "; give each argument as a string of its own" } else { "" };
            format!("cannot start `{name}`: {error}{advice}")
        })?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or("the program has no pipes")?;
        let ((questions, asked), (replied, replies)) = (channel::<Vec<u8>>(), channel());
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            for question in asked {
                replied.send(converse(&mut input, &mut output, &question)).ok();
            }
            // The program may still say goodbye, which a closed pipe would turn into a crash.
            drop(input);
            io::copy(&mut output.take(LINE), &mut io::sink()).ok();
        });
        Ok(Self { child, questions: Some(questions), replies, is_thinking: false })
    }

    /// Sends one line, and waits for one.
    pub fn exchange(
        &mut self,
        line: Vec<u8>,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Vec<u8>, Halt> {
        self.questions.as_ref().and_then(|questions| questions.send(line).ok());
        self.is_thinking = true;
        let reply = loop {
            match self.replies.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if should_stop() => {
                    return Err(Halt::Stopped("stopped".into()));
                }
                Err(RecvTimeoutError::Timeout) => {}
                reply => break reply.unwrap_or(Ok(Vec::new())).map_err(Halt::Failed)?,
            }
        };
        self.is_thinking = false;
        if !reply.is_empty() {
            return Ok(reply);
        }
        Err(Halt::Failed(match self.end() {
            Some(status) => format!("the program ended without answering ({status})"),
            None => "the program closed its input or output without answering".into(),
        }))
    }

    /// Closes the program's input, and waits a little for it to end. One that is still at work may
    /// be saving something, so only one that owes an answer is killed.
    fn end(&mut self) -> Option<ExitStatus> {
        let was_open = self.questions.take().is_some();
        if self.is_thinking {
            self.child.kill().ok();
        }
        let start = Instant::now();
        while was_open && start.elapsed() < GRACE {
            if let Ok(Some(status)) = self.child.try_wait() {
                return Some(status);
            }
            std::thread::sleep(Duration::from_millis(1) + start.elapsed() / 8);
        }
        None
    }
}

/// The reply is empty if the program is gone.
fn converse(
    input: &mut ChildStdin,
    output: &mut BufReader<ChildStdout>,
    question: &[u8],
) -> Result<Vec<u8>, String> {
    let mut reply = Vec::new();
    if input
        .write_all(question)
        .and_then(|()| output.take(LINE).read_until(b'\n', &mut reply))
        .is_err()
    {
        return Ok(Vec::new());
    } else if reply.len() as u64 == LINE {
        return Err(format!("the program's reply is past the limit of {LINE} bytes"));
    }
    // A further line would pass for the next answer. With this one, it is no longer valid JSON.
    let further = output.buffer().len();
    reply.extend(output.buffer());
    output.consume(further);
    Ok(reply)
}

impl Drop for Program {
    fn drop(&mut self) {
        self.end();
    }
}
