//! A journal's first line: its format, and enough of its problem to tell another from it.

use std::sync::Arc;

use querent_oracle::Resolver;
use querent_settings::loose;
use querent_vocabulary::{Declaration, Vocabulary};
use serde::{Deserialize, Serialize};

/// Format 2 has answers about limits, and says that the learner looked beyond any language from the start.
pub const VERSION: u32 = 2;
/// How every journal starts.
pub const START: &str = r#"{"journal":"querent","#;
/// A few classes tell one ontology from another. Each answer is checked for its own.
const SAMPLED_CLASSES: usize = 5;

/// What the questions are about. The part for the other kind of problem is empty.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// The variables and their domains.
    pub vocabulary: Arc<Vocabulary>,
    /// The IRIs of the ontology's classes.
    pub classes: Vec<String>,
    /// Those of its roles.
    pub roles: Vec<String>,
}

impl Subject {
    pub(crate) fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.vocabulary, self.classes.iter().chain(&self.roles).map(String::as_str))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    journal: String,
    pub version: u32,
    /// A problem has to have these, and may have more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variables: Vec<Variable>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symbols: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Variable {
    name: String,
    shape: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    headings: Vec<Vec<String>>,
}

impl Header {
    pub fn of(subject: &Subject) -> Self {
        let variables = subject.vocabulary.arrays().iter().map(|array| {
            let Declaration { name, shape, headings, .. } = array.declaration.clone();
            Variable { name, shape, headings }
        });
        Self {
            journal: "querent".into(),
            version: VERSION,
            variables: variables.collect(),
            symbols: subject.classes.iter().take(SAMPLED_CLASSES).cloned().collect(),
        }
    }

    /// Fails with what a problem lacks of the one that this is for.
    pub fn check(&self, vocabulary: &Vocabulary, resolver: &Resolver) -> Result<(), String> {
        if self.variables.is_empty() != vocabulary.is_empty() {
            return Err("it is about the other kind of problem".into());
        }
        for iri in &self.symbols {
            resolver.check_symbol(iri)?;
        }
        for variable in &self.variables {
            variable.check(vocabulary)?;
        }
        Ok(())
    }
}

impl Variable {
    fn check(&self, vocabulary: &Vocabulary) -> Result<(), String> {
        let name = &self.name;
        let Some(array) = vocabulary.array_named(name) else {
            return Err(format!("there is no variable `{name}`"));
        };
        let now = &array.declaration;
        let has_shrunk = now.shape.len() != self.shape.len()
            || now.shape.iter().zip(&self.shape).any(|(now, then)| now < then);
        let has_moved = now.headings.iter().zip(&self.headings).any(|(now, then)| moved(now, then));
        if has_shrunk || has_moved {
            return Err(format!("`{name}` had another shape, or its headings had another order"));
        }
        Ok(())
    }
}

/// Whether a heading of `then` has another position `now`.
fn moved(now: &[String], then: &[String]) -> bool {
    then.iter().enumerate().any(|(old, heading)| {
        now.iter().position(|it| loose(it) == loose(heading)).is_some_and(|new| new != old)
    })
}
