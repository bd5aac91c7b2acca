//! Questions, answers and whoever gives them.
//!
//! Behaviour around an oracle is a wrapper, and wrappers stack:
//!
//! ```
//! use querent_oracle::{Answer, Counted, Halt, Kind, Limited, Limits, Oracle, Question};
//!
//! struct Agreeable;
//!
//! impl Oracle for Agreeable {
//!     fn accepts(&self) -> Vec<Kind> { vec![Kind::Membership, Kind::Partial] }
//!     fn ask(&mut self, _: &Question) -> Result<Answer, Halt> { Ok(Answer::Yes) }
//! }
//!
//! let mut counted = Counted::new(Agreeable);
//! let mut oracle = Limited::new(&mut counted, Limits { questions: Some(1), ..Limits::default() });
//! let question = Question::Membership(Default::default());
//! oracle.ask(&question)?;
//! assert!(oracle.ask(&question).is_err());
//! assert_eq!(counted.tally().total, 1);
//! # Ok::<(), Halt>(())
//! ```

mod counted;
mod limited;
mod named;

pub use counted::{Counted, Tally};
pub use limited::{Limited, Limits};

use std::sync::Arc;

use querent_vocabulary::{Assignment, Interval, Quantity, Scope, VarId, Vocabulary};
use serde::{Deserialize, Serialize};

/// A kind of question that an oracle may accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Is this complete assignment a solution? Or: is the root of this instance an answer?
    Membership,
    /// Does this partial assignment break no constraint whose variables it all assigns? A teacher
    /// may also say "no" once a bound is broken whatever goes in the blanks.
    Partial,
    /// Does each of these constraints hold, by the constraints among its own variables?
    Rule,
    /// Is this hypothesis the target?
    Equivalence,
    /// Does the teacher have limits on some of these quantities, and which?
    Bound,
}

/// What a learner wants to know.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// Is this assignment, complete or partial, acceptable?
    Membership(Assignment),
    /// Does this rule hold?
    Rule(Rule),
    /// Given the ontology, is the root of this instance one of the things that are meant?
    Instance(Instance),
    /// Is this concept or query the one that is meant? A "no" needs a counterexample as its
    /// [`Grounds`].
    Equivalence(Instance),
    /// Are there limits on these quantities? A "yes" needs the limits as its [`Grounds`]. A "no"
    /// only says that the teacher has no rule about them.
    Bound(Quantities),
}

/// What comes with an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grounds {
    /// An instance on which the hypothesis and the target differ.
    Counterexample(Instance),
    /// Some variables of the assignment that would get a "no" by themselves.
    Culprits(Vec<VarId>),
    /// For each quantity that was asked about, in order.
    Limits(Vec<Interval>),
}

/// A question, and all that was said to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Exchange {
    pub question: Question,
    pub answer: Answer,
    pub grounds: Option<Grounds>,
}

/// A rooted, labelled graph: a data instance, an EL or ELI concept, or a conjunctive query.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instance {
    /// The name of the node that it is about.
    pub root: String,
    /// Each the IRI of a class, and a node.
    #[serde(default)]
    pub classes: Vec<[String; 2]>,
    /// Each the IRI of a role, and the nodes that it leads from and to.
    #[serde(default)]
    pub roles: Vec<[String; 3]>,
}

/// A pattern of constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rule {
    /// One sentence that says just what the constraints say.
    pub text: String,
    /// The constraints.
    pub constraints: Vec<Stated>,
}

/// Quantities of one kind, such as the nights of each person.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quantities {
    /// One sentence that asks for just their limits.
    pub text: String,
    /// The quantities.
    pub quantities: Vec<Arc<Quantity>>,
}

impl Quantities {
    /// The most in one question.
    pub const MOST: usize = 2_000;

    /// The limits that came with a "yes", or what is wrong with them.
    pub fn limits<'a>(&self, grounds: Option<&'a Grounds>) -> Result<&'a [Interval], String> {
        let wanted = self.quantities.len();
        match grounds {
            Some(Grounds::Limits(limits)) if limits.len() != wanted => {
                Err(format!("it gave {} pairs of limits for {wanted} quantities", limits.len()))
            }
            Some(Grounds::Limits(limits)) if limits.iter().any(|limits| limits.is_empty()) => {
                Err("it gave a least that is above the most".into())
            }
            Some(Grounds::Limits(limits)) => Ok(limits),
            _ => Err("it said \"yes\" to a question about limits, and gave no `limits`".into()),
        }
    }
}

impl Question {
    /// Whether `answer` may come with [`Grounds`].
    pub fn has_grounds(&self, answer: Answer) -> bool {
        answer == if matches!(self, Self::Bound(_)) { Answer::Yes } else { Answer::No }
    }
}

/// A constraint, spelled out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stated {
    /// As the language spells it, such as `a < b`.
    pub relation: String,
    /// The variables, in the order of the relation's letters.
    pub scope: Scope,
}

impl Stated {
    /// Serialises with the variables' names.
    pub fn named<'a>(&'a self, vocabulary: &'a Vocabulary) -> impl Serialize + 'a {
        #[derive(Serialize)]
        struct Named<'a> {
            relation: &'a str,
            scope: Vec<&'a str>,
        }
        Named {
            relation: &self.relation,
            scope: self.scope.iter().map(|&variable| vocabulary.name(variable)).collect(),
        }
    }
}

/// What an oracle says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// It is acceptable, or it holds.
    Yes,
    /// It is not, or it does not.
    No,
    /// "I don't know", which is also called an omission.
    Unknown,
}

/// Why a run cannot go on. What it has learned is still reported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// A limit was reached, or the user has had enough.
    #[error("{0}")]
    Stopped(String),
    /// Something broke.
    #[error("{0}")]
    Failed(String),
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

    /// What came with the last answer: why it was "no", or the limits of a "yes".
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
