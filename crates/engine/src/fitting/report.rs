//! The result of a fit.

use std::collections::HashSet;

use querent_fitting::{Confusion, Fitted, Method, Sample, Size, Status, pac};
use querent_ontology::{Concept, Incomplete, ShortNames};
use serde::Serialize;

use super::prepared::Prepared;
use crate::{FitTask, Language, Notations, Share};

/// What was fitted, and how well.
#[derive(Clone, Debug, Serialize)]
pub struct FitReport {
    /// Whether the concept fits, or anything could.
    pub status: Status,
    /// Why the search ended before it had proved its result optimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The best concept that was found.
    pub concept: Notations,
    /// Its size.
    pub size: Size,
    /// Its names, tests and operators.
    pub symbols: usize,
    /// Whether it takes what is not entailed for false.
    pub closed_world: bool,
    /// Beyond EL: the best concept of each size that beats all smaller ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_size: Vec<Contender>,
    /// The depth at which the product method cut it off, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_at: Option<usize>,
    /// Whether it is proved that no concept is more accurate, or as accurate and smaller.
    pub optimal: bool,
    /// On the examples that it was fitted to.
    #[serde(flatten)]
    pub training: Validation,
    /// Those of them that it gets wrong.
    pub misclassified: Vec<Misclassified>,
    /// On the examples that were kept from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<Validation>,
    /// Of the concepts fitted without each fold, on that fold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cross_validation: Option<Validation>,
    /// How many of the folds ended with the status `stopped`. They are scored all the same.
    pub stopped_folds: usize,
    /// What its size and its accuracy prove.
    pub guarantee: Guarantee,
    /// The kinds of axiom that were not fully used. Every claim is about the rest.
    pub incomplete: Incomplete,
    /// The language.
    pub language: Language,
    /// The method.
    pub method: Method,
    /// The seed.
    pub seed: u64,
    /// The whole run.
    pub seconds: f64,
    /// The part of it that went to reading and reasoning.
    pub load_seconds: f64,
}

/// The best concept of one size.
#[derive(Clone, Debug, Serialize)]
pub struct Contender {
    /// Its size.
    pub symbols: usize,
    /// On the examples that it was fitted to.
    #[serde(flatten)]
    pub training: Validation,
    /// The concept.
    pub manchester: String,
}

/// How a concept does on some examples.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Validation {
    /// The share that it classifies rightly.
    pub accuracy: f64,
    /// The harmonic mean of precision and recall.
    pub f1: f64,
    /// The accuracy of always giving the more common label.
    pub majority: f64,
    /// The counts.
    pub confusion: Confusion,
}

/// An example that the concept gets wrong.
#[derive(Clone, Debug, Serialize)]
pub struct Misclassified {
    /// Its IRI.
    pub iri: String,
    /// Its label or short name.
    pub name: String,
    /// Whether it is listed as positive.
    pub positive: bool,
}

/// Holds, but for a chance of `delta`, if the examples were drawn independently.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Guarantee {
    /// The error on new examples is below this.
    pub error_bound: f64,
    /// The chance that it is not.
    pub delta: f64,
    /// The error that was asked for.
    pub epsilon: f64,
    /// The examples that a concept of this size has to fit, to earn `epsilon`.
    pub sample_size: u64,
}

impl FitReport {
    pub(super) fn new(
        task: &FitTask,
        prepared: &Prepared,
        training: &Sample,
        fitted: Fitted,
        reason: Option<String>,
    ) -> Self {
        let Fitted { concept, status, is_optimal, cut_at, refusal, front } = fitted;
        let (names, size) = (&prepared.knowledge.names, Size::of(&concept));
        let covered = training.instances(&concept);
        let confusion = training.confusion(&covered);
        let outcomes = training.examples.iter().zip(covered);
        let wrong: HashSet<_> =
            outcomes.filter(|(it, is_covered)| it.1 != *is_covered).map(|(it, _)| *it).collect();
        let short = ShortNames::new(names);
        let misclassified = prepared.examples.iter().zip(prepared.sample().examples);
        let misclassified = misclassified.filter(|(_, example)| wrong.contains(example)).map(
            |(&(it, positive), _)| Misclassified {
                iri: names.iri(it).into(),
                name: short.of(it),
                positive,
            },
        );
        let (epsilon, delta) = (
            task.epsilon.unwrap_or(Share::EPSILON).get(),
            task.delta.unwrap_or(Share::DELTA).get(),
        );
        let contender = |concept| Contender {
            symbols: Concept::symbols(concept),
            training: Validation::of(training.test(concept, Confusion::default())),
            manchester: short.manchester(concept),
        };
        let length = if task.is_plain() { size.total() } else { concept.symbols() };
        let guarantee = Guarantee {
            error_bound: pac::error_bound(
                confusion.errors(),
                confusion.total(),
                delta,
                length,
                prepared.alphabet,
            ),
            delta,
            epsilon,
            sample_size: pac::sample_size(epsilon, delta, length, prepared.alphabet),
        };
        Self {
            status,
            reason: refusal.or(reason),
            concept: Notations::of(&concept, names),
            size,
            symbols: concept.symbols(),
            closed_world: task.language.has_negation(),
            by_size: front.iter().map(contender).collect(),
            cut_at,
            optimal: is_optimal,
            training: Validation::of(confusion),
            misclassified: misclassified.collect(),
            held_out: None,
            cross_validation: None,
            stopped_folds: 0,
            guarantee,
            incomplete: prepared.incomplete.clone(),
            language: task.language,
            method: task.method,
            seed: 0,
            seconds: 0.0,
            load_seconds: 0.0,
        }
    }
}

impl Validation {
    pub(super) fn of(confusion: Confusion) -> Self {
        Self {
            accuracy: confusion.accuracy(),
            f1: confusion.f1(),
            majority: confusion.majority(),
            confusion,
        }
    }
}
