//! A run of a plugin in which all that is said is kept.

use querent_config::Plugin;
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Question, Response};
use querent_plugin::host::{RunningGenerator, RunningOracle};
use querent_vocabulary::Vocabulary;
use serde::Serialize;

use crate::dialogue::Asker;
use crate::error::Error;
use crate::plugins::{Chooser, Launcher};
use crate::session::Monitor;

/// One term of the contract.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// What is expected.
    pub expectation: &'static str,
    /// How the plugin fell short, if it did.
    pub breach: Option<String>,
}

pub struct Trial<'a, A> {
    pub asker: &'a A,
    pub oracle: &'a Plugin,
    pub launcher: Launcher<'a>,
    pub monitor: Monitor,
    pub vocabulary: &'a Vocabulary,
}

/// Keeps what an oracle says.
pub struct Recorded {
    pub oracle: RunningOracle,
    pub exchanges: Vec<Exchange>,
    pub halt: Option<Halt>,
}

impl Finding {
    pub(super) fn new(expectation: &'static str, breach: Option<String>) -> Self {
        Self { expectation, breach }
    }
}

impl<A: Asker> Trial<'_, A> {
    pub fn start_oracle(&self) -> Result<Recorded, Error> {
        let (oracle, _) = self.launcher.oracle(self.oracle)?;
        self.asker.check_oracle(&oracle)?;
        Ok(Recorded { oracle, exchanges: Vec::new(), halt: None })
    }

    pub fn start_generator(&self) -> Result<RunningGenerator, Error> {
        match self.launcher.generator(self.asker.default_generator())? {
            Chooser::Plugin(generator, _) => Ok(*generator),
            Chooser::Absent(_) => {
                Err(Error::BadInput("learning from labels takes no generator".into()))
            }
        }
    }

    /// Where two runs part.
    pub fn difference(&self, first: &[Exchange], second: &[Exchange]) -> Option<String> {
        let at = (0..first.len().max(second.len())).find(|&at| first.get(at) != second.get(at))?;
        let step = |run: &[Exchange]| match run.get(at) {
            Some(it) => format!("{:?} to {}", it.answer, self.show(&it.question)),
            None => "ended".into(),
        };
        let number = at + 1;
        Some(format!(
            "at question {number}, one run had {}, and the other {}",
            step(first),
            step(second)
        ))
    }

    pub fn show(&self, question: &Question) -> String {
        serde_json::json!(question.named(self.vocabulary)).to_string()
    }
}

impl Oracle for Recorded {
    fn accepts(&self) -> Vec<Kind> {
        self.oracle.accepts()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let response = Response::of(&mut self.oracle, question);
        let Response { answer, grounds } =
            response.inspect_err(|it| self.halt = Some(it.clone()))?;
        if let Err(cause) = check_grounds(question, answer, grounds.as_ref()) {
            self.halt = Some(Halt::Failed(cause));
        }
        self.exchanges.push(Exchange { question: question.clone(), answer, grounds });
        Ok(answer)
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.exchanges.last()?.grounds.clone()
    }
}

fn check_grounds(
    question: &Question,
    answer: Answer,
    grounds: Option<&Grounds>,
) -> Result<(), String> {
    match (question, answer) {
        (Question::Equivalence(_), Answer::No) if grounds.is_none() => {
            Err("it rejected a hypothesis without a counterexample".into())
        }
        (Question::Bound(asked), Answer::Yes) => asked.limits(grounds).map(drop),
        _ => Ok(()),
    }
}
