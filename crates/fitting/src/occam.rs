//! Occam's razor, as the shortest description of the labels: a concept, and then its errors.

use querent_ontology::{Concept, Test};

use crate::confusion::Confusion;
use crate::data::Data;
use crate::enumeration::Quantifier;
use crate::judge::Judge;
use crate::language::Language;
use crate::sample::Sample;

/// The kinds of symbol that every language has: ⊤, names and `and`.
const BASIC_KINDS: usize = 3;

/// A symbol is written as its kind, and then as a choice within that.
pub struct Code<'a> {
    data: &'a Data,
    judge: &'a Judge,
    kinds: usize,
    /// How many classes and roles there are to choose from.
    pub classes: usize,
    pub roles: usize,
}

impl<'a> Code<'a> {
    pub fn new(sample: &Sample, data: &'a Data, judge: &'a Judge, language: Language) -> Self {
        let roles = sample.signature.roles.len() * (1 + usize::from(language.has_inverses()));

        let optional =
            [language.has_unions(), language.has_negation(), roles > 0, !data.variety.is_empty()];
        Self {
            data,
            judge,
            kinds: BASIC_KINDS + optional.into_iter().filter(|&has_it| has_it).count(),
            classes: sample.signature.classes.len(),
            roles,
        }
    }

    /// In nats.
    pub fn length(&self, concept: &Concept, confusion: Confusion) -> f64 {
        let kinds = concept.symbols() as f64 * libm::log(self.kinds as f64);
        let choices: f64 = concept.walk().map(|part| self.nats_within_kind(part)).sum();
        self.nats_for_errors(confusion) + kinds + choices
    }

    fn nats_for_errors(&self, confusion: Confusion) -> f64 {
        let judge = self.judge;
        if !judge.is_lopsided {
            return judge.relevant(confusion) as f64 * nats_per_example(judge.loss(confusion));
        }
        // An exception among the many takes far longer to point out than one among the few.
        nats_to_pick(confusion.false_positives, confusion.true_positives)
            + nats_to_pick(confusion.false_negatives, confusion.true_negatives)
    }

    fn nats_within_kind(&self, part: &Concept) -> f64 {
        // The order of operands says nothing.
        let orders = libm::lgamma(part.parts().len() as f64 + 1.0);
        libm::log(self.choices(part).max(1) as f64) - orders
    }

    /// How many symbols there are of the kind at the top of `concept`.
    fn choices(&self, concept: &Concept) -> usize {
        if let Some(quantifier) = Quantifier::of(concept) {
            return 2 * self.roles * quantifier.least as usize;
        }
        let variety = &self.data.variety;
        match concept {
            Concept::Class(_) => self.classes,
            Concept::Individual(_) => self.data.links.individuals(),
            Concept::Data(_, Test::Any) => variety.len(),
            Concept::Data(property, _) => variety.len() * variety[property],
            _ => 1,
        }
    }
}

/// The logarithm of the number of ways to pick `some` from these and the `others`.
fn nats_to_pick(some: usize, others: usize) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    log_factorial(some + others) - log_factorial(some) - log_factorial(others)
}

/// The entropy of being wrong on a share `loss` of the examples.
fn nats_per_example(loss: f64) -> f64 {
    let term = |share: f64| if share > 0.0 { -share * libm::log(share) } else { 0.0 };
    // Past one half the entropy would fall again, but being mostly wrong is no merit.
    let share = loss.min(0.5);
    term(share) + term(1.0 - share) + loss - share
}
