//! Graphs with IRIs for symbols, as they are sent to oracles and written in results.

use indexmap::IndexSet;
use querent_oracle::Instance;

use crate::names::OWL;
use crate::{Graph, Names, Node, ROOT, Role, RoleId};

impl Names {
    /// The root is `x`, and the other nodes are `x1`, `x2` and so on.
    pub fn spell(&self, graph: &Graph) -> Instance {
        let name = |node: Node| if node == ROOT { "x".into() } else { format!("x{node}") };
        let classes = graph.nodes().flat_map(|node| {
            graph.classes(node).iter().map(move |&class| [self.iri(class).to_owned(), name(node)])
        });
        let roles = graph.all_edges().map(|(from, role, to)| {
            let (from, to) = if role.is_inverse() { (to, from) } else { (from, to) };
            [self.iri(role.id()).to_owned(), name(from), name(to)]
        });
        Instance { root: name(ROOT), classes: classes.collect(), roles: roles.collect() }
    }

    /// The graph of an instance, or the IRI in it that is not known.
    pub fn graph<'a>(&self, instance: &'a Instance) -> Result<Graph, &'a str> {
        let (mut graph, mut nodes) = (Graph::top(), IndexSet::from([&*instance.root]));
        let mut node = |graph: &mut Graph, name: &'a str| match nodes.insert_full(name) {
            (_, true) => graph.push(Vec::new(), Vec::new()),
            (node, false) => node,
        };
        for [class, at] in
            instance.classes.iter().filter(|it| it[0].strip_prefix(OWL) != Some("Thing"))
        {
            let at = node(&mut graph, at);
            graph.add_class(at, self.get(class).ok_or(&**class)?);
        }
        for [role, from, to] in &instance.roles {
            let (from, to) = (node(&mut graph, from), node(&mut graph, to));
            graph.add_edge(from, Role::from(self.get::<RoleId>(role).ok_or(&**role)?), to);
        }
        Ok(graph)
    }
}
