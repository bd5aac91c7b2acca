//! A person as the oracle. The engine says what to show, and a front end shows it.

mod grids;
mod limits;
mod words;

use std::cell::RefCell;

pub use grids::{Cell, Grid, grids};
pub use limits::{Apart, Subset};
use querent_ontology::ShortNames;
use querent_oracle::{Answer, Exchange, Grounds, Halt, Kind, Oracle, Quantities, Question};
use querent_vocabulary::{Assignment, Interval, VarId, Vocabulary};
use serde::{Deserialize, Serialize};
pub use words::{Picture, picture};

use crate::journal::{Entry, Journal};

/// The history lists the cells of a question only up to this many.
const LISTED_CELLS: usize = 24;

/// A front end.
pub trait Person {
    /// Shows the scene, and waits for a reply or for `should_stop`.
    fn ask(&mut self, scene: &Scene, should_stop: &dyn Fn() -> bool) -> Result<Reply, String>;
}

/// Which front end a config asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    /// Single keys in a terminal.
    Terminal,
    /// A page, on this port of the loopback interface. 0 is any that is free.
    Web(u16),
}

/// All that there is to show.
#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    /// The question.
    pub card: Card,
    /// Whether it was answered before, and is asked again to guard against a slip.
    pub is_check: bool,
    /// About how many questions are left.
    pub left: usize,
    /// The answers that count, in order.
    pub history: Vec<Past>,
    /// What is known so far, in plain words.
    pub model: Vec<String>,
}

/// A question, or the end.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Card {
    Assignment {
        prompt: &'static str,
        grids: Vec<Grid>,
        can_point: bool,
    },
    Rule {
        prompt: &'static str,
        text: String,
    },
    /// Its replies are `Limits`, "no" for no rule, and "I don't know".
    Limits {
        prompt: &'static str,
        text: String,
        /// Those that can be given limits of their own.
        subsets: Vec<Subset>,
        /// What was wrong with the limits that were just given.
        objection: Option<String>,
    },
    Instance {
        prompt: &'static str,
        picture: Picture,
    },
    /// The only replies are a change, and `Quit`.
    End {
        prompt: String,
    },
}

/// An answer that was given.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Past {
    pub number: u64,
    pub question: String,
    pub answer: Answer,
}

/// What a person does.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Reply {
    /// With a "no" may come the ids of the cells that are wrong together.
    Answer {
        answer: Answer,
        #[serde(default)]
        culprits: Vec<u32>,
    },
    /// The limits for all, and those of the subsets that are set apart.
    Limits {
        common: Interval,
        #[serde(default)]
        apart: Vec<Apart>,
    },
    /// Without an answer, the old one is only taken back.
    Change {
        number: u64,
        answer: Option<Answer>,
    },
    Quit,
}

/// What the learner last said of its run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    pub left: usize,
    pub model: Vec<String>,
}

/// Makes an oracle of a person.
pub(crate) struct Attendant<'j, 'a, 'p> {
    pub person: &'j RefCell<&'p mut dyn Person>,
    pub accepts: Vec<Kind>,
    pub vocabulary: &'a Vocabulary,
    pub names: Option<ShortNames<'a>>,
    pub journal: &'j RefCell<Journal<'a>>,
    pub outlook: &'j RefCell<Outlook>,
    pub should_stop: &'j dyn Fn() -> bool,
    /// The known solutions.
    pub past: &'a [Assignment],
    pub grounds: Option<Grounds>,
}

impl Attendant<'_, '_, '_> {
    /// Shows how the run ended. The person may still change an answer.
    pub fn review(&mut self, ending: String) -> Result<(), Halt> {
        self.show(Card::End { prompt: ending }, false).map(drop).or_else(|halt| match halt {
            Halt::Stopped(_) => Ok(()),
            failure => Err(failure),
        })
    }

    /// Gives a reply that answers the card.
    fn show(&mut self, card: Card, is_check: bool) -> Result<Reply, Halt> {
        let Outlook { left, model } = self.outlook.borrow().clone();
        let past = |entry: &Entry| Past {
            number: entry.number,
            question: self.summary(&entry.exchange),
            answer: entry.exchange.answer,
        };
        let history = self.journal.borrow().entries.iter().map(past).collect();
        let scene = Scene { card, is_check, left, history, model };
        match self.person.borrow_mut().ask(&scene, self.should_stop).map_err(Halt::Failed)? {
            Reply::Change { number, answer } => {
                self.journal.borrow_mut().change(number, answer)?;
                Err(Halt::Stopped("an answer was changed".into()))
            }
            Reply::Quit => Err(Halt::Stopped("the teacher has left; run it again to go on".into())),
            answer => Ok(answer),
        }
    }

    /// Asks until the limits can be right.
    fn ask_limits(&mut self, asked: &Quantities, is_check: bool) -> Result<Answer, Halt> {
        let form = limits::Form::new(self.vocabulary, asked, self.past);
        let mut objection = None;
        loop {
            let (common, apart) = match self.show(form.card(objection), is_check)? {
                Reply::Limits { common, apart } => (common, apart),
                Reply::Answer { answer: answer @ (Answer::No | Answer::Unknown), .. } => {
                    return Ok(answer);
                }
                _ => (Interval::default(), Vec::new()),
            };
            match form.limits(common, &apart) {
                Ok(limits) => {
                    self.grounds = Some(Grounds::Limits(limits));
                    return Ok(Answer::Yes);
                }
                Err(cause) => objection = Some(cause),
            }
        }
    }

    fn card(&self, question: &Question) -> Option<Card> {
        Some(match question {
            Question::Membership(assignment) => Card::Assignment {
                prompt: match assignment.len() == self.vocabulary.len() {
                    true => "Is this acceptable?",
                    false => "Is this much acceptable? Judge only what is filled in.",
                },
                grids: grids(self.vocabulary, assignment),
                can_point: assignment.len() > 1 && self.accepts.contains(&Kind::Partial),
            },
            Question::Rule(rule) => {
                Card::Rule { prompt: "Is this always a rule?", text: rule.text.clone() }
            }
            Question::Instance(instance) => Card::Instance {
                prompt: "Is that enough to make X one of the things that you mean?",
                picture: picture(instance, self.names.as_ref()?),
            },
            _ => return None,
        })
    }

    fn summary(&self, Exchange { question, grounds, .. }: &Exchange) -> String {
        match (question, grounds) {
            (Question::Membership(assignment), _) if assignment.len() > LISTED_CELLS => {
                format!("A sheet with {} cells filled in", assignment.len())
            }
            (Question::Membership(assignment), _) => {
                querent_wording::assignment(self.vocabulary, assignment)
            }
            (Question::Bound(asked), Some(Grounds::Limits(limits))) => {
                limits::summary(asked, limits)
            }
            (Question::Bound(asked), _) => asked.text.clone(),
            _ => match self.card(question) {
                Some(Card::Rule { text, .. }) => text,
                Some(Card::Instance { picture, .. }) => picture.sentences.join(" "),
                _ => "A hypothesis".into(),
            },
        }
    }
}

impl Oracle for Attendant<'_, '_, '_> {
    fn accepts(&self) -> Vec<Kind> {
        self.accepts.clone()
    }

    fn ask(&mut self, question: &Question) -> Result<Answer, Halt> {
        let is_check = self.journal.borrow().has_answered(question);
        self.grounds = None;
        if let Question::Bound(asked) = question {
            return self.ask_limits(asked, is_check);
        }
        let card = self
            .card(question)
            .ok_or(Halt::Failed("a person cannot be asked this kind of question".into()))?;
        loop {
            if let Reply::Answer { answer, culprits } = self.show(card.clone(), is_check)? {
                let is_shown = |it: &VarId| matches!(question, Question::Membership(asked) if asked.get(*it).is_some());
                let culprits: Vec<_> = culprits.into_iter().map(VarId).filter(is_shown).collect();
                self.grounds = (!culprits.is_empty()).then_some(Grounds::Culprits(culprits));
                return Ok(answer);
            }
        }
    }

    fn grounds(&mut self) -> Option<Grounds> {
        self.grounds.take()
    }
}
