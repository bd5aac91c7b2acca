//! An assignment, as a report shows it.

use querent_vocabulary::{Assignment, Vocabulary};
use serde::Serialize;
use serde_json::{Value, json};

/// An assignment. It serialises as a map from names to values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Example {
    values: Value,
    /// Such as `Mon night: Ann; Tue early: Bo`.
    #[serde(skip)]
    pub text: String,
}

impl Example {
    /// With the names of `vocabulary`.
    pub fn new(vocabulary: &Vocabulary, assignment: &Assignment) -> Self {
        Self {
            values: json!(assignment.named(vocabulary)),
            text: querent_wording::assignment(vocabulary, assignment),
        }
    }
}
