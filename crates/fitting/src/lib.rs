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
mod conventions;
mod data;
mod define;
mod describe;
mod enumeration;
mod exact;
mod expressive;
mod fan;
mod growth;
mod judge;
mod language;
mod most_specific;
mod obstacle;
mod occam;
mod outcome;
pub mod pac;
mod pool;
mod sample;
mod separate;
mod settings;
mod size;
mod turns;

use querent_ontology::{Concept, Stop};

pub use confusion::Confusion;
pub use conventions::Conventions;
pub use language::Language;
pub use outcome::{Fitted, Progress, Status};
use pool::Pool;
pub use sample::Sample;
pub use settings::{Aim, Goal, Method, Schedule, Select, Settings};
pub use size::{Measure, Rank, Size};

/// Searches until the result is proved, or `stop` is true. `watch` hears of each improvement.
pub fn fit(
    sample: &Sample,
    settings: &Settings,
    stop: &Stop,
    watch: &mut dyn FnMut(Progress),
) -> Fitted {
    let settings = &Settings {
        goal: settings.goal.on(sample),
        covers_positives: settings.covers_positives || settings.aim != Aim::Separate,
        ..settings.clone()
    };
    let Ok(pool) = Pool::new(sample, settings, stop) else {
        let errors = if settings.aim == Aim::Describe { 0 } else { sample.signed(false).len() };
        return Fitted::unproved(Concept::Top, Status::of(errors, false));
    };
    match &settings.aim {
        Aim::Separate => separate::fit(&pool, stop, watch),
        Aim::Describe => describe::fit(&pool, stop),
        Aim::Define(conventions) => define::fit(&pool, conventions, stop, watch),
    }
}
