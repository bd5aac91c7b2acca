//! An instance under construction: new nodes that may lead into one shared copy of a universal model.
//!
//! The published constructions glue a copy of the query wherever one is needed. For a target that
//! is a tree, one copy with many edges into it does the same, and keeps questions small.

use querent_ontology::{Element, Graph, Node, Origin, Role, Universal};
use rustc_hash::FxHashMap;

use crate::Background;

pub struct Draft<'a> {
    pub background: &'a Background,
    /// Its root is bare at first.
    pub graph: Graph,
    pub model: Universal,
    shared: FxHashMap<Element, Node>,
}

impl<'a> Draft<'a> {
    /// `None` if `instance` is inconsistent.
    pub fn new(background: &'a Background, instance: &Graph) -> Option<Self> {
        let model = background.universal(instance)?;
        let compact = model.compact();
        let named =
            compact.origins.iter().take_while(|&&origin| origin != Origin::Anonymous).count();
        let mut graph = Graph::top();
        for node in 0..named {
            let edges = compact.graph.edges(node).iter().filter(|edge| edge.1 < named);
            graph.push(
                compact.graph.classes(node).to_vec(),
                edges.map(|&(role, to)| (role, to + 1)).collect(),
            );
        }
        let mut draft =
            Self { background, graph, model, shared: (0..named).map(|it| (it, it + 1)).collect() };
        (0..named).for_each(|element| draft.share_below(element, background.features.nesting));
        Some(draft)
    }

    /// The node that stands for `element` and all that surrounds it.
    pub fn shared(&mut self, element: Element) -> Node {
        let node = self.attach(element);
        self.share_below(element, self.background.features.nesting);
        node
    }

    /// An element's edges, but for those that neither the target nor the ontology looks along.
    pub fn edges(&mut self, element: Element) -> Vec<(Role, Element)> {
        let is_seen = |role: Role| !(self.background.is_forward() && role.is_inverse());
        self.model.edges(element).iter().copied().filter(|edge| is_seen(edge.0)).collect()
    }

    /// Deeper down, the ontology makes the rest again from the classes.
    fn share_below(&mut self, element: Element, depth: usize) {
        let Some(depth) = depth.checked_sub(1) else { return };
        for &(_, child) in self.model.edges(element).iter() {
            if self.model.parent(child).is_some_and(|(parent, _)| parent == element) {
                self.attach(child);
                self.share_below(child, depth);
            }
        }
    }

    fn attach(&mut self, element: Element) -> Node {
        if let Some(&node) = self.shared.get(&element) {
            return node;
        }
        let node = self.graph.push(self.model.classes(element).to_vec(), Vec::new());
        self.shared.insert(element, node);
        if let Some((parent, role)) = self.model.parent(element) {
            let parent = self.attach(parent);
            self.graph.add_edge(parent, role, node);
        }
        node
    }
}
