//! Concepts and conjunctive queries as SPARQL.

use crate::names::bracketed;
use crate::{Graph, Names, Node, ROOT};

impl Names {
    /// Selects the answers to `query`, from a store that holds the entailed facts.
    pub fn sparql(&self, query: &Graph) -> String {
        let variable = |node: Node| if node == ROOT { "?x".into() } else { format!("?x{node}") };
        let mut lines = Vec::new();
        for node in query.nodes() {
            for &class in query.classes(node) {
                lines.push(format!("{} a {} .", variable(node), bracketed(self.iri(class))));
            }
            for &(role, to) in query.edges(node) {
                let (from, to) = if role.is_inverse() { (to, node) } else { (node, to) };
                lines.push(format!(
                    "{} {} {} .",
                    variable(from),
                    bracketed(self.iri(role.id())),
                    variable(to)
                ));
            }
        }
        if lines.is_empty() {
            lines.push("?x ?property ?value .".into());
        }
        format!("SELECT DISTINCT ?x WHERE {{\n  {}\n}}", lines.join("\n  "))
    }
}
