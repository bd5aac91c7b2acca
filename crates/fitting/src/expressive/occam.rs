//! Occam's razor, as the shortest description of the labels: a concept, and then its errors.

use querent_ontology::{Concept, Test};

use super::data::Data;
use super::judge::{Candidate, Judge};
use crate::enumeration::Quantifier;
use crate::language::Language;
use crate::sample::Sample;

/// The kinds of symbol that every language has: ⊤, names and `and`.
const BASIC_KINDS: usize = 3;

/// A symbol is written as its kind, and then as a choice within that.
pub struct Code<'a> {
    data: &'a Data,
    kinds: usize,
    classes: usize,
    roles: usize,
}

impl<'a> Code<'a> {
    pub fn new(sample: &Sample, data: &'a Data, language: Language) -> Self {
        let roles = sample.signature.roles.len() * (1 + usize::from(language.has_inverses()));

        let optional =
            [language.has_unions(), language.has_negation(), roles > 0, !data.variety.is_empty()];
        Self {
            data,
            kinds: BASIC_KINDS + optional.into_iter().filter(|&has_it| has_it).count(),
            classes: sample.signature.classes.len(),
            roles,
        }
    }

    /// In nats.
    pub fn length(&self, candidate: &Candidate, judge: &Judge) -> f64 {
        let Candidate { concept, confusion, loss, .. } = candidate;
        let errors = judge.relevant(*confusion) as f64 * nats_per_example(*loss);
        let kinds = concept.symbols() as f64 * libm::log(self.kinds as f64);
        let choices: f64 = concept.walk().map(|part| self.nats_within_kind(part)).sum();
        errors + kinds + choices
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
            Concept::Data(_, Test::Any) => variety.len(),
            Concept::Data(property, _) => variety.len() * variety[property],
            _ => 1,
        }
    }
}

/// The entropy of being wrong on a share `loss` of the examples.
fn nats_per_example(loss: f64) -> f64 {
    let term = |share: f64| if share > 0.0 { -share * libm::log(share) } else { 0.0 };
    // Past one half the entropy would fall again, but being mostly wrong is no merit.
    let share = loss.min(0.5);
    term(share) + term(1.0 - share) + loss - share
}
