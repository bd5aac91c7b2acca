//! How good a concept is, by the goal that the user chose.

use querent_ontology::Concept;

use crate::bits::{self, Bits};
use crate::confusion::Confusion;
use crate::sample::Sample;
use crate::settings::{Aim, Goal, Settings};

pub struct Judge {
    /// The positive examples.
    pub labels: Bits,
    /// The set of all examples.
    pub all: Bits,
    positives: usize,
    negatives: usize,
    goal: Goal,
    pub covers_positives: bool,
    /// Whether a few examples are to be picked out from many.
    pub is_lopsided: bool,
}

/// A concept, with how it does on the examples.
#[derive(Clone)]
pub struct Candidate {
    pub concept: Concept,
    pub instances: Bits,
    pub confusion: Confusion,
    pub loss: f64,
    /// Whether its changes have been tried in this turn.
    pub is_expanded: bool,
}

impl Judge {
    pub fn new(sample: &Sample, settings: &Settings) -> Self {
        let signs: Vec<bool> = sample.signs().collect();
        let positives = signs.iter().filter(|&&sign| sign).count();
        let labels = bits::of(signs.len(), |at| signs[at]);
        Self {
            labels,
            all: bits::full(signs.len()),
            positives,
            negatives: signs.len() - positives,
            goal: settings.goal,
            covers_positives: settings.covers_positives,
            is_lopsided: sample.rare_label().is_some() || settings.aim != Aim::Separate,
        }
    }

    /// If so many of each sign are covered.
    #[inline]
    pub fn confusion(&self, true_positives: usize, false_positives: usize) -> Confusion {
        Confusion {
            true_positives,
            false_positives,
            true_negatives: self.negatives - false_positives,
            false_negatives: self.positives - true_positives,
        }
    }

    pub fn confusion_of(&self, instances: &[u64]) -> Confusion {
        let right = bits::common(instances, &self.labels);
        self.confusion(right, bits::count(instances) - right)
    }

    /// The share of errors among the examples that the goal looks at.
    #[inline]
    pub fn loss(&self, confusion: Confusion) -> f64 {
        if self.covers_positives && confusion.false_negatives > 0 {
            return f64::INFINITY;
        }
        confusion.errors() as f64 / self.relevant(confusion).max(1) as f64
    }

    /// F1 rises and falls with the accuracy on all but the true negatives.
    #[inline]
    pub fn relevant(&self, confusion: Confusion) -> usize {
        match self.goal {
            Goal::Auto | Goal::Accuracy => confusion.total(),
            Goal::F1 => confusion.total() - confusion.true_negatives,
            Goal::NegativeF1 => confusion.total() - confusion.true_positives,
        }
    }

    /// What covering just these examples tells of the positive ones, as in Quinlan's FOIL. Unlike
    /// the loss, it values a conjunct that still lets many negative examples in.
    pub fn gain(&self, confusion: Confusion) -> f64 {
        let by_chance = self.confusion(self.positives, self.negatives).precision();
        confusion.true_positives as f64 * libm::log(confusion.precision() / by_chance)
    }

    pub fn candidate(&self, concept: Concept, instances: Bits) -> Candidate {
        let confusion = self.confusion_of(&instances);
        Candidate { concept, loss: self.loss(confusion), confusion, instances, is_expanded: false }
    }
}

impl Candidate {
    pub fn fits(&self) -> bool {
        self.confusion.errors() == 0
    }
}
