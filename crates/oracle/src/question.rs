//! What a learner asks.

use std::sync::Arc;

use querent_vocabulary::{Assignment, Interval, Quantity, Scope, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Grounds, Wished};
use crate::instance::Instance;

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
    /// Does this individual of the knowledge base belong? Or: do all members of this class?
    Label,
}

/// What a learner wants to know.
///
/// Its serialised form is how it reaches a plugin, so a variant keeps its name and its fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Question {
    /// Is this assignment, complete or partial, acceptable?
    #[serde(skip)] // It is the commonest, and reaches a plugin as plain numbers.
    Membership(Assignment),
    /// Does this rule hold? A "no" may come with a wish as its [`Grounds`].
    Rule(Rule),
    /// Given the ontology, is the root of this instance one of the things that are meant?
    Instance(Instance),
    /// Is this concept or query the one that is meant? A "no" needs a counterexample as its
    /// [`Grounds`].
    Equivalence(Instance),
    /// Are there limits on these quantities? A "yes" needs the limits as its [`Grounds`]. A "no"
    /// only says that the teacher has no rule about them, and may come with a wish.
    Bound(Quantities),
    /// Does the individual with this IRI belong, or all members of the class with it?
    Label(String),
}

impl Question {
    /// Whether `answer` may come with [`Grounds`].
    pub fn has_grounds(&self, answer: Answer) -> bool {
        match self {
            Self::Bound(_) => answer != Answer::Unknown,
            Self::Label(_) => false,
            _ => answer == Answer::No,
        }
    }

    /// Whether `answer` says nothing without its [`Grounds`].
    pub fn needs_grounds(&self, answer: Answer) -> bool {
        matches!((self, answer), (Self::Bound(_), Answer::Yes) | (Self::Equivalence(_), Answer::No))
    }

    /// Whether "only a wish" is an answer to it.
    pub fn takes_wishes(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Bound(_))
    }

    /// Fails with why `answer` and `wished` cannot be said to it.
    pub fn check_wish(&self, answer: Answer, wished: &Wished) -> Result<(), String> {
        let Wished { weight, limits } = wished;
        if answer != Answer::No {
            return Err("a wish is no rule, so it has to come with a \"no\"".into());
        }
        self.check_weight(*weight)?;
        match self {
            Self::Bound(_) if limits.is_empty() => {
                Err("it said \"wish\" to a question about limits, and gave no `limits`".into())
            }
            Self::Bound(asked) => asked.check(limits),
            _ if limits.is_empty() => Ok(()),
            _ => Err("it gave `limits` with a wish about a rule".into()),
        }
    }

    /// Fails with why it takes no wish of this `weight`.
    pub(crate) fn check_weight(&self, weight: i64) -> Result<(), String> {
        if !self.takes_wishes() {
            return Err("only a rule or limits can be a wish".into());
        }
        let most = Wished::MOST_WEIGHT;
        if !(1..=most).contains(&weight) {
            return Err(format!("the weight of a wish is from 1 to {most}, and not {weight}"));
        }
        Ok(())
    }

    /// What it asks, without its sentence, which may change from one release to the next.
    pub fn without_text(&self) -> Self {
        let mut question = self.clone();
        match &mut question {
            Self::Rule(rule) => rule.text.clear(),
            Self::Bound(asked) => asked.text.clear(),
            Self::Membership(_) | Self::Instance(_) | Self::Equivalence(_) | Self::Label(_) => {}
        }
        question
    }
}

/// A question, and all that was said to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Exchange {
    pub question: Question,
    pub answer: Answer,
    pub grounds: Option<Grounds>,
}

impl Exchange {
    /// If the answer was "only a wish".
    pub fn wish(&self) -> Option<&Wished> {
        self.grounds.as_ref()?.wish()
    }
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
        let Some(Grounds::Limits(limits)) = grounds else {
            return Err("it said \"yes\" to a question about limits, and gave no `limits`".into());
        };
        self.check(limits)?;
        Ok(limits)
    }

    fn check(&self, limits: &[Interval]) -> Result<(), String> {
        let wanted = self.quantities.len();
        if limits.len() != wanted {
            return Err(format!(
                "it gave {} pairs of limits for {wanted} quantities",
                limits.len()
            ));
        }
        if limits.iter().any(|limits| limits.is_empty()) {
            return Err("it gave a least that is above the most".into());
        }
        Ok(())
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
