//! Finds the concept that separates labelled examples. It knows nothing of files or printing.
//!
//! ```
//! use querent_fitting::{Sample, Settings, Status, fit};
//! use querent_ontology::*;
//!
//! let knowledge = KnowledgeBase::parse(
//!     "@prefix : <http://example.org/zoo#> .
//!      :bruce a :Fish ; :eats :nemo .  :nemo a :Fish ; :eats :kelp .",
//! )?;
//! let [bruce, nemo] = ["bruce", "nemo"].map(|it| knowledge.names.finder().find(it).unwrap());
//! let model = Reasoner::new(&knowledge, &never_stop())?.model(&[bruce, nemo], &never_stop())?;
//! let signature = Signature::of(&knowledge.names);
//! let sample = Sample::new(&model.graph, &signature, [(model.roots[0], true), (model.roots[1], false)]);
//!
//! let fitted = fit(&sample, &Settings::default(), &(std::sync::Arc::new(|| false) as Stop), &mut |_| {});
//! assert_eq!((fitted.status, fitted.is_optimal), (Status::Fits, true));
//! assert_eq!(ShortNames::new(&knowledge.names).dl(&fitted.concept), "∃eats.Fish");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod approximate;
mod best;
mod bits;
mod confusion;
mod conjunctive;
mod enumeration;
mod exact;
mod expressive;
mod fan;
mod language;
mod most_specific;
mod outcome;
pub mod pac;
mod sample;
mod settings;
mod size;
mod turns;

use querent_ontology::Stop;

pub use confusion::Confusion;
use conjunctive::Conjunctive;
pub use language::Language;
pub use outcome::{Fitted, Progress, Status};
pub use sample::Sample;
pub use settings::{Goal, Method, Schedule, Select, Settings};
pub use size::{Measure, Rank, Size};

/// Searches until the result is proved, or `stop` is true. `watch` hears of each improvement.
pub fn fit(
    sample: &Sample,
    settings: &Settings,
    stop: &Stop,
    watch: &mut dyn FnMut(Progress),
) -> Fitted {
    match (settings.method, sample.world) {
        (Method::Bounded, Some(world)) => expressive::fit(sample, world, settings, stop, watch),
        (Method::Bounded, None) => {
            turns::take_turns(&mut Conjunctive::new(sample, settings, stop, watch), settings, stop)
        }
        (Method::Product, _) => most_specific::fit(sample, settings.depth, stop),
    }
}
