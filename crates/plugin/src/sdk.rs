//! What a plugin's author implements, and is given.

use std::path::PathBuf;
use std::sync::Arc;

use querent_oracle::Instance;
use querent_settings::Mistake;
use querent_vocabulary::Vocabulary;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What oracles and generators have in common. A panic in a plugin ends the run, not the program.
pub trait Plugin: Sized + 'static {
    /// One line for `querent plugins`.
    const ABOUT: &'static str;

    /// Each option's name, and what it does.
    const OPTIONS: &'static [(&'static str, &'static str)] = &[];

    /// Read from `options` in the config. With `#[serde(deny_unknown_fields)]` a misspelt one is
    /// reported with its place and the nearest name.
    type Options: DeserializeOwned;

    /// Prepares for one run. A mistake's offset is into [`Setup::options`].
    fn start(options: Self::Options, setup: Setup) -> Result<Self, Mistake>;

    /// For a simulated teacher: what it had in mind, to verify the result. It is asked for only
    /// when the run is over, and no learner can ask.
    fn reference(&self) -> Option<Reference> {
        None
    }

    /// Counts or measurements of its own. They are read when the run is over, and go into the result
    /// and into the columns of a sweep.
    fn figures(&self) -> Vec<(&'static str, f64)> {
        Vec::new()
    }
}

/// The options of a plugin that has none.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOptions {}

/// What a plugin is told about its run.
#[derive(Clone)]
pub struct Setup {
    /// For constraints: the variables and their domains.
    pub vocabulary: Vocabulary,
    /// For concepts: the files of the ontology.
    pub ontology: Vec<PathBuf>,
    /// The RON that the options were read from.
    pub options: Arc<str>,
    /// The config's folder, to which paths are relative.
    pub folder: PathBuf,
    /// A plugin that takes all its randomness from this makes runs repeatable.
    pub seed: u64,
    /// A plugin that waits for long should poll this, and halt once it is true.
    pub should_stop: Arc<dyn Fn() -> bool + Send + Sync>,
}

/// What a simulated teacher has in mind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reference {
    /// Networks, as statements.
    Network {
        /// The constraints that it knows.
        sure: Vec<String>,
        /// The constraints that it is unsure of.
        unsure: Vec<String>,
    },
    /// A concept or a query.
    Concept(Instance),
    /// The IRIs of the individuals and the classes that it labels as belonging.
    Members(Vec<String>),
}
