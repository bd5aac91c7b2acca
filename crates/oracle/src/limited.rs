//! Stops a run at a limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Answer, Grounds, Halt, Kind, Oracle, Question};

/// When a run has to stop. A limit never changes which questions are asked before it.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The most questions to ask.
    pub questions: Option<u64>,
    /// When the run started, and how long it may take.
    pub time: Option<(Instant, Duration)>,
    /// Set from anywhere to stop the run.
    pub interrupted: Arc<AtomicBool>,
}

impl Limits {
    /// What a learner is told once it has asked all `count` questions that it may.
    pub fn out_of_questions(count: u64) -> Halt {
        Halt::Stopped(format!("reached the limit of {count} questions"))
    }

    /// Fails once the time is up or the run is interrupted.
    pub fn check(&self) -> Result<(), Halt> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Halt::Stopped("interrupted".into()));
        }
        match self.time {
            Some((start, limit)) if start.elapsed() >= limit => {
                Err(Halt::Stopped(format!("reached the time limit of {} s", limit.as_secs_f64())))
            }
            _ => Ok(()),
        }
    }
}

/// Refuses questions past the [`Limits`].
#[derive(Debug)]
pub struct Limited<O> {
    oracle: O,
    limits: Limits,
    asked: u64,
}

impl<O> Limited<O> {
    /// Wraps `oracle`.
    pub fn new(oracle: O, limits: Limits) -> Self {
        Self { oracle, limits, asked: 0 }
    }
}

impl<O: Oracle> Oracle for Limited<O> {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.limits.check()?;
        if self.limits.questions == Some(self.asked) {
            return Err(Limits::out_of_questions(self.asked));
        }
        // Ctrl-C also ends an oracle's program, which is then no failure.
        let answer =
            self.oracle.ask(question).map_err(|halt| self.limits.check().err().unwrap_or(halt))?;
        self.asked += 1;
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.oracle.grounds()
    }
}
