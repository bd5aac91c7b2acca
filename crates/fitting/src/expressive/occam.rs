//! Occam's razor, as the shortest description of the labels: a concept, and then its errors.

use querent_ontology::{Concept, Test};

use super::beam::{Candidate, Judge};
use super::data::Data;
use super::quantifier::Quantifier;
use crate::{Language, Sample};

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
        // Beside ⊤, names and `and`.
        let optional =
            [language.has_unions(), language.has_negation(), roles > 0, !data.variety.is_empty()];
        Self {
            data,
            kinds: 3 + optional.into_iter().filter(|&it| it).count(),
            classes: sample.signature.classes.len(),
            roles,
        }
    }

    /// In nats.
    pub fn length(
        &self,
        Candidate { concept, confusion, loss, .. }: &Candidate,
        judge: &Judge,
    ) -> f64 {
        let term = |share: f64| if share > 0.0 { -share * libm::log(share) } else { 0.0 };
        // Past one half the entropy would fall again, but being mostly wrong is no merit.
        let share = loss.min(0.5);
        let errors =
            judge.relevant(*confusion) as f64 * (term(share) + term(1.0 - share) + loss - share);
        // The order of operands says nothing.
        let nats = |part: &Concept| {
            libm::log(self.choices(part).max(1) as f64)
                - libm::lgamma(part.parts().len() as f64 + 1.0)
        };
        errors
            + concept.symbols() as f64 * libm::log(self.kinds as f64)
            + concept.walk().map(nats).sum::<f64>()
    }

    fn choices(&self, concept: &Concept) -> usize {
        match (concept, Quantifier::of(concept)) {
            (_, Some(Quantifier { least, .. })) => 2 * self.roles * least as usize,
            (Concept::Class(_), _) => self.classes,
            (Concept::Data(_, Test::Any), _) => self.data.variety.len(),
            (Concept::Data(property, _), _) => {
                self.data.variety.len() * self.data.variety[property]
            }
            _ => 1,
        }
    }
}
