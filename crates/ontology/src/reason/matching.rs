//! Homomorphisms from a connected query into a universal model.
//!
//! The query's spanning tree is matched with memory, which settles a tree. Only the nodes that lead
//! to a cycle are searched by backtracking.

use rustc_hash::FxHashMap;

use super::{Element, Universal};
use crate::{Effort, GaveUp, Graph, Node, ROOT, Role};

struct Matching<'a> {
    model: &'a mut Universal,
    /// Numbered breadth first, and with every edge from both its ends.
    query: Graph,
    /// By node: its parent in the spanning tree, and the role from there.
    parents: Vec<(Node, Role)>,
    /// The nodes that are on a cycle or lead to one, in order.
    searched: Vec<Node>,
    images: Vec<Element>,
    known: FxHashMap<(Node, Element), bool>,
}

impl Universal {
    /// Whether `element` is an answer to `query`. What is not connected to its root is ignored.
    pub fn answers(
        &mut self,
        query: &Graph,
        element: Element,
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        let query = query.mirrored().from_root(ROOT);
        let earlier = |node: Node| query.edges(node).iter().filter(move |edge| edge.1 <= node);
        let parent = |node| {
            earlier(node).min_by_key(|edge| edge.1).map_or((ROOT, Role(0)), |it| (it.1, !it.0))
        };
        let parents: Vec<_> = query.nodes().map(parent).collect();
        let mut is_searched = vec![false; query.len()];
        for node in query.nodes().rev() {
            if earlier(node).count() > usize::from(node != ROOT) {
                is_searched[node] = true;
                earlier(node).for_each(|edge| is_searched[edge.1] = true);
            }
            is_searched[parents[node].0] |= is_searched[node];
        }
        let searched = query.nodes().filter(|&node| is_searched[node]).collect();
        let images = vec![element; query.len()];
        let mut matching =
            Matching { model: self, query, parents, searched, images, known: FxHashMap::default() };
        Ok(matching.holds(ROOT, element, effort)? && matching.extend(0, effort)?)
    }
}

impl Matching<'_> {
    /// Whether the spanning tree below `node` can be matched at `element`.
    fn holds(&mut self, node: Node, element: Element, effort: &mut Effort) -> Result<bool, GaveUp> {
        effort.spend(1 + self.query.classes(node).len() / 4)?;
        let classes = self.model.classes(element);
        if self.query.classes(node).iter().any(|class| classes.binary_search(class).is_err()) {
            return Ok(false);
        } else if let Some(&holds) = self.known.get(&(node, element)) {
            return Ok(holds);
        }
        let mut holds = true;
        for position in 0..self.query.edges(node).len() {
            let (role, child) = self.query.edges(node)[position];
            if holds && child > node && self.parents[child] == (node, role) {
                holds = self.any_image(child, element, effort, |_, _, _| Ok(true))?;
            }
        }
        self.known.insert((node, element), holds);
        Ok(holds)
    }

    /// Whether the searched nodes from `position` on can be placed.
    fn extend(&mut self, position: usize, effort: &mut Effort) -> Result<bool, GaveUp> {
        let Some(&node) = self.searched.get(position) else { return Ok(true) };
        let place = |matching: &mut Self, image: Element, effort: &mut Effort| {
            matching.images[node] = image;
            let edges = matching.model.edges(image);
            let mut earlier = matching.query.edges(node).iter().filter(|edge| edge.1 <= node);
            let fits = earlier
                .all(|&(role, to)| edges.binary_search(&(role, matching.images[to])).is_ok());
            Ok(fits && matching.extend(position + 1, effort)?)
        };
        match node {
            ROOT => place(self, self.images[ROOT], effort),
            _ => self.any_image(node, self.images[self.parents[node].0], effort, place),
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
        let (edges, role) = (self.model.edges(element), self.parents[node].1);
        let along = edges[edges.partition_point(|edge| edge.0 < role)..].iter();
        for &(_, image) in along.take_while(|edge| edge.0 == role) {
            if self.holds(node, image, effort)? && test(self, image, effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
