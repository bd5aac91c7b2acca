//! Frontiers: the most specific instances that are strictly more general than a query. Every strictly
//! more general query in the language holds in one of them, and the query itself in none.

mod acyclic;
mod tree;

use querent_ontology::Graph;

use crate::background::Background;

impl Background {
    /// The frontier of a satisfiable `query`. It is complete if [`Self::has_frontiers`].
    pub fn frontier(&self, query: &Graph) -> Vec<Graph> {
        if self.language.is_tree() {
            tree::frontier(self, query)
        } else {
            acyclic::frontier(&self.core(query).facts())
        }
    }
}
