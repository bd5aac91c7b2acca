//! The universal model in which no anonymous individual is shared. It is infinite, so it is built as
//! it is explored. Unlike the compact model, it is exact for inverse roles and for cycles.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::canonical::CanonicalModel;
use super::roles::Roles;
use super::rules::Rules;
use crate::concept::Role;
use crate::graph::{Graph, Node};
use crate::names::ClassId;
use crate::stop::{Poller, Stopped};

/// An element's number. Those of the compact model's nodes that are not anonymous keep theirs.
pub type Element = usize;

/// A [`CanonicalModel`] with its anonymous part unravelled, and with every edge from both its ends.
#[derive(Clone, Debug)]
pub struct Universal {
    rules: Arc<Rules>,
    compact: CanonicalModel,
    elements: Vec<Record>,
}

#[derive(Clone, Debug)]
struct Record {
    /// The node of the compact model that it is a copy of.
    original: Node,
    parent: Option<(Element, Role)>,
    /// Until it is explored, only those that do not lead to its children.
    edges: Rc<[(Role, Element)]>,
    is_explored: bool,
}

impl Universal {
    pub(super) fn new(
        rules: Arc<Rules>,
        compact: CanonicalModel,
        poller: &mut Poller,
    ) -> Result<Self, Stopped> {
        let mut among_named = vec![Vec::new(); compact.graph.len()];
        for (from, role, to) in compact.graph.all_edges() {
            poller.tick()?;
            if !compact.is_anonymous(from) && !compact.is_anonymous(to) {
                among_named[from].push((role, to));
                among_named[to].push((!role, from));
            }
        }

        let mut elements = Vec::with_capacity(among_named.len());
        for (original, edges) in among_named.into_iter().enumerate() {
            poller.tick()?;
            let edges = edges.into();
            elements.push(Record { original, parent: None, edges, is_explored: false });
        }
        Ok(Self { rules, compact, elements })
    }

    /// The model that it unravels.
    pub fn compact(&self) -> &CanonicalModel {
        &self.compact
    }

    /// An element's classes, sorted.
    pub fn classes(&self, element: Element) -> &[ClassId] {
        self.compact.graph.classes(self.original(element))
    }

    /// For an anonymous element: its parent, and the strongest role from there.
    pub fn parent(&self, element: Element) -> Option<(Element, Role)> {
        self.elements[element].parent
    }

    /// An element's edges, sorted.
    pub fn edges(&mut self, element: Element) -> Rc<[(Role, Element)]> {
        self.explore(element);
        self.elements[element].edges.clone()
    }

    /// The named part, and the anonymous part down to `depth`. Node `n` is element `n`.
    pub fn unravelled(mut self, depth: usize) -> Graph {
        let nodes = self.compact.graph.nodes();
        let mut level = nodes.filter(|&node| !self.compact.is_anonymous(node)).collect_vec();
        for _ in 0..depth {
            let first_child = self.elements.len();
            for element in level {
                self.explore(element);
            }
            level = (first_child..self.elements.len()).collect();
        }

        let mut graph = Graph::default();
        for (element, record) in self.elements.iter().enumerate() {
            graph.push(self.classes(element).to_vec(), record.edges.to_vec());
        }
        graph
    }

    /// The node of the compact model that it is a copy of.
    pub(super) fn original(&self, element: Element) -> Node {
        self.elements[element].original
    }

    /// Makes an element's children, unless it has them.
    fn explore(&mut self, element: Element) {
        if self.elements[element].is_explored {
            return;
        }
        let roles = &self.rules.roles;
        let mut edges = self.elements[element].edges.to_vec();
        let onward = self.compact.graph.edges(self.original(element)).iter();
        let by_target = onward.map(|&(role, to)| (to, role)).sorted_unstable();

        for parallel in by_target.as_slice().chunk_by(|(one, _), (other, _)| one == other) {
            for &(to, role) in parallel {
                if !self.compact.is_anonymous(to) {
                    edges.push((role, to));
                } else if !parallel.iter().any(|&(_, other)| supersedes(roles, other, role)) {
                    let child = self.elements.len();
                    edges.extend(roles.named_above(role).map(|above| (above, child)));
                    let back = roles.named_above(role).map(|above| (!above, element));
                    self.elements.push(Record {
                        original: to,
                        parent: Some((element, role)),
                        edges: back.sorted_unstable().collect(),
                        is_explored: false,
                    });
                }
            }
        }

        edges.sort_unstable();
        edges.dedup();
        let record = &mut self.elements[element];
        record.edges = edges.into();
        record.is_explored = true;
    }
}

/// Whether a child by `role` makes one by `other` needless. Of equivalent roles, the first does.
fn supersedes(roles: &Roles, role: Role, other: Role) -> bool {
    roles.is_below(role, other) && (role < other || !roles.is_below(other, role))
}
