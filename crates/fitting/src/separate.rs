//! The fit of a concept to examples of both signs.

use querent_ontology::Stop;

use crate::conjunctive::Conjunctive;
use crate::outcome::{Fitted, Progress, Status};
use crate::pool::Pool;
use crate::settings::Method;
use crate::{expressive, most_specific, turns};

/// By the search that suits the method and the language.
pub fn fit(pool: &Pool, stop: &Stop, watch: &mut dyn FnMut(Progress)) -> Fitted {
    let Pool { sample, settings, .. } = pool;
    let mut fitted = match (settings.method, sample.world) {
        (Method::Bounded, Some(world)) => return expressive::fit(pool, world, stop, watch),
        (Method::Bounded, None) => in_el(pool, stop, watch),
        (Method::Product, _) => most_specific::fit(sample, settings.depth, stop),
    };
    fitted.rivals = pool.rivals(&fitted.concept, Vec::new(), stop);
    fitted
}

/// The search for EL only counts errors. So where it finds no fit, a grown concept may serve the
/// goal better.
fn in_el(pool: &Pool, stop: &Stop, watch: &mut dyn FnMut(Progress)) -> Fitted {
    let Pool { sample, settings, .. } = pool;
    let mut search = Conjunctive::new(sample, settings, stop, watch);
    let fitted = turns::take_turns(&mut search, settings, stop);
    if fitted.status == Status::Fits {
        return fitted;
    }
    match pool.ranked(&[]).next() {
        Some(grown) if grown.loss < pool.candidate(fitted.concept.clone()).loss => {
            let status = Status::of(grown.confusion.errors(), fitted.status == Status::NoneFits);
            Fitted { refusal: fitted.refusal, ..Fitted::unproved(grown.concept.clone(), status) }
        }
        _ => fitted,
    }
}
