//! Counts and times the questions that reach an oracle.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::{Answer, Grounds, Halt, Kind, Oracle, Question};

/// The questions that were answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// All of them.
    pub total: u64,
    /// Those answered "yes".
    pub yes: u64,
    /// Those answered "no".
    pub no: u64,
    /// Those answered "I don't know".
    pub unknown: u64,
    /// Those that were about a rule.
    pub rules: u64,
    /// Those that asked for limits.
    pub bounds: u64,
    /// Those that offered a hypothesis.
    pub equivalence: u64,
}

/// Keeps a [`Tally`], and notes how long the oracle is kept waiting.
#[derive(Debug)]
pub struct Counted<O> {
    oracle: O,
    tally: Tally,
    idle_since: Instant,
    longest_wait: Duration,
}

impl<O> Counted<O> {
    /// Wraps `oracle`, whose first wait starts now.
    pub fn new(oracle: O) -> Self {
        Self {
            oracle,
            tally: Tally::default(),
            idle_since: Instant::now(),
            longest_wait: Duration::ZERO,
        }
    }

    /// The counts so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The longest time that the oracle had to wait for a question.
    pub fn longest_wait(&self) -> Duration {
        self.longest_wait
    }
}

impl<O: Oracle> Oracle for Counted<O> {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.longest_wait = self.longest_wait.max(self.idle_since.elapsed());
        let answer = self.oracle.ask(question);
        self.idle_since = Instant::now();
        let answer = answer?;
        self.tally.total += 1;
        self.tally.rules += u64::from(matches!(question, Question::Rule(_)));
        self.tally.bounds += u64::from(matches!(question, Question::Bound(_)));
        self.tally.equivalence += u64::from(matches!(question, Question::Equivalence(_)));
        match answer {
            Answer::Yes => self.tally.yes += 1,
            Answer::No => self.tally.no += 1,
            Answer::Unknown => self.tally.unknown += 1,
        }
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.oracle.grounds()
    }
}
