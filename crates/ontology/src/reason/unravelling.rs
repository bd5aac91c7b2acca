//! As much of a universal model as a closed world needs, as a finite graph.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::universal::{Element, Universal};
use crate::concept::{NESTING, Role};
use crate::graph::{Graph, Node};
use crate::stop::{Poller, Stopped};

/// Anonymous individuals are unravelled level by level, until there are this many. Each level can
/// multiply them, so this bounds the memory.
const MAX_ANONYMOUS: usize = 50_000;

pub struct Unravelling {
    /// The nodes of the compact model keep their numbers.
    pub graph: Graph,
    /// By node: the node of the compact model that it is a copy of.
    pub originals: Vec<Node>,
    /// The depth at which it is cut off, if it is.
    pub horizon: Option<usize>,
}

/// With `inverses`, each edge is there from both its ends.
pub fn unravel(
    universal: Universal,
    inverses: bool,
    poller: &mut Poller,
) -> Result<Unravelling, Stopped> {
    let mut unraveller = Unraveller::new(universal, inverses);
    let compact_size = unraveller.elements.len();
    let mut graph = Graph::default();
    let mut depth = 0;
    let mut level_end = compact_size;
    let mut horizon = None;
    while let Some(&element) = unraveller.elements.get_index(graph.len()) {
        poller.tick()?;
        if graph.len() == level_end {
            depth += 1;
            level_end = unraveller.elements.len();
            let is_too_large = level_end > compact_size + MAX_ANONYMOUS || depth >= NESTING;
            if horizon.is_none() && !unraveller.shares && depth > 1 && is_too_large {
                horizon = Some(depth);
            }
        }

        // The anonymous nodes of the compact model are only there to be copied.
        let is_template =
            element < compact_size && unraveller.universal.compact().is_anonymous(element);
        let edges =
            if is_template || horizon.is_some() { Vec::new() } else { unraveller.edges(element) };
        graph.push(unraveller.universal.classes(element).to_vec(), edges);
    }

    let Unraveller { universal, elements, .. } = unraveller;
    let originals = elements.iter().map(|&element| universal.original(element)).collect();
    Ok(Unravelling { graph, originals, horizon })
}

struct Unraveller {
    universal: Universal,
    inverses: bool,
    /// Where nothing can lead back to a parent, sharing cannot be noticed, and keeps the graph finite.
    shares: bool,
    /// By node.
    elements: IndexSet<Element, FxBuildHasher>,
    /// The child that is shared, by its original and the role to it.
    shared: FxHashMap<(Node, Role), Element>,
}

impl Unraveller {
    fn new(universal: Universal, inverses: bool) -> Self {
        let compact = &universal.compact().graph;
        Self {
            inverses,
            shares: !inverses && compact.all_edges().all(|(_, role, _)| !role.is_inverse()),
            elements: compact.nodes().collect(),
            shared: FxHashMap::default(),
            universal,
        }
    }

    fn edges(&mut self, element: Element) -> Vec<(Role, Node)> {
        let mut edges = Vec::new();
        for &(role, to) in self.universal.edges(element).iter() {
            if self.inverses || !role.is_inverse() {
                edges.push((role, self.node(to)));
            }
        }
        edges
    }

    fn node(&mut self, mut element: Element) -> Node {
        if self.shares
            && let Some((_, role)) = self.universal.parent(element)
        {
            let original = self.universal.original(element);
            element = *self.shared.entry((original, role)).or_insert(element);
        }
        let (node, _) = self.elements.insert_full(element);
        node
    }
}
