//! A graph as a data instance, as a tree, and atom by atom.

use super::{Graph, Node, ROOT};
use crate::{ClassId, Role};

/// One fact of an instance, or one condition of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    /// From the first node to the second.
    Edge(Node, Role, Node),
    /// The node has the class.
    Class(Node, ClassId),
}

impl Graph {
    /// The edges, and then the classes.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        let classes = self
            .nodes()
            .flat_map(|node| self.classes(node).iter().map(move |&it| Atom::Class(node, it)));
        self.all_edges().map(|(from, role, to)| Atom::Edge(from, role, to)).chain(classes)
    }

    /// Whether it has `atom`. An edge may be stored from either end.
    pub fn contains(&self, atom: Atom) -> bool {
        let has = |from: Node, role, to| self.edges(from).binary_search(&(role, to)).is_ok();
        match atom {
            Atom::Class(node, class) => self.has(node, class),
            Atom::Edge(from, role, to) => has(from, role, to) || has(to, !role, from),
        }
    }

    /// With `atoms` too.
    pub fn with(&self, atoms: impl IntoIterator<Item = Atom>) -> Self {
        let Self { mut classes, mut edges } = self.clone();
        for atom in atoms {
            match atom {
                Atom::Class(node, class) => classes[node].push(class),
                Atom::Edge(from, role, to) => edges[from].push((role, to)),
            }
        }
        let mut graph = Self::default();
        classes.into_iter().zip(edges).for_each(|(classes, edges)| _ = graph.push(classes, edges));
        graph
    }

    /// Without `atom`. All nodes stay.
    pub fn without(&self, atom: Atom) -> Self {
        let mut graph = self.clone();
        graph.retain(
            |node, it| Atom::Class(node, it) != atom,
            |from, role, to| Atom::Edge(from, role, to) != atom,
        );
        graph
    }

    /// The same nodes, without atoms.
    pub fn bare(&self) -> Self {
        Self { classes: vec![Vec::new(); self.len()], edges: vec![Vec::new(); self.len()] }
    }

    /// With each edge stored once, in the direction of its property.
    pub fn facts(&self) -> Self {
        self.bare().with(self.atoms().map(|atom| match atom {
            Atom::Edge(from, role, to) if role.is_inverse() => Atom::Edge(to, !role, from),
            other => other,
        }))
    }

    /// The facts that are connected to the root, whichever way the edges point.
    pub fn connected(&self) -> Self {
        self.mirrored().from_root(ROOT).facts()
    }

    /// If what is connected to the root has no cycle: that, with its edges leading from the root.
    pub fn tree(&self) -> Option<Self> {
        let mut tree = self.mirrored().from_root(ROOT);
        let is_tree = tree.all_edges().count() == 2 * (tree.len() - 1);
        tree.retain(|_, _| true, |from, _, to| from < to);
        is_tree.then_some(tree)
    }
}
