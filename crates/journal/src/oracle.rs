//! The journal, as the oracle that a learner sees.

use std::sync::{Mutex, MutexGuard, PoisonError};

use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question, Response};

use crate::journal::{Journal, Recall};

/// Answers from a journal where it can, and records the rest. The journal is not locked while the
/// oracle is asked, so others can read it and change answers.
pub struct Journaled<'a, O> {
    oracle: O,
    journal: &'a Mutex<Journal>,
    grounds: Option<Grounds>,
}

impl<'a, O: Oracle> Journaled<'a, O> {
    /// Wraps `oracle`.
    pub fn new(oracle: O, journal: &'a Mutex<Journal>) -> Self {
        Self { oracle, journal, grounds: None }
    }

    fn journal(&self) -> MutexGuard<'a, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&mut self, question: &Question, is_check: bool) -> Result<Answer, Halt> {
        let recall = self.journal().recall(question, is_check)?;
        let response = match recall {
            Recall::Answered(response) => response,
            Recall::Superseded => return Err(Halt::Superseded),
            Recall::New => {
                let response = Response::of(&mut self.oracle, question)?;
                let Response { answer, grounds } = response.clone();
                self.journal().record(Exchange { question: question.clone(), answer, grounds })?;
                response
            }
        };
        self.grounds = response.grounds;
        Ok(response.answer)
    }
}

impl<O: Oracle> Oracle for Journaled<'_, O> {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.put(question, false)
    }

    fn ask_again(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.put(question, true)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }

    fn withdraw(&mut self) -> Result<(), Halt> {
        Ok(self.journal().withdraw()?)
    }

    fn earlier(&self) -> Vec<Exchange> {
        self.journal().earlier().iter().map(|entry| entry.exchange.clone()).collect()
    }
}
