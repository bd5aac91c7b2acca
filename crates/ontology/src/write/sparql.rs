//! Concepts and conjunctive queries as SPARQL.

use super::instance::variable;
use crate::graph::Graph;
use crate::names::{Names, bracketed};

impl Names {
    /// Selects the answers to `query`, from a store that holds the entailed facts.
    pub fn sparql(&self, query: &Graph) -> String {
        let mut lines = Vec::new();
        for node in query.nodes() {
            for &class in query.classes(node) {
                lines.push(format!("?{} a {} .", variable(node), bracketed(self.iri(class))));
            }
            for &(role, to) in query.edges(node) {
                let (from, role, to) = role.forwards(variable(node), variable(to));
                lines.push(format!("?{from} {} ?{to} .", bracketed(self.iri(role.id()))));
            }
        }
        if lines.is_empty() {
            lines.push("?x ?property ?value .".into());
        }
        format!("SELECT DISTINCT ?x WHERE {{\n  {}\n}}", lines.join("\n  "))
    }
}
