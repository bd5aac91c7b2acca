//! Labelled graphs. One type serves for data instances, models, concepts and queries.

mod effort;
mod product;
mod reduce;
mod shape;
mod simulation;

use std::ops::Range;

pub use effort::{Effort, GaveUp};
use indexmap::IndexSet;
pub use product::Product;
use rustc_hash::FxBuildHasher;
pub use shape::Atom;
pub use simulation::{Lack, Simulation};

use crate::{ClassId, Concept, Role};

/// A node's number.
pub type Node = usize;

/// The root of a graph that has one.
pub const ROOT: Node = 0;

/// Nodes with classes, and edges with roles. An edge with an inverse role is the fact that runs
/// the other way, seen from its end; so an ELI concept is a tree whose edges lead from the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    /// Both are by node, and sorted.
    classes: Vec<Vec<ClassId>>,
    edges: Vec<Vec<(Role, Node)>>,
}

impl Graph {
    /// One bare node: the concept ⊤.
    pub fn top() -> Self {
        Self { classes: vec![Vec::new()], edges: vec![Vec::new()] }
    }

    /// The tree of an ELI concept, or `None` if it is none.
    pub fn of(concept: &Concept) -> Option<Self> {
        let (mut tree, mut pending) = (Self::top(), vec![(ROOT, concept)]);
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

    /// The edges from a node, sorted.
    pub fn edges(&self, node: Node) -> &[(Role, Node)] {
        &self.edges[node]
    }

    /// The edges from a node that have `role`.
    pub fn along(&self, node: Node, role: Role) -> &[(Role, Node)] {
        let edges = self.edges(node);
        let edges = &edges[edges.partition_point(|edge| edge.0 < role)..];
        &edges[..edges.partition_point(|edge| edge.0 == role)]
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
        mut class: impl FnMut(Node, ClassId) -> bool,
        mut edge: impl FnMut(Node, Role, Node) -> bool,
    ) {
        for node in self.nodes() {
            self.classes[node].retain(|&it| class(node, it));
            self.edges[node].retain(|&(role, to)| edge(node, role, to));
        }
    }

    /// With each edge also from its other end.
    pub fn mirrored(&self) -> Self {
        let mut edges = self.edges.clone();
        self.all_edges().for_each(|(from, role, to)| edges[to].push((!role, from)));
        let mut mirrored = Self::default();
        self.classes
            .iter()
            .zip(edges)
            .for_each(|(classes, edges)| _ = mirrored.push(classes.clone(), edges));
        mirrored
    }

    /// What `root` leads to, numbered breadth first.
    pub fn from_root(&self, root: Node) -> Self {
        Self::explore(root, |node| (self.classes(node).to_vec(), self.edges(node).to_vec()))
    }

    /// The graph that `describe` spells from `root` on, numbered breadth first.
    pub fn explore<K: Copy + Eq + std::hash::Hash>(
        root: K,
        mut describe: impl FnMut(K) -> (Vec<ClassId>, Vec<(Role, K)>),
    ) -> Self {
        let (mut graph, mut reached) = (Self::default(), IndexSet::<K, FxBuildHasher>::default());
        reached.insert(root);
        while let Some(&key) = reached.get_index(graph.len()) {
            let (classes, edges) = describe(key);
            graph.push(
                classes,
                edges.into_iter().map(|(role, to)| (role, reached.insert_full(to).0)).collect(),
            );
        }
        graph
    }

    /// The length of the longest path, or `None` if there is a cycle.
    pub fn height(&self) -> Option<usize> {
        let mut sources = vec![0; self.len()];
        self.all_edges().for_each(|(_, _, to)| sources[to] += 1);
        let mut ready: Vec<Node> = self.nodes().filter(|&node| sources[node] == 0).collect();
        let mut depths = vec![0; self.len()];
        while let Some(node) = ready.pop() {
            for &(_, to) in self.edges(node) {
                depths[to] = depths[to].max(depths[node] + 1);
                sources[to] -= 1;
                ready.extend((sources[to] == 0).then_some(to));
            }
        }
        sources.iter().all(|&left| left == 0).then(|| depths.into_iter().max().unwrap_or(0))
    }
}

fn insert<T: Ord>(sorted: &mut Vec<T>, item: T) {
    if let Err(place) = sorted.binary_search(&item) {
        sorted.insert(place, item);
    }
}
