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

use querent_vocabulary::{Assignment, Scope, VarId, Vocabulary};
use serde::{Deserialize, Serialize};

/// A kind of question that an oracle may accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Is this complete assignment a solution? Or: is the root of this instance an answer?
    Membership,
    /// Does this partial assignment break no constraint whose variables it all assigns?
    Partial,
    /// Does each of these constraints hold, by the constraints among its own variables?
    Rule,
    /// Is this hypothesis the target?
    Equivalence,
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
}

/// Why an answer was "no".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grounds {
    /// An instance on which the hypothesis and the target differ.
    Counterexample(Instance),
    /// Some variables of the assignment that would get a "no" by themselves.
    Culprits(Vec<VarId>),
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

/// A constraint, spelled out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// Why the last answer was "no", if it says.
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
