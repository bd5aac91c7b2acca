//! Graphs with IRIs for symbols, as they are sent to oracles and written in results.

use indexmap::IndexSet;
use querent_oracle::Instance;

use crate::graph::{Atom, Graph, Node, ROOT};
use crate::names::{Entity, Names, OWL, RoleId};

impl Names {
    /// The root is `x`, and the other nodes are `x1`, `x2` and so on.
    pub fn spell(&self, graph: &Graph) -> Instance {
        let classes =
            graph.all_classes().map(|(node, class)| [self.iri(class).to_owned(), variable(node)]);
        let roles = graph.all_edges().map(|(from, role, to)| {
            let (from, role, to) = role.forwards(from, to);
            [self.iri(role.id()).to_owned(), variable(from), variable(to)]
        });
        Instance { root: variable(ROOT), classes: classes.collect(), roles: roles.collect() }
    }

    /// The graph of an instance, or the IRI in it that is not known.
    pub fn graph<'a>(&self, instance: &'a Instance) -> Result<Graph, &'a str> {
        let mut nodes = IndexSet::from([&instance.root]);
        let mut node = |name| {
            let (node, _) = nodes.insert_full(name);
            node
        };

        let mut atoms = Vec::new();
        for [class, at] in &instance.classes {
            if class.strip_prefix(OWL) != Some("Thing") {
                atoms.push(Atom::Class(node(at), self.required(class)?));
            }
        }
        for [role, from, to] in &instance.roles {
            atoms.push(Atom::Edge(node(from), self.required::<RoleId>(role)?.into(), node(to)));
        }
        Ok(Graph::with_nodes(nodes.len()).with(atoms))
    }

    fn required<'a, E: Entity>(&self, iri: &'a str) -> Result<E, &'a str> {
        self.get(iri).ok_or(iri)
    }
}

pub fn variable(node: Node) -> String {
    if node == ROOT { "x".into() } else { format!("x{node}") }
}
