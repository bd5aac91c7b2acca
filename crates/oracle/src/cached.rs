//! Spares the oracle a question that it has answered.

use rustc_hash::FxHashMap;

use crate::{Answer, Halt, Kind, Oracle, Question};

/// Remembers answers. A deliberate check goes through, or one slip would count twice.
#[derive(Debug)]
pub struct Cached<O> {
    oracle: O,
    answers: FxHashMap<Question, Answer>,
}

impl<O> Cached<O> {
    /// Wraps `oracle`.
    pub fn new(oracle: O) -> Self {
        Self { oracle, answers: FxHashMap::default() }
    }
}

impl<O: Oracle> Oracle for Cached<O> {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.answers.get(question).copied().map_or_else(|| self.ask_again(question), Ok)
    }

    fn ask_again(&mut self, question: &Question) -> Result<Answer, Halt> {
        let answer = self.oracle.ask(question)?;
        self.answers.insert(question.clone(), answer);
        Ok(answer)
    }
}
