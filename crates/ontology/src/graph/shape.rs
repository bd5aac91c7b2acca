//! A graph as a data instance, as a tree, and atom by atom.

use super::labelled::{Graph, Node, ROOT};
use crate::concept::Role;
use crate::names::ClassId;

/// One fact of an instance, or one condition of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    /// From the first node to the second.
    Edge(Node, Role, Node),
    /// The node has the class.
    Class(Node, ClassId),
}

impl Atom {
    /// Whether it is an edge.
    pub fn is_edge(self) -> bool {
        matches!(self, Self::Edge(..))
    }

    /// The node that has the class, or that the edge leaves.
    pub fn node(self) -> Node {
        let (Self::Edge(node, ..) | Self::Class(node, _)) = self;
        node
    }

    /// The same fact, with an edge in the direction of its property.
    pub fn forwards(self) -> Self {
        match self {
            Self::Edge(from, role, to) => {
                let (from, role, to) = role.forwards(from, to);
                Self::Edge(from, role, to)
            }
            class => class,
        }
    }
}

impl Graph {
    /// The edges, and then the classes.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        let edges = self.all_edges().map(|(from, role, to)| Atom::Edge(from, role, to));
        edges.chain(self.all_classes().map(|(node, class)| Atom::Class(node, class)))
    }

    /// Whether it has `atom`. An edge may be stored from either end.
    pub fn contains(&self, atom: Atom) -> bool {
        match atom {
            Atom::Class(node, class) => self.has(node, class),
            Atom::Edge(from, role, to) => {
                self.has_edge(from, role, to) || self.has_edge(to, !role, from)
            }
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
        Self::from_unsorted(classes, edges)
    }

    /// Without `atom`. All nodes stay.
    pub fn without(&self, atom: Atom) -> Self {
        let mut graph = self.clone();
        graph.retain(
            |node, class| Atom::Class(node, class) != atom,
            |from, role, to| Atom::Edge(from, role, to) != atom,
        );
        graph
    }

    /// The same nodes, without atoms.
    pub fn bare(&self) -> Self {
        Self::with_nodes(self.len())
    }

    /// With each edge stored once, in the direction of its property.
    pub fn facts(&self) -> Self {
        self.bare().with(self.atoms().map(Atom::forwards))
    }

    /// The facts that are connected to the root, whichever way the edges point.
    pub fn connected(&self) -> Self {
        self.mirrored().from_root(ROOT).facts()
    }

    /// If what is connected to the root has no cycle: that, with its edges leading from the root.
    pub fn tree(&self) -> Option<Self> {
        let mut tree = self.mirrored().from_root(ROOT);
        // A tree has an edge for each node but the root, and here each is there twice.
        if tree.all_edges().count() != 2 * (tree.len() - 1) {
            return None;
        }
        tree.retain_edges(|from, _, to| from < to);
        Some(tree)
    }
}
