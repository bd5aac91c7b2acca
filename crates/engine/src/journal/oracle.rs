//! The journal, as the oracle that a learner sees.

use std::cell::RefCell;

use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question};

use super::{Journal, Line};

/// Answers from a journal where it can, and records the rest.
pub struct Journaled<'j, 'a, O> {
    pub journal: &'j RefCell<Journal<'a>>,
    pub oracle: O,
    pub grounds: Option<Grounds>,
}

impl<O: Oracle> Journaled<'_, '_, O> {
    fn put(&mut self, question: &Question, is_check: bool) -> Result<Answer, Halt> {
        let mut journal = self.journal.borrow_mut();
        if let Some((answer, grounds)) =
            journal.recall(question, is_check).filter(|_| !journal.must_restart)
        {
            self.grounds = grounds;
            return Ok(answer);
        } else if journal.unused > 0 && !journal.must_restart {
            journal.start_anew()?;
        }
        if journal.must_restart {
            return Err(Halt::Stopped("starting again".into()));
        }
        drop(journal);
        let answer = self.oracle.ask(question)?;
        self.grounds = question.has_grounds(answer).then(|| self.oracle.grounds()).flatten();
        let exchange =
            Exchange { question: question.clone(), answer, grounds: self.grounds.clone() };
        self.journal.borrow_mut().record(exchange).map(|()| answer)
    }
}

impl<O: Oracle> Oracle for Journaled<'_, '_, O> {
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
        let journal = &mut *self.journal.borrow_mut();
        journal.retract(journal.last_given);
        journal.write(&Line::Retraction { retract: journal.last_given })
    }

    fn earlier(&self) -> Vec<Exchange> {
        let journal = self.journal.borrow();
        journal.entries[..journal.earlier].iter().map(|entry| entry.exchange.clone()).collect()
    }
}
