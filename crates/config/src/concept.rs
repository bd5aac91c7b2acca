//! A concept or a query to learn by asking.

use querent_dl_learning::{Language, Profile};
use querent_ontology::Document;
use serde::{Deserialize, Serialize};

use crate::inputs::{documents, is_default};
use crate::share::Share;

/// A concept or a query to learn by asking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Concept {
    /// The ontology and its data.
    #[serde(with = "documents")]
    pub ontology: Vec<Document>,
    /// Whether to go without the imports that are not at hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_missing_imports: bool,
    /// What the target is built from.
    #[serde(default)]
    pub language: Language,
    /// The classes and properties that it may use. By default, all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signature: Option<Vec<String>>,
    /// An individual that is known to belong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub example: Option<String>,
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
