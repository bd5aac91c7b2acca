//! Frontiers: the most specific instances that are strictly more general than a query. Every strictly
//! more general query in the language holds in one of them, and the query itself in none.

mod acyclic;
mod tree;

use querent_ontology::Graph;

use crate::Background;
use tree::Weakenings;

impl Background {
    /// The frontier of a satisfiable `query`. It is complete if [`Self::has_frontiers`].
    pub fn frontier(&self, query: &Graph) -> Vec<Graph> {
        match self.language.is_tree() {
            true => Weakenings::new(self, query).map_or_else(Vec::new, |mut it| it.frontier()),
            false => acyclic::frontier(&self.core(query).facts()),
        }
    }
}
