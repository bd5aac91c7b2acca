//! The universal model in which no anonymous individual is shared. It is infinite, so it is built as
//! it is explored. Unlike the compact model, it is exact for inverse roles and for cycles.

use std::rc::Rc;
use std::sync::Arc;

use super::rules::Rules;
use super::{CanonicalModel, Origin};
use crate::{ClassId, Graph, Node, Role};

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
    node: Node,
    parent: Option<(Element, Role)>,
    /// Until it is explored, only those that do not lead to its children.
    edges: Rc<[(Role, Element)]>,
    is_explored: bool,
}

impl Universal {
    pub(super) fn new(rules: Arc<Rules>, compact: CanonicalModel) -> Self {
        let is_named = |node: Node| compact.origins[node] != Origin::Anonymous;
        let mut edges = vec![Vec::new(); compact.graph.len()];
        for (from, role, to) in
            compact.graph.all_edges().filter(|it| is_named(it.0) && is_named(it.2))
        {
            edges[from].push((role, to));
            edges[to].push((!role, from));
        }
        let record = |(node, edges): (Node, Vec<_>)| Record {
            node,
            parent: None,
            edges: edges.into(),
            is_explored: false,
        };
        Self { rules, elements: edges.into_iter().enumerate().map(record).collect(), compact }
    }

    /// The model that it unravels.
    pub fn compact(&self) -> &CanonicalModel {
        &self.compact
    }

    /// An element's classes, sorted.
    pub fn classes(&self, element: Element) -> &[ClassId] {
        self.compact.graph.classes(self.elements[element].node)
    }

    /// The node of the compact model that it is a copy of.
    pub(super) fn kind(&self, element: Element) -> Node {
        self.elements[element].node
    }

    /// For an anonymous element: its parent, and the strongest role from there.
    pub fn parent(&self, element: Element) -> Option<(Element, Role)> {
        self.elements[element].parent
    }

    /// An element's edges, sorted.
    pub fn edges(&mut self, element: Element) -> Rc<[(Role, Element)]> {
        if !self.elements[element].is_explored {
            self.explore(element);
        }
        self.elements[element].edges.clone()
    }

    /// The named part, and the anonymous part down to `depth`. Node `n` is element `n`.
    pub fn unravelled(mut self, depth: usize) -> Graph {
        let is_named = |&node: &Node| self.compact.origins[node] != Origin::Anonymous;
        let mut level: Vec<Element> = self.compact.graph.nodes().filter(is_named).collect();
        for _ in 0..depth {
            let start = self.elements.len();
            level.into_iter().for_each(|element| _ = self.edges(element));
            level = (start..self.elements.len()).collect();
        }
        let mut graph = Graph::default();
        for (element, record) in self.elements.iter().enumerate() {
            graph.push(self.classes(element).to_vec(), record.edges.to_vec());
        }
        graph
    }

    fn explore(&mut self, element: Element) {
        let Self { rules, compact: CanonicalModel { graph, origins, .. }, elements } = self;
        let (node, roles) = (elements[element].node, &rules.roles);
        let mut edges = elements[element].edges.to_vec();
        let mut onward: Vec<(Node, Role)> =
            graph.edges(node).iter().map(|&(role, to)| (to, role)).collect();
        onward.sort_unstable();
        for parallel in onward.chunk_by(|a, b| a.0 == b.0) {
            let to = parallel[0].0;
            if origins[to] != Origin::Anonymous {
                edges.extend(parallel.iter().map(|&(_, role)| (role, to)));
                continue;
            }
            for &(_, role) in parallel {
                let is_stronger = |other: Role| {
                    roles.is_below(other, role) && (other < role || !roles.is_below(role, other))
                };
                if !parallel.iter().any(|&(_, other)| other != role && is_stronger(other)) {
                    edges.extend(roles.named_above(role).map(|above| (above, elements.len())));
                    let mut back: Vec<_> =
                        roles.named_above(role).map(|above| (!above, element)).collect();
                    back.sort_unstable();
                    elements.push(Record {
                        node: to,
                        parent: Some((element, role)),
                        edges: back.into(),
                        is_explored: false,
                    });
                }
            }
        }
        edges.sort_unstable();
        edges.dedup();
        (elements[element].edges, elements[element].is_explored) = (edges.into(), true);
    }
}
