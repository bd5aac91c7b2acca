//! Direct products, which have what two nodes have in common, and neighbourhoods.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::effort::{Effort, GaveUp};
use super::labelled::{Graph, Node};

/// What it costs to store a node, in steps.
const STEPS_PER_NODE: usize = 8;
/// What it costs to look up a pair of nodes and store an edge to it.
const STEPS_PER_EDGE: usize = 2;

/// A concept holds at the root of a product if and only if it holds at both nodes.
#[derive(Clone, Debug)]
pub struct Product {
    /// The pairs that the root leads to.
    pub graph: Graph,
    /// By node.
    pub pairs: Vec<(Node, Node)>,
    /// Whether edges were left out for their depth. Then a deeper concept may fail at the root.
    pub is_cut: bool,
}

impl Product {
    /// The product of two nodes, as far as concepts of at most `depth` can see.
    pub fn of(
        (one, one_root): (&Graph, Node),
        (other, other_root): (&Graph, Node),
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let mut pairs = IndexSet::<_, FxBuildHasher>::from_iter([(one_root, other_root)]);
        let mut graph = Graph::default();
        let mut is_cut = false;
        let mut level = 0;
        let mut level_end = 1;
        while let Some(&(left, right)) = pairs.get_index(graph.len()) {
            if graph.len() == level_end {
                level += 1;
                level_end = pairs.len();
            }

            let mut edges = Vec::new();
            for &(role, left_child) in one.edges(left) {
                let right_edges = other.along(right, role);
                if level >= depth {
                    is_cut |= !right_edges.is_empty();
                    continue;
                }
                effort.spend(STEPS_PER_EDGE * right_edges.len())?;
                edges.reserve(right_edges.len());
                for &(_, right_child) in right_edges {
                    let (child, _) = pairs.insert_full((left_child, right_child));
                    edges.push((role, child));
                }
            }

            effort.spend(STEPS_PER_NODE + one.classes(left).len() + one.edges(left).len())?;
            let shared = one.classes(left).iter().copied().filter(|&class| other.has(right, class));
            graph.push(shared.collect(), edges);
        }
        Ok(Self { graph, pairs: pairs.into_iter().collect(), is_cut })
    }
}

impl Graph {
    /// What `root` leads to in `depth` steps, and whether that cuts anything off.
    pub fn within(
        &self,
        root: Node,
        depth: usize,
        effort: &mut Effort,
    ) -> Result<(Self, bool), GaveUp> {
        let mut levels = FxHashMap::from_iter([(root, 0)]);
        let mut is_cut = false;
        let graph = Self::try_explore(root, |node| {
            let classes = self.classes(node).to_vec();
            let edges = self.edges(node);
            effort.spend(STEPS_PER_NODE + edges.len())?;

            let level = levels[&node];
            if level >= depth {
                is_cut |= !edges.is_empty();
                return Ok((classes, Vec::new()));
            }
            for &(_, to) in edges {
                levels.entry(to).or_insert(level + 1);
            }
            Ok((classes, edges.to_vec()))
        })?;
        Ok((graph, is_cut))
    }
}
