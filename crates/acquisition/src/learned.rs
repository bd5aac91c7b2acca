//! The result of a run.

use std::sync::Arc;

use querent_oracle::{Halt, Rule};
use querent_vocabulary::{Assignment, Interval, Of, Quantity};

use crate::answers::{Answers, Fact};
use crate::claims::Claims;
use crate::knowledge::{Knowledge, Layer};

/// What a run has learned.
#[derive(Clone, Debug, PartialEq)]
pub struct Learned {
    /// How it ended.
    pub ending: Ending,
    /// Whether the answers prove the model within a given language, and the closing checks, which saw
    /// whole assignments, found nothing beyond it.
    pub is_proved: bool,
    /// The confirmed constraints, without the known ones.
    pub confirmed: Claims,
    /// The constraints that the teacher is unsure of.
    pub uncertain: Claims,
    /// The constraints that are predicted, and not confirmed.
    pub presumed: Claims,
    /// What was not looked at.
    pub untested: Vec<Untested>,
    /// If answers may be wrong: the estimated chance that a complete model is.
    pub risk: Option<f64>,
    /// The answers about assignments that it rests on.
    pub answers: Vec<Fact>,
    /// The rules that were confirmed, and stood.
    pub rules: Vec<Rule>,
    /// The quantities that the teacher was asked about, each with the limits that were given.
    pub limits: Vec<(Arc<Quantity>, Interval)>,
    /// The answers that later ones outvoted.
    pub overruled: Vec<Fact>,
    /// The rules whose "yes" was outvoted.
    pub overruled_rules: Vec<Rule>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// Nothing is left to ask.
    Complete,
    /// It ended early. The model is sound, but may lack constraints.
    Halted(Halt),
    /// The answers contradict each other, or the language of a learner that does not grow.
    Collapsed(Collapse),
}

/// A kind of rule that was neither asked about nor ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Untested {
    /// Some limits on quantities of this kind, beyond all that was accepted.
    Limits(Of),
    /// Some relations on this many variables, at particular places.
    Relations(usize),
    /// Any rule on more variables than a question may have.
    WiderThan(usize),
    /// The less common kinds, for which the problem is too large.
    RareKinds,
    /// Any kind that is not looked for.
    OtherKinds,
}

/// A smallest set of answers that no model in the language agrees with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collapse {
    /// It got a "no", and no smaller part of it was found to.
    pub rejected: Assignment,
    /// These got a "yes" or are known solutions. Between them they violate every candidate that
    /// `rejected` violates. If there are none, it violates no candidate at all.
    pub accepted: Vec<Assignment>,
    /// If there is one, `rejected` got no answer of its own, but breaks this confirmed rule.
    pub rule: Option<Claims>,
}

impl Learned {
    /// With no constraints.
    pub(crate) fn empty(ending: Ending) -> Self {
        Self {
            is_proved: ending == Ending::Complete,
            ending,
            confirmed: Claims::default(),
            uncertain: Claims::default(),
            presumed: Claims::default(),
            untested: vec![Untested::OtherKinds],
            risk: None,
            answers: Vec::new(),
            rules: Vec::new(),
            limits: Vec::new(),
            overruled: Vec::new(),
            overruled_rules: Vec::new(),
        }
    }

    /// What is proved within the language.
    pub(crate) fn new(ending: Ending, knowledge: &Knowledge) -> Self {
        let claims = |layer| Claims::of(knowledge.bias(), &knowledge.constraints(layer));
        Self {
            confirmed: claims(Layer::Sure),
            uncertain: claims(Layer::Wary),
            ..Self::empty(ending)
        }
    }

    /// Adds what it rests on.
    pub(crate) fn resting_on(self, answers: &Answers) -> Self {
        let mut limits = Vec::new();
        for given in answers.limits() {
            limits.extend(given.quantities.iter().cloned().zip(given.limits.iter().copied()));
        }
        Self {
            answers: answers.believed(),
            rules: answers.rules().to_vec(),
            limits,
            overruled: answers.overruled(),
            overruled_rules: answers.overruled_rules().to_vec(),
            ..self
        }
    }

    /// The same constraints, from a run that ended before it could vouch for them.
    pub(crate) fn halted(self, halt: Halt) -> Self {
        Self { ending: Ending::Halted(halt), risk: None, ..self }
    }
}
