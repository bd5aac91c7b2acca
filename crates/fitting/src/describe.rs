//! A concept for positive examples alone: short, and true of them and of few other things.
//!
//! The other things stand in as negative examples, but any of them may belong. So to leave out all
//! of them is no aim. A symbol has to pay for itself by how much likelier it makes the examples, as a
//! random draw from the members.

use querent_ontology::{Concept, Stop};

use crate::most_specific;
use crate::outcome::{Fitted, Status};
use crate::pool::Pool;
use crate::settings::Method;

/// It covers every positive example, so it fits.
pub fn fit(pool: &Pool, stop: &Stop) -> Fitted {
    let best = pool.ranked(&[]).next().map_or(Concept::Top, |best| best.concept.clone());
    let mut fitted = Fitted::unproved(best, Status::Fits);
    if pool.settings.method == Method::Product {
        let Pool { sample, settings, .. } = pool;
        let product = most_specific::fit(&sample.positives(), settings.depth, stop);
        let is_readable = product.concept.symbols() <= settings.largest();
        if product.status == Status::Fits && (is_readable || settings.depth.is_some()) {
            fitted = product;
        } else {
            fitted.refusal = Some("all that they share is too long to read".into());
        }
    }
    fitted.rivals = pool.rivals(&fitted.concept, Vec::new(), stop);
    fitted
}
