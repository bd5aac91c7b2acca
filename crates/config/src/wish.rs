//! A wish, as a user writes it.

use serde::{Deserialize, Serialize};

use crate::inputs::is_default;

/// What a solution should have, though it need not. It has either `wish` or `even`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    /// A statement, as in `known`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wish: Option<String>,
    /// What to share evenly among the people: a shift, `work` or `weekends`. Or else a list of counts or sums.
    #[serde(default, skip_serializing_if = "is_default")]
    pub even: Option<String>,
    /// What breaking it costs. For a count or a sum, that is for each unit.
    #[serde(default = "one")]
    pub weight: i64,
}

impl Wish {
    /// That `statement` holds.
    pub fn new(statement: impl Into<String>, weight: i64) -> Self {
        Self { wish: Some(statement.into()), even: None, weight }
    }
}

fn one() -> i64 {
    1
}
