//! What a learner has found.

use std::sync::Arc;

use querent_oracle::{Halt, Rule, Stated};
use querent_vocabulary::{
    Bias, Bound, Constraint, Expr, Ground, Interval, Network, Of, Quantity, Vocabulary,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::knowledge::{Knowledge, Layer};
use crate::{Collapse, Fact};

/// Some constraints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claims {
    /// Those on one to four variables.
    pub relations: Vec<Stated>,
    /// The limits on quantities.
    pub bounds: Vec<Bound>,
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

impl Claims {
    pub(crate) fn of(bias: &Bias, constraints: &[Constraint]) -> Self {
        let relations = constraints.iter().map(|&constraint| stated(bias, constraint)).collect();
        Self { relations, bounds: Vec::new() }
    }

    /// The number of constraints.
    pub fn len(&self) -> usize {
        self.relations.len() + self.bounds.len()
    }

    /// Whether there are no constraints.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds those of `other`.
    pub fn extend(&mut self, other: &Self) {
        self.relations.extend_from_slice(&other.relations);
        self.bounds.extend_from_slice(&other.bounds);
    }

    /// Drops what `known` says already: the same relation, or limits that are at least as tight.
    pub(crate) fn drop_known(&mut self, vocabulary: &Vocabulary, known: &Network) {
        let mut conditions = FxHashSet::default();
        let mut limits = FxHashMap::<_, Interval>::default();
        for ground in known.grounds() {
            match ground {
                Ground::Condition(condition) => conditions.extend([condition.canonical()]),
                Ground::Bound(bound) => {
                    let both = limits.entry(&bound.quantity).or_default();
                    *both = both.and(bound.limits);
                }
            }
        }
        self.bounds.retain(|bound| {
            limits.get(&bound.quantity).is_none_or(|&known| known.and(bound.limits) != known)
        });
        if !conditions.is_empty() {
            self.relations.retain(|Stated { relation, scope }| {
                let condition = Expr::of_relation(vocabulary, relation, *scope);
                !condition.is_ok_and(|it| conditions.contains(&it.canonical()))
            });
        }
    }

    /// For a solver. The candidates of a `bias` use its tables.
    pub fn network(&self, vocabulary: &Vocabulary, bias: Option<&Bias>) -> Network {
        let mut network = Network::new(vocabulary);
        self.add_to(&mut network, vocabulary, bias);
        network
    }

    pub(crate) fn add_to(
        &self,
        network: &mut Network,
        vocabulary: &Vocabulary,
        bias: Option<&Bias>,
    ) {
        for Stated { relation, scope } in &self.relations {
            let added = match bias {
                Some(bias) => bias.add_to(network, vocabulary, relation, *scope),
                None => network.add_relation(vocabulary, relation, *scope),
            };
            added.unwrap_or_else(|cause| tracing::warn!("`{relation}` is left out: {cause}"));
        }
        self.bounds.iter().for_each(|bound| network.add_bound(vocabulary, bound.clone()));
    }
}

impl From<&Rule> for Claims {
    fn from(rule: &Rule) -> Self {
        Self { relations: rule.constraints.clone(), bounds: Vec::new() }
    }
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
}

/// A constraint, spelled out.
pub fn stated(bias: &Bias, Constraint { relation, scope }: Constraint) -> Stated {
    Stated { relation: bias.relation(relation).text().to_owned(), scope }
}
