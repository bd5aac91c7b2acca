//! The best few concepts of each size, and how they are judged.

use querent_ontology::Concept;

use super::bits::{self, Bits};
use crate::{Confusion, Goal, Settings};

pub struct Judge {
    /// The positive examples.
    pub labels: Bits,
    pub positives: usize,
    pub negatives: usize,
    goal: Goal,
    covers_positives: bool,
}

#[derive(Clone)]
pub struct Candidate {
    pub concept: Concept,
    pub instances: Bits,
    pub confusion: Confusion,
    pub loss: f64,
    pub is_expanded: bool,
}

#[derive(Clone)]
pub struct Beam {
    /// By size, the best first.
    pub rows: Vec<Vec<Candidate>>,
    pub width: usize,
    /// Past this size, a concept is only of use on the way to one that fits.
    pub readable: usize,
}

impl Judge {
    pub fn new(signs: &[bool], settings: &Settings) -> Self {
        let positives = signs.iter().filter(|&&sign| sign).count();
        let labels = bits::of(signs.len(), |at| signs[at]);
        Self {
            labels,
            positives,
            negatives: signs.len() - positives,
            goal: settings.goal,
            covers_positives: settings.covers_positives,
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
        self.confusion(right, bits::common(instances, instances) - right)
    }

    /// The share of errors among the examples that the goal looks at.
    #[inline]
    pub fn loss(&self, confusion: Confusion) -> f64 {
        match self.covers_positives && confusion.false_negatives > 0 {
            true => f64::INFINITY,
            false => confusion.errors() as f64 / self.relevant(confusion).max(1) as f64,
        }
    }

    /// F1 rises and falls with the accuracy on all but the true negatives.
    #[inline]
    pub fn relevant(&self, confusion: Confusion) -> usize {
        confusion.total() - if self.goal == Goal::F1 { confusion.true_negatives } else { 0 }
    }

    pub fn candidate(&self, concept: Concept, instances: Bits) -> Candidate {
        let confusion = self.confusion_of(&instances);
        Candidate { concept, loss: self.loss(confusion), confusion, instances, is_expanded: false }
    }
}

impl Beam {
    /// The loss to get below, to have a place at `size`.
    pub fn bar(&self, size: usize) -> f64 {
        let best_smaller = self
            .rows
            .iter()
            .take(size)
            .filter_map(|row| row.first())
            .map(|it| it.loss)
            .fold(f64::INFINITY, f64::min);
        let last = |place: usize| self.rows[size].get(place).map_or(f64::INFINITY, |it| it.loss);
        match size {
            _ if size >= self.rows.len() || best_smaller == 0.0 => 0.0,
            _ if size > self.readable => last(0).min(best_smaller),
            _ => last(self.width - 1),
        }
    }

    pub fn offer(&mut self, candidate: Candidate) {
        let size = candidate.concept.symbols();
        let is_known = |rows: &[Vec<Candidate>]| {
            rows.iter().flatten().any(|it| it.instances == candidate.instances)
        };
        if candidate.loss < self.bar(size) && !is_known(&self.rows[..=size]) {
            self.rows[size..]
                .iter_mut()
                .for_each(|row| row.retain(|it| it.instances != candidate.instances));
            let (width, row) =
                (if size > self.readable { 1 } else { self.width }, &mut self.rows[size]);
            row.insert(row.partition_point(|it| it.loss <= candidate.loss), candidate);
            row.truncate(width);
        }
    }

    /// Each that is better than all smaller ones, up to the readable size.
    pub fn front(&self) -> Vec<&Candidate> {
        let mut front: Vec<&Candidate> = Vec::new();
        for best in self.rows.iter().take(self.readable + 1).filter_map(|row| row.first()) {
            front.extend(front.last().is_none_or(|last| best.loss < last.loss).then_some(best));
        }
        front
    }
}
