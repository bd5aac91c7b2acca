//! A journal's first line: its format, and enough of its problem to tell another from it.

use querent_oracle::Resolver;
use serde::{Deserialize, Serialize};

use crate::description::Description;
use crate::subject::Subject;

/// Format 2 has answers about limits, and says that the learner looked beyond any language from the start.
pub const VERSION: u32 = 2;
/// How every journal starts.
pub const START: &str = r#"{"journal":"querent","#;
/// A few classes tell one ontology from another. Each answer is checked for its own.
const SAMPLED_CLASSES: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Header {
    journal: String,
    pub version: u32,
    #[serde(flatten)]
    pub description: Description,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symbols: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    small_questions: bool,
}

impl Header {
    pub fn of(subject: &Subject) -> Self {
        Self {
            journal: "querent".into(),
            version: VERSION,
            description: Description::of(&subject.vocabulary),
            symbols: subject.classes.iter().take(SAMPLED_CLASSES).cloned().collect(),
            small_questions: subject.has_small_questions,
        }
    }

    /// Fails with what an ontology lacks of the one that this is for.
    pub fn check_symbols(&self, resolver: &Resolver) -> Result<(), String> {
        for iri in &self.symbols {
            resolver.symbol(iri)?;
        }
        Ok(())
    }
}
