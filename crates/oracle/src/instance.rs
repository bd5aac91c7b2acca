//! What questions about concepts show.

use serde::{Deserialize, Serialize};

/// A rooted, labelled graph: a data instance, an EL or ELI concept, or a conjunctive query.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instance {
    /// The name of the node that it is about.
    pub root: String,
    /// Each the IRI of a class, and a node.
    #[serde(default)]
    pub classes: Vec<[String; 2]>,
    /// Each the IRI of a role, and the nodes that it leads from and to.
    #[serde(default)]
    pub roles: Vec<[String; 3]>,
}
