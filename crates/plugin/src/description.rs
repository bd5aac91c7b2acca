//! What a plugin says of itself, which both sides know.

use serde::{Deserialize, Serialize};

/// What a plugin does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It answers questions.
    Oracle,
    /// It chooses questions.
    Generator,
}

/// What a plugin says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    /// What it does.
    pub role: Role,
    /// One line about it.
    pub about: String,
    /// Each option's name, and what it does.
    pub options: Vec<(String, String)>,
}
