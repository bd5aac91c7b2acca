//! How well a concept classifies examples.

use serde::Serialize;

/// The four outcomes of classifying examples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Confusion {
    pub true_positives: usize,
    pub false_positives: usize,
    pub true_negatives: usize,
    pub false_negatives: usize,
}

impl Confusion {
    /// With more outcomes: each a label, and what the concept says.
    pub fn with(mut self, outcomes: impl IntoIterator<Item = (bool, bool)>) -> Self {
        for (label, is_covered) in outcomes {
            match (label, is_covered) {
                (true, true) => self.true_positives += 1,
                (false, true) => self.false_positives += 1,
                (false, false) => self.true_negatives += 1,
                (true, false) => self.false_negatives += 1,
            }
        }
        self
    }

    /// The number of examples.
    #[inline]
    pub fn total(&self) -> usize {
        self.true_positives + self.true_negatives + self.errors()
    }

    /// The number that are misclassified.
    #[inline]
    pub fn errors(&self) -> usize {
        self.false_positives + self.false_negatives
    }

    /// The share that are classified rightly.
    pub fn accuracy(&self) -> f64 {
        (self.total() - self.errors()) as f64 / self.total().max(1) as f64
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        2.0 * self.true_positives as f64 / (2 * self.true_positives + self.errors()).max(1) as f64
    }

    /// The share of the covered examples that are positive.
    pub fn precision(&self) -> f64 {
        self.true_positives as f64 / (self.true_positives + self.false_positives).max(1) as f64
    }

    /// The share of the positive examples that are covered.
    pub fn recall(&self) -> f64 {
        self.true_positives as f64 / (self.true_positives + self.false_negatives).max(1) as f64
    }

    /// With the two labels exchanged.
    pub fn swapped(self) -> Self {
        Self {
            true_positives: self.true_negatives,
            false_positives: self.false_negatives,
            true_negatives: self.true_positives,
            false_negatives: self.false_positives,
        }
    }

    /// The accuracy of always giving the more common label.
    pub fn majority(&self) -> f64 {
        let positives = self.true_positives + self.false_negatives;
        positives.max(self.total() - positives) as f64 / self.total().max(1) as f64
    }
}
