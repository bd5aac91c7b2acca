//! The result of a fit.

use std::collections::HashSet;
use std::ops::Deref;
use std::time::Duration;

use querent_config::{Fitting, Share};
use querent_fitting::{Confusion, Fitted, Language, Method, Sample, Size, Status, pac};
use querent_ontology::{Among, Concept, Incomplete, ShortNames};
use serde::Serialize;

use super::prepared::Prepared;
use crate::knowledge::{Notations, unused_axioms};
use crate::summary::Summary;

/// What was fitted, and how well.
#[derive(Clone, Debug, Serialize)]
pub struct FitReport {
    /// Whether the concept fits, or anything could; and why the search ended before it had proved its
    /// result optimal.
    #[serde(flatten)]
    pub summary: Summary<Status>,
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
    /// The part of the time that went to reading and reasoning.
    pub load_seconds: f64,
}

impl Deref for FitReport {
    type Target = Summary<Status>;

    fn deref(&self) -> &Summary<Status> {
        &self.summary
    }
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
    /// Without validation.
    pub(super) fn new(
        summary: Summary<Status>,
        task: &Fitting,
        prepared: &Prepared,
        training: &Sample,
        fitted: &Fitted,
        loading: Duration,
    ) -> Self {
        let concept = &fitted.concept;
        let names = &prepared.knowledge.names;
        let short = ShortNames::new(names);
        let covered = training.instances(concept);
        let confusion = training.confusion(&covered);
        let contender = |concept: &Concept| Contender {
            symbols: concept.symbols(),
            training: Validation::of(training.test(concept, Confusion::default())),
            manchester: short.manchester(concept),
        };
        Self {
            summary,
            concept: Notations::of(concept, &prepared.knowledge, Among::Individuals),
            size: Size::of(concept),
            symbols: concept.symbols(),
            closed_world: task.language.has_negation(),
            by_size: fitted.front.iter().map(contender).collect(),
            cut_at: fitted.cut_at,
            optimal: fitted.is_optimal,
            training: Validation::of(confusion),
            misclassified: misclassified(prepared, training, &covered, &short),
            held_out: None,
            cross_validation: None,
            stopped_folds: 0,
            guarantee: Guarantee::of(concept, confusion, task, prepared.alphabet),
            incomplete: prepared.incomplete.clone(),
            language: task.language,
            method: task.method,
            load_seconds: loading.as_secs_f64(),
        }
    }

    /// What whoever gets the concept alone has to be told, a sentence each.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.status != Status::Fits {
            caveats
                .push(format!("It does not fit: its accuracy is {:.3}.", self.training.accuracy));
        }
        if self.status == Status::Stopped {
            caveats.push("The run did not finish, so a concept that fits is not ruled out.".into());
        }
        if self.closed_world {
            caveats.push(
                "It reads the data as a closed world: what is not entailed is false. A reasoner may \
                 find fewer instances."
                    .into(),
            );
        }
        caveats.extend(unused_axioms(&self.incomplete));
        caveats
    }

    /// 1 if it failed, 3 if it is not known whether anything fits, and else 0.
    pub fn exit_code(&self) -> u8 {
        match self.status {
            _ if self.error.is_some() => 1,
            Status::Stopped => 3,
            _ => 0,
        }
    }
}

/// `covered` says of each example of `training` whether the concept holds of it.
fn misclassified(
    prepared: &Prepared,
    training: &Sample,
    covered: &[bool],
    short: &ShortNames,
) -> Vec<Misclassified> {
    let mut wrong = HashSet::new();
    for (example @ &(_, is_positive), &is_covered) in training.examples.iter().zip(covered) {
        if is_positive != is_covered {
            wrong.insert(example);
        }
    }
    let all = prepared.examples.iter().zip(prepared.sample().examples);
    all.filter(|(_, example)| wrong.contains(example))
        .map(|(labelled, _)| Misclassified {
            iri: short.names().iri(labelled.individual).into(),
            name: short.of(labelled.individual),
            positive: labelled.is_positive,
        })
        .collect()
}

impl Guarantee {
    fn of(concept: &Concept, confusion: Confusion, task: &Fitting, alphabet: usize) -> Self {
        let epsilon = task.epsilon.unwrap_or(Share::EPSILON).get();
        let delta = task.delta.unwrap_or(Share::DELTA).get();
        let length = if task.is_plain() { Size::of(concept).total() } else { concept.symbols() };
        Self {
            error_bound: pac::error_bound(
                confusion.errors(),
                confusion.total(),
                delta,
                length,
                alphabet,
            ),
            delta,
            epsilon,
            sample_size: pac::sample_size(epsilon, delta, length, alphabet),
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
