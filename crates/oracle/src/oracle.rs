//! Whoever gives answers.

use crate::answer::{Answer, Grounds, Response};
use crate::question::{Exchange, Kind, Question};

/// Why a learner does not go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// A limit was reached, or the user has had enough. What was learned is still reported.
    #[error("{0}")]
    Stopped(String),
    /// Something broke.
    #[error("{0}")]
    Failed(String),
    /// The answers that the learner was given have changed. Nothing is wrong: it is run again on the new ones.
    #[error("the answers have changed")]
    Superseded,
}

/// A person, a program or a simulation that answers questions.
pub trait Oracle {
    /// The kinds of question that it answers. It is asked no others.
    fn accepts(&self) -> Vec<Kind>;

    /// Answers a question.
    fn ask(&mut self, question: &Question) -> Result<Answer, Halt>;

    /// Answers a question anew, as a deliberate check. Only what remembers answers overrides this.
    fn ask_again(&mut self, question: &Question) -> Result<Answer, Halt> {
        self.ask(question)
    }

    /// What came with the last answer: why it was "no", what is only wished, or the limits of a "yes".
    fn grounds(&mut self) -> Option<Grounds> {
        None
    }

    /// The last answer is unusable. What remembers answers forgets it, so that it can be given anew.
    fn withdraw(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    /// What was answered before this run, and may never be asked in it. A learner takes it in first.
    fn earlier(&self) -> Vec<Exchange> {
        Vec::new()
    }
}

impl Response {
    /// Asks `oracle`, and takes the grounds that may come with its answer. A wish that does not suit the
    /// question is a failure, since no learner looks at it.
    pub fn of(oracle: &mut (impl Oracle + ?Sized), question: &Question) -> Result<Self, Halt> {
        let answer = oracle.ask(question)?;
        let mut grounds = if question.has_grounds(answer) { oracle.grounds() } else { None };
        match &mut grounds {
            Some(Grounds::Culprits(culprits)) => {
                // Any other variable may not even exist.
                culprits.retain(
                    |&it| matches!(question, Question::Membership(asked) if asked.get(it).is_some()),
                );
                if culprits.is_empty() {
                    grounds = None;
                }
            }
            Some(Grounds::Wish(wished)) => {
                question.check_wish(answer, wished).map_err(|cause| {
                    Halt::Failed(format!("the oracle's answer is unusable: {cause}"))
                })?
            }
            // They may be left over from an earlier "yes".
            Some(Grounds::Limits(_)) if answer == Answer::No => grounds = None,
            _ => {}
        }
        Ok(Self { answer, grounds })
    }
}

impl<O: Oracle + ?Sized> Oracle for &mut O {
    fn accepts(&self) -> Vec<Kind> {
        (**self).accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        (**self).ask(question)
    }

    fn ask_again(&mut self, question: &Question) -> Result<Answer, Halt> {
        (**self).ask_again(question)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        (**self).grounds()
    }

    fn withdraw(&mut self) -> Result<(), Halt> {
        (**self).withdraw()
    }

    fn earlier(&self) -> Vec<Exchange> {
        (**self).earlier()
    }
}
