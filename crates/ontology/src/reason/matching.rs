//! Homomorphisms from a connected query into a universal model.
//!
//! The query's spanning tree is matched with memory, which settles a tree. Only the nodes that lead
//! to a cycle are searched by backtracking.

use rustc_hash::FxHashMap;

use super::universal::{Element, Universal};
use crate::concept::Role;
use crate::graph::{Effort, GaveUp, Graph, Node, ROOT};

/// How many classes are looked up in one step of [`Effort`].
const CLASSES_PER_STEP: usize = 4;

impl Universal {
    /// Whether `element` is an answer to `query`. What is not connected to its root is ignored.
    pub fn answers(
        &mut self,
        query: &Graph,
        element: Element,
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        let query = query.mirrored().from_root(ROOT);
        let arrivals: Vec<_> = query.nodes().map(|node| arrival(&query, node)).collect();
        let mut matching = Matching {
            model: self,
            searched: leading_to_cycles(&query, &arrivals),
            images: vec![element; query.len()],
            subtree_matches: FxHashMap::default(),
            query,
            arrivals,
        };
        Ok(matching.matches_subtree(ROOT, element, effort)? && matching.extend(0, effort)?)
    }
}

/// The edge of the spanning tree that leads to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Arrival {
    parent: Node,
    role: Role,
}

struct Matching<'a> {
    model: &'a mut Universal,
    /// Numbered breadth first, and with every edge from both its ends.
    query: Graph,
    /// By node. The root's means nothing.
    arrivals: Vec<Arrival>,
    /// The nodes that are on a cycle or lead to one, in order.
    searched: Vec<Node>,
    /// By node, for those that have been placed.
    images: Vec<Element>,
    subtree_matches: FxHashMap<(Node, Element), bool>,
}

impl Matching<'_> {
    /// Whether the spanning tree below `node` can be matched at `element`.
    fn matches_subtree(
        &mut self,
        node: Node,
        element: Element,
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        let wanted = self.query.classes(node);
        effort.spend(1 + wanted.len() / CLASSES_PER_STEP)?;
        let classes = self.model.classes(element);
        if wanted.iter().any(|class| classes.binary_search(class).is_err()) {
            return Ok(false);
        }
        if let Some(&matches) = self.subtree_matches.get(&(node, element)) {
            return Ok(matches);
        }

        let mut matches = true;
        for position in 0..self.query.edges(node).len() {
            let (role, to) = self.query.edges(node)[position];
            let is_child = to > node && self.arrivals[to] == Arrival { parent: node, role };
            if is_child && !self.any_image(to, element, effort, |_, _, _| Ok(true))? {
                matches = false;
                break;
            }
        }
        self.subtree_matches.insert((node, element), matches);
        Ok(matches)
    }

    /// Whether the searched nodes from `position` on can be placed.
    fn extend(&mut self, position: usize, effort: &mut Effort) -> Result<bool, GaveUp> {
        let Some(&node) = self.searched.get(position) else { return Ok(true) };
        let place = |matching: &mut Self, image: Element, effort: &mut Effort| {
            matching.images[node] = image;
            let edges = matching.model.edges(image);
            let fits = edges_back(&matching.query, node)
                .all(|(role, to)| edges.binary_search(&(role, matching.images[to])).is_ok());
            Ok(fits && matching.extend(position + 1, effort)?)
        };
        if node == ROOT {
            place(self, self.images[ROOT], effort)
        } else {
            self.any_image(node, self.images[self.arrivals[node].parent], effort, place)
        }
    }

    /// Whether `test` accepts a place for `node`, given that its parent is at `element`.
    fn any_image(
        &mut self,
        node: Node,
        element: Element,
        effort: &mut Effort,
        test: impl Fn(&mut Self, Element, &mut Effort) -> Result<bool, GaveUp>,
    ) -> Result<bool, GaveUp> {
        let wanted = self.arrivals[node].role;
        let edges = self.model.edges(element);
        let first = edges.partition_point(|&(role, _)| role < wanted);
        for &(_, image) in edges[first..].iter().take_while(|&&(role, _)| role == wanted) {
            if self.matches_subtree(node, image, effort)? && test(self, image, effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The edges from `node` to itself and to earlier nodes.
fn edges_back(query: &Graph, node: Node) -> impl Iterator<Item = (Role, Node)> {
    query.edges(node).iter().copied().filter(move |&(_, to)| to <= node)
}

/// A node's parent is its earliest neighbour.
fn arrival(query: &Graph, node: Node) -> Arrival {
    match edges_back(query, node).min_by_key(|&(_, to)| to) {
        Some((back, parent)) => Arrival { parent, role: !back },
        None => Arrival { parent: ROOT, role: Role(0) },
    }
}

fn leading_to_cycles(query: &Graph, arrivals: &[Arrival]) -> Vec<Node> {
    let mut leads_to_cycle = vec![false; query.len()];
    for node in query.nodes().rev() {
        let tree_edges = if node == ROOT { 0 } else { 1 };
        if edges_back(query, node).count() > tree_edges {
            leads_to_cycle[node] = true;
            for (_, earlier) in edges_back(query, node) {
                leads_to_cycle[earlier] = true;
            }
        }
        leads_to_cycle[arrivals[node].parent] |= leads_to_cycle[node];
    }
    query.nodes().filter(|&node| leads_to_cycle[node]).collect()
}
