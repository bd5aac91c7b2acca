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
mod exact;
mod expressive;
mod fan;
mod language;
mod most_specific;
pub mod pac;
mod sample;
mod search;
mod size;

pub use language::Language;
use querent_ontology::{Concept, Stop};
pub use sample::{Confusion, Sample};
use serde::{Deserialize, Serialize};
pub use size::{Measure, Size};

/// How to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// What the concept may be built from. Beyond EL, the sample needs a world.
    pub language: Language,
    /// With a world: what a concept that does not fit is judged by.
    pub goal: Goal,
    /// With a world: how its size is chosen.
    pub select: Select,
    /// With a world: the most symbols. By default 15, and more for a concept that fits.
    pub max_size: Option<usize>,
    /// Which of the fitting concepts is wanted.
    pub method: Method,
    /// What "smallest" means.
    pub measure: Measure,
    /// The bounds of the rounds.
    pub schedule: Schedule,
    /// If nothing fits, whether the concept still has to cover every positive example.
    pub covers_positives: bool,
    /// If nothing fits, whether to search on when that has stopped paying.
    pub is_patient: bool,
    /// For the product method: the depth at which to cut. By default only an infinite one is cut.
    pub depth: Option<usize>,
    /// Fixes the random choices of the search for an accurate concept.
    pub seed: u64,
}

/// Which of the fitting concepts is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// The smallest, which generalises.
    #[default]
    Bounded,
    /// The most specific: all that the positive examples have in common.
    Product,
}

/// What a concept that does not fit is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// The share of examples that it gets right.
    #[default]
    Accuracy,
    /// The harmonic mean of precision and recall.
    F1,
}

/// How the size of a concept that does not fit is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Select {
    /// As large as the examples can justify.
    #[default]
    Occam,
    /// Whichever is best on the examples.
    #[serde(rename = "Accuracy")]
    Training,
}

/// How the bound on the size grows. The result is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Schedule {
    /// 1, 2, 3, 4, …, as published, with no branch and bound before.
    Linear,
    /// 1, 2, 4, 8, …, and then down from the first fit.
    #[default]
    Doubling,
}

/// What is known about the examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The concept separates them.
    Fits,
    /// It is proved that no concept does.
    NoneFits,
    /// Neither is known.
    Stopped,
}

/// The result.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitted {
    /// The best that was found.
    pub concept: Concept,
    /// Whether it fits, or anything could.
    pub status: Status,
    /// Whether it is proved that no concept is more accurate, or as accurate and smaller.
    pub is_optimal: bool,
    /// The depth at which the product method cut the concept off, if it did.
    pub cut_at: Option<usize>,
    /// Why the method gave up before it was stopped.
    pub refusal: Option<String>,
    /// With a world: the best concept of each size that beats all smaller ones.
    pub front: Vec<Concept>,
}

/// The best concept so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// On the examples.
    pub accuracy: f64,
    /// Its size.
    pub size: Size,
}

/// Searches until the result is proved, or `stop` is true. `watch` hears of each improvement.
pub fn fit(
    sample: &Sample,
    settings: &Settings,
    stop: &Stop,
    watch: &mut dyn FnMut(Progress),
) -> Fitted {
    match (settings.method, sample.world) {
        (Method::Bounded, Some(world)) => expressive::search(sample, world, settings, stop, watch),
        (Method::Bounded, None) => search::smallest(sample, settings, stop, watch),
        (Method::Product, _) => most_specific::fit(sample, settings.depth, stop),
    }
}
