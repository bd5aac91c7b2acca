//! A concept or a query to learn by asking.

use querent_dl_learning::Profile;
use querent_ontology::Among;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::document::{Document, one_or_more};
use crate::error::ConfigError;
use crate::inputs::is_default;
use crate::language::ConceptLanguage;
use crate::share::Share;

/// A concept or a query to learn by asking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Concept {
    /// The ontology and its data.
    #[serde(deserialize_with = "one_or_more")]
    pub ontology: Vec<Document>,
    /// Whether to go without the imports that are not at hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_missing_imports: bool,
    /// What the target is built from.
    #[serde(default)]
    pub language: ConceptLanguage,
    /// What is labelled. By default individuals, unless the examples name only classes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub among: Option<Among>,
    /// The classes and properties that it may use. By default, all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signature: Option<Vec<String>>,
    /// Those that it may not use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclude: Vec<String>,
    /// One that is known to belong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub example: Option<String>,
    /// For labels: more that are known to belong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub examples: Vec<String>,
    /// For labels: some that are known not to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counterexamples: Vec<String>,
    /// Use only the axioms of this profile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub axioms: Option<Profile>,
    /// Samples stand in for equivalence questions, and the result may be wrong about this share.
    #[serde(default, skip_serializing_if = "is_default")]
    pub epsilon: Option<Share>,
    /// The chance that it is wrong about more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delta: Option<Share>,
    /// Whether to go through frontiers of exponential size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exhaustive: bool,
}

/// The ways of asking that a config allows. Each holds the field that rules out the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suits {
    /// Labels on real things.
    Labels(&'static str),
    /// Invented instances.
    Instances(&'static str),
    /// The oracle, the journal and the data decide.
    Both,
}

impl Concept {
    /// Of `config`, whose problem this is. Fails if it suits neither.
    pub fn suits(&self, config: &Config) -> Result<Suits, ConfigError> {
        let first = |fields: &[(&'static str, bool)]| {
            fields.iter().find_map(|&(field, is_set)| is_set.then_some(field))
        };
        let for_labels = first(&[
            ("problem.language", self.language.for_instances().is_none()),
            ("problem.among", self.among == Some(Among::Classes)),
            ("problem.examples", !self.examples.is_empty()),
            ("problem.counterexamples", !self.counterexamples.is_empty()),
        ]);
        let for_instances = first(&[
            ("problem.language", self.language.for_labels().is_none()),
            ("problem.axioms", self.axioms.is_some()),
            ("problem.epsilon", self.epsilon.is_some()),
            ("problem.delta", self.delta.is_some()),
            ("problem.exhaustive", self.exhaustive),
            ("learner", config.learner.as_ref().is_some_and(|name| name != "guided")),
            ("generator", config.generator.is_some()),
        ]);
        match (for_labels, for_instances) {
            (None, None) => Ok(Suits::Both),
            (Some(field), None) => Ok(Suits::Labels(field)),
            (None, Some(field)) => Ok(Suits::Instances(field)),
            (Some(labels), Some(instances)) => Err(ConfigError::new(
                instances,
                format!(
                    "this is for invented instances, but `{labels}` calls for labels on real things"
                ),
            )),
        }
    }
}
