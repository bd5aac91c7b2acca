//! An instance under construction: new nodes that may lead into one shared copy of a universal model.
//!
//! The published constructions glue a copy of the query wherever one is needed. For a target that
//! is a tree, one copy with many edges into it does the same, and keeps questions small.

use querent_ontology::{Element, Graph, Node, Role, Universal};
use rustc_hash::FxHashMap;

use crate::background::Background;

pub struct Draft<'a> {
    pub background: &'a Background,
    /// Its root is bare at first.
    pub graph: Graph,
    pub model: Universal,
    /// The node of each element that the shared copy has so far.
    shared: FxHashMap<Element, Node>,
}

impl<'a> Draft<'a> {
    /// `None` if `instance` is inconsistent.
    pub fn new(background: &'a Background, instance: &Graph) -> Option<Self> {
        let model = background.universal(instance)?;
        let compact = model.compact();
        let named = compact.graph.nodes().take_while(|&node| !compact.is_anonymous(node)).count();

        // The copies of the instance's nodes come right after the root.
        let copy_of = |element: Element| element + 1;
        let mut graph = Graph::top();
        for element in 0..named {
            let among_named = compact.graph.edges(element).iter().filter(|&&(_, to)| to < named);
            let edges = among_named.map(|&(role, to)| (role, copy_of(to)));
            graph.push(compact.graph.classes(element).to_vec(), edges.collect());
        }

        let shared = (0..named).map(|element| (element, copy_of(element))).collect();
        let mut draft = Self { background, graph, model, shared };
        for element in 0..named {
            draft.share_below(element, background.features.nesting);
        }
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
        let mut edges = self.model.edges(element).to_vec();
        if self.background.is_forward() {
            edges.retain(|(role, _)| !role.is_inverse());
        }
        edges
    }

    /// Deeper down, the ontology makes the rest again from the classes.
    fn share_below(&mut self, element: Element, depth: usize) {
        if depth == 0 {
            return;
        }
        for &(_, child) in self.model.edges(element).iter() {
            if self.model.parent(child).is_some_and(|(parent, _)| parent == element) {
                self.attach(child);
                self.share_below(child, depth - 1);
            }
        }
    }

    /// Adds `element` to the shared copy, with the path to it.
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
