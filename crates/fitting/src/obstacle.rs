//! The proofs that no concept of `and` and `some` fits, and how far they carry over to other languages.

use querent_ontology::{Effort, GaveUp, Simulation};

use crate::data::Links;
use crate::exact::Common;
use crate::language::Language;
use crate::sample::Sample;

/// A proof that no concept of `and` and `some` fits.
#[derive(Clone, Copy)]
pub enum Obstacle {
    /// A negative example simulates a positive one. Then `or` does not help either.
    SimulatedExample,
    /// A negative example simulates the product of the positive ones.
    SimulatedProduct,
}

impl Obstacle {
    /// Whether nothing fits in `language` either, on a sample with no data values. The proof knew
    /// nothing of `value`, so where there are `links` it is made again with those as classes.
    pub fn rules_out(
        self,
        language: Language,
        sample: &Sample,
        links: &Links,
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        if language.has_negation() {
            return Ok(false);
        }
        if links.individuals() == 0 {
            return Ok(matches!(self, Self::SimulatedExample) || !language.has_unions());
        }

        let mut marked = sample.model.clone();
        for node in sample.model.nodes() {
            for mark in links.marks(sample.model, node) {
                marked.add_class(node, mark);
            }
        }
        let sample = Sample { model: &marked, ..sample.clone() };
        if has_simulated_example(&sample, effort)? {
            return Ok(true);
        }
        if language.has_unions() {
            return Ok(false);
        }
        let product = Common::of_all(&marked, &sample.signed(true), usize::MAX, effort)?;
        Ok(sample.errors(&product.graph, effort)? > 0)
    }
}

/// Whether a negative example has all that a positive one has. That needs no product.
pub fn has_simulated_example(sample: &Sample, effort: &mut Effort) -> Result<bool, GaveUp> {
    let negatives = sample.signed(false);
    let mut simulation = Simulation::new(sample.model, sample.model);
    for positive in sample.signed(true) {
        for &negative in &negatives {
            if simulation.holds(positive, negative, effort)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
