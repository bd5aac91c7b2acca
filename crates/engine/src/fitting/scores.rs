//! How a fitted concept does: on the examples, on other things, and on new ones.

use std::collections::HashSet;

use itertools::Itertools;
use querent_config::{Fitting, Share};
use querent_fitting::{Confusion, Goal, Sample, Size, pac};
use querent_ontology::{Concept, ShortNames};
use serde::Serialize;

use super::prepared::Prepared;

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

/// The things that are not among the positive examples, where there are no negative ones.
#[derive(Clone, Debug, Serialize)]
pub struct Others {
    /// How many there are.
    pub total: usize,
    /// Those that the concept holds of, by their labels or short names.
    pub covered: Vec<String>,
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

/// `covered` says of each example of `training` whether the concept holds of it.
pub fn misclassified(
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
    let all = prepared.examples.things.iter().zip(prepared.sample().examples);
    all.filter(|(_, example)| wrong.contains(example))
        .map(|(thing, (_, positive))| Misclassified {
            iri: thing.iri(short.names()).into(),
            name: thing.short_name(short),
            positive,
        })
        .collect()
}

impl Others {
    pub(super) fn of(concept: &Concept, prepared: &Prepared, short: &ShortNames) -> Self {
        let sample = prepared.sample();
        let all =
            prepared.examples.things.iter().zip(&sample.examples).zip(sample.instances(concept));
        let others = all.filter(|&((_, &(_, is_positive)), _)| !is_positive).collect_vec();
        let covered = others.iter().filter(|&&(_, is_covered)| is_covered);
        Self {
            total: others.len(),
            covered: covered.map(|((thing, _), _)| thing.short_name(short)).collect(),
        }
    }
}

impl Guarantee {
    pub(super) fn of(
        concept: &Concept,
        confusion: Confusion,
        task: &Fitting,
        alphabet: usize,
    ) -> Self {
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
    /// The figure that `goal` looks at, and what it is called.
    pub fn headline(&self, goal: Goal) -> (&'static str, f64) {
        match goal {
            Goal::Auto | Goal::Accuracy => ("accuracy", self.accuracy),
            Goal::F1 => ("F1", self.f1),
            Goal::NegativeF1 => ("F1 of the negative label", self.confusion.swapped().f1()),
        }
    }

    pub(super) fn of(confusion: Confusion) -> Self {
        Self {
            accuracy: confusion.accuracy(),
            f1: confusion.f1(),
            majority: confusion.majority(),
            confusion,
        }
    }
}
