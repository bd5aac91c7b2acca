//! People and their work, and the forms that those take in a sentence.

use crate::english::{list, words};
use crate::extent::Choice;

/// Some people, and what they may be doing.
pub struct Duty {
    pub who: Who,
    pub work: Work,
}

pub enum Who {
    Everyone,
    EveryoneBut(Vec<String>),
    Named(Vec<String>),
}

#[derive(PartialEq, Eq)]
pub enum Work {
    /// Any duty.
    Any,
    Off,
    /// Such as "N", or "early or late".
    On(String),
    /// Anything but that.
    NotOn(String),
}

/// The grammatical number of a verb's subject.
#[derive(Clone, Copy)]
pub enum Number {
    Singular,
    Plural,
}

impl Duty {
    /// Such as "everyone works N", or "Di and Hal each work".
    pub fn affirmed(&self) -> String {
        let verb = match self.who.number() {
            Number::Singular => self.work.verb(Number::Singular),
            Number::Plural => self.work.verb_with("each", Number::Plural),
        };
        words([&self.who.phrase("everyone", "and"), &verb])
    }

    /// Such as "nobody works N", or "Ann never works N".
    pub fn denied(&self) -> String {
        let number = self.who.number();
        match &self.who {
            Who::Everyone => format!("nobody {}", self.work.verb(number)),
            // "Nobody but Ann" would say that Ann does.
            Who::EveryoneBut(names) => {
                format!("leaving aside {}, nobody {}", list(names, "and"), self.work.verb(number))
            }
            Who::Named(names) => {
                format!("{} {}", list(names, "and"), self.work.verb_with("never", number))
            }
        }
    }
}

impl Who {
    pub fn new(choice: Choice, name: impl Fn(i64) -> String) -> Self {
        match choice {
            Choice::All => Self::Everyone,
            Choice::AllBut(some) => Self::EveryoneBut(some.into_iter().map(name).collect()),
            Choice::Only(some) => Self::Named(some.into_iter().map(name).collect()),
        }
    }

    pub fn is_one_person(&self) -> bool {
        matches!(self, Self::Named(names) if names.len() == 1)
    }

    /// Such as "anyone but Ann" or "Ann or Bo", given the word for `all` and the one between names.
    pub fn phrase(&self, all: &str, conjunction: &str) -> String {
        match self {
            Self::Everyone => all.into(),
            Self::EveryoneBut(names) => format!("{all} but {}", list(names, "and")),
            Self::Named(names) => list(names, conjunction),
        }
    }

    fn number(&self) -> Number {
        match self {
            Self::Named(names) if names.len() > 1 => Number::Plural,
            _ => Number::Singular,
        }
    }
}

impl Work {
    /// Such as "works N", or "are off".
    pub fn verb(&self, number: Number) -> String {
        self.verb_with("", number)
    }

    /// An `adverb` goes before "work" and after "be": "never works N", but "is never off".
    pub fn verb_with(&self, adverb: &str, number: Number) -> String {
        let works = number.pick("works", "work");
        let is = number.pick("is", "are");
        match self {
            Self::Any => words([adverb, works]),
            Self::Off => words([is, adverb, "off"]),
            Self::On(duties) => words([adverb, works, duties]),
            Self::NotOn(duties) => words([is, adverb, "away from", duties]),
        }
    }

    /// As in "the day after N".
    pub fn noun(&self) -> String {
        match self {
            Self::Any => "a working day".into(),
            Self::Off => "a day off".into(),
            Self::On(duties) => duties.clone(),
            Self::NotOn(duties) => format!("a day without {duties}"),
        }
    }

    /// As in "people at work", or "people on N".
    pub fn of_people(&self) -> String {
        match self {
            Self::Any => "at work".into(),
            Self::Off => "off".into(),
            Self::On(duties) => format!("on {duties}"),
            Self::NotOn(duties) => format!("without {duties}"),
        }
    }

    /// As in "days worked", or "days on N".
    pub fn of_days(&self) -> String {
        match self {
            Self::Any => "worked".into(),
            _ => self.of_people(),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Any => Self::Off,
            Self::Off => Self::Any,
            Self::On(duties) => Self::NotOn(duties),
            Self::NotOn(duties) => Self::On(duties),
        }
    }
}

impl Number {
    fn pick(self, singular: &'static str, plural: &'static str) -> &'static str {
        match self {
            Self::Singular => singular,
            Self::Plural => plural,
        }
    }
}
