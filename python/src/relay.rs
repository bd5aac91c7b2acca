//! Carries questions from the engine's thread to Python's, and answers back.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::Builder;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pythonize::depythonize;
use querent_engine::{Answer, Grounds, Halt, Kind, Oracle, Question};

/// As much as a program's main thread has.
const STACK: usize = 8 << 20;

struct Relay {
    accepts: Vec<Kind>,
    questions: Sender<Question>,
    answers: Receiver<(Answer, Option<Grounds>)>,
    grounds: Option<Grounds>,
}

/// Gives the result of `work`, and what was raised if that ended it early. `answer` returns a tuple
/// of an answer and its grounds.
pub fn converse<'py, T: Send>(
    py: Python<'py>,
    accepts: Vec<Kind>,
    interrupted: &AtomicBool,
    answer: impl Fn(&Question) -> PyResult<Bound<'py, PyAny>>,
    work: impl FnOnce(&mut dyn Oracle) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let ((questions, asked), (replies, answers)) = (channel(), channel());
    let (mut relay, asked) =
        (Relay { accepts, questions, answers, grounds: None }, Mutex::new(asked));
    std::thread::scope(|scope| {
        let worker =
            Builder::new().stack_size(STACK).spawn_scoped(scope, move || work(&mut relay))?;
        let serve = || {
            while let Some(question) = receive(py, &asked)? {
                replies.send(depythonize(&answer(&question)?)?).ok();
            }
            Ok(())
        };
        let raised = serve().inspect_err(|_| interrupted.store(true, Relaxed)).err();
        drop(replies);
        Ok((py.detach(|| worker.join()).map_err(|_| broken())?, raised))
    })
}

/// For work that cannot be stopped. After Ctrl-C it is left to end by itself.
pub fn abandonable<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = channel();
    Builder::new().stack_size(STACK).spawn(move || sender.send(work()).ok())?;
    receive(py, &Mutex::new(receiver))?.ok_or_else(broken)
}

/// `None` once the sender is gone.
fn receive<T: Send>(py: Python, receiver: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        match py
            .detach(|| receiver.lock().map(|it| it.recv_timeout(Duration::from_millis(20))).ok())
        {
            Some(Err(RecvTimeoutError::Timeout)) => {}
            received => return Ok(received.and_then(Result::ok)),
        }
    }
}

fn broken() -> PyErr {
    PyRuntimeError::new_err("the engine's thread has panicked")
}

impl Oracle for Relay {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.questions.send(question.clone()).ok();
        let answer;
        (answer, self.grounds) =
            self.answers.recv().map_err(|_| Halt::Stopped("an exception was raised".into()))?;
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
