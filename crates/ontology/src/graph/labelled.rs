//! The graph itself: building it, looking into it and walking through it.

use std::convert::Infallible;
use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::concept::{Concept, Role};
use crate::names::ClassId;

/// A node's number.
pub type Node = usize;

/// The root of a graph that has one.
pub const ROOT: Node = 0;

/// Nodes with classes, and edges with roles. An edge with an inverse role is the fact that runs
/// the other way, seen from its end; so an ELI concept is a tree whose edges lead from the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    /// By node, sorted.
    pub(super) classes: Vec<Vec<ClassId>>,
    /// By node, sorted.
    pub(super) edges: Vec<Vec<(Role, Node)>>,
}

impl Graph {
    /// One bare node: the concept ⊤.
    pub fn top() -> Self {
        Self::with_nodes(1)
    }

    /// So many bare nodes.
    pub fn with_nodes(count: usize) -> Self {
        Self { classes: vec![Vec::new(); count], edges: vec![Vec::new(); count] }
    }

    /// The tree of an ELI concept, or `None` if it is none.
    pub fn of(concept: &Concept) -> Option<Self> {
        let mut tree = Self::top();
        let mut pending = vec![(ROOT, concept)];
        while let Some((node, concept)) = pending.pop() {
            match concept {
                Concept::Top => {}
                Concept::Class(class) => tree.add_class(node, *class),
                Concept::And(parts) => pending.extend(parts.iter().map(|part| (node, part))),
                Concept::Some(role, filler) => pending.push((tree.add_child(node, *role), filler)),
                _ => return None,
            }
        }
        Some(tree)
    }

    /// The concept that the edges from `node` spell. They must not run in a circle.
    pub fn concept(&self, node: Node) -> Concept {
        let classes = self.classes(node).iter().map(|&class| Concept::Class(class));
        let edges =
            self.edges(node).iter().map(|&(role, to)| Concept::some(role, self.concept(to)));
        Concept::and(classes.chain(edges))
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// Whether it has no nodes.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// The number of atoms: classes on nodes, and edges.
    pub fn size(&self) -> usize {
        self.nodes().map(|node| self.classes(node).len() + self.edges(node).len()).sum()
    }

    /// Its nodes.
    pub fn nodes(&self) -> Range<Node> {
        0..self.len()
    }

    /// A node's classes, sorted.
    pub fn classes(&self, node: Node) -> &[ClassId] {
        &self.classes[node]
    }

    /// Whether `node` has `class`.
    pub fn has(&self, node: Node, class: ClassId) -> bool {
        self.classes[node].binary_search(&class).is_ok()
    }

    /// Whether it has this edge, stored from this end.
    pub fn has_edge(&self, from: Node, role: Role, to: Node) -> bool {
        self.edges[from].binary_search(&(role, to)).is_ok()
    }

    /// The edges from a node, sorted.
    pub fn edges(&self, node: Node) -> &[(Role, Node)] {
        &self.edges[node]
    }

    /// The edges from a node that have `role`.
    pub fn along(&self, node: Node, role: Role) -> &[(Role, Node)] {
        let edges = self.edges(node);
        let edges = &edges[edges.partition_point(|&(other, _)| other < role)..];
        &edges[..edges.partition_point(|&(other, _)| other == role)]
    }

    /// The edges from a node, in groups that have one role.
    pub(super) fn edges_by_role(&self, node: Node) -> impl Iterator<Item = &[(Role, Node)]> {
        self.edges(node).chunk_by(|(one, _), (other, _)| one == other)
    }

    /// Every class, with its node first.
    pub fn all_classes(&self) -> impl Iterator<Item = (Node, ClassId)> {
        self.nodes().flat_map(|node| self.classes(node).iter().map(move |&class| (node, class)))
    }

    /// Every edge, with its source first.
    pub fn all_edges(&self) -> impl Iterator<Item = (Node, Role, Node)> {
        self.nodes()
            .flat_map(|from| self.edges(from).iter().map(move |&(role, to)| (from, role, to)))
    }

    /// Adds a node. Its edges may lead to nodes that are added later.
    pub fn push(&mut self, mut classes: Vec<ClassId>, mut edges: Vec<(Role, Node)>) -> Node {
        classes.sort_unstable();
        classes.dedup();
        edges.sort_unstable();
        edges.dedup();
        self.classes.push(classes);
        self.edges.push(edges);
        self.len() - 1
    }

    /// Adds a bare node, and an edge to it.
    pub fn add_child(&mut self, parent: Node, role: Role) -> Node {
        let child = self.push(Vec::new(), Vec::new());
        self.add_edge(parent, role, child);
        child
    }

    /// Adds a class, unless it is there.
    pub fn add_class(&mut self, node: Node, class: ClassId) {
        insert(&mut self.classes[node], class);
    }

    /// Adds an edge, unless it is there.
    pub fn add_edge(&mut self, from: Node, role: Role, to: Node) {
        insert(&mut self.edges[from], (role, to));
    }

    /// Keeps the classes and the edges that pass. All nodes stay.
    pub fn retain(
        &mut self,
        mut keeps_class: impl FnMut(Node, ClassId) -> bool,
        mut keeps_edge: impl FnMut(Node, Role, Node) -> bool,
    ) {
        for node in self.nodes() {
            self.classes[node].retain(|&class| keeps_class(node, class));
            self.edges[node].retain(|&(role, to)| keeps_edge(node, role, to));
        }
    }

    /// Keeps the edges that pass.
    pub fn retain_edges(&mut self, keeps_edge: impl FnMut(Node, Role, Node) -> bool) {
        self.retain(|_, _| true, keeps_edge);
    }

    /// With each edge also from its other end.
    pub fn mirrored(&self) -> Self {
        let Self { classes, mut edges } = self.clone();
        for (from, role, to) in self.all_edges() {
            edges[to].push((!role, from));
        }
        Self::from_unsorted(classes, edges)
    }

    /// What `root` leads to, numbered breadth first.
    pub fn from_root(&self, root: Node) -> Self {
        Self::explore(root, |node| (self.classes(node).to_vec(), self.edges(node).to_vec()))
    }

    /// The graph that `describe` spells from `root` on, numbered breadth first.
    pub fn explore<K: Copy + Eq + Hash>(
        root: K,
        mut describe: impl FnMut(K) -> (Vec<ClassId>, Vec<(Role, K)>),
    ) -> Self {
        let Ok(graph) = Self::try_explore::<K, Infallible>(root, |key| Ok(describe(key)));
        graph
    }

    /// The length of the longest path, or `None` if there is a cycle.
    pub fn height(&self) -> Option<usize> {
        // By node: how many of the edges to it have not been followed.
        let mut incoming = vec![0; self.len()];
        for (_, _, to) in self.all_edges() {
            incoming[to] += 1;
        }

        let mut ready: Vec<Node> = self.nodes().filter(|&node| incoming[node] == 0).collect();
        let mut depths = vec![0; self.len()];
        while let Some(node) = ready.pop() {
            for &(_, to) in self.edges(node) {
                depths[to] = depths[to].max(depths[node] + 1);
                incoming[to] -= 1;
                if incoming[to] == 0 {
                    ready.push(to);
                }
            }
        }

        let has_cycle = incoming.iter().any(|&left| left > 0);
        if has_cycle { None } else { Some(depths.into_iter().max().unwrap_or(0)) }
    }

    /// [`Self::explore`], which ends at the first error.
    pub(super) fn try_explore<K: Copy + Eq + Hash, E>(
        root: K,
        mut describe: impl FnMut(K) -> Result<(Vec<ClassId>, Vec<(Role, K)>), E>,
    ) -> Result<Self, E> {
        let mut graph = Self::default();
        let mut reached = IndexSet::<K, FxBuildHasher>::from_iter([root]);
        while let Some(&key) = reached.get_index(graph.len()) {
            let (classes, edges) = describe(key)?;
            let numbered = edges.into_iter().map(|(role, to)| {
                let (node, _) = reached.insert_full(to);
                (role, node)
            });
            graph.push(classes, numbered.collect());
        }
        Ok(graph)
    }

    /// Both are by node.
    pub(super) fn from_unsorted(classes: Vec<Vec<ClassId>>, edges: Vec<Vec<(Role, Node)>>) -> Self {
        let mut graph = Self::default();
        for (classes, edges) in classes.into_iter().zip(edges) {
            graph.push(classes, edges);
        }
        graph
    }
}

fn insert<T: Ord>(sorted: &mut Vec<T>, item: T) {
    if let Err(place) = sorted.binary_search(&item) {
        sorted.insert(place, item);
    }
}
