//! Direct products: what two nodes have in common.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Effort, GaveUp, Graph, Node};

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

/// What it costs to store a node, in steps.
const NODE: usize = 8;

impl Product {
    /// The product of two nodes, as far as concepts of at most `depth` can see.
    pub fn of(
        (one, one_root): (&Graph, Node),
        (other, other_root): (&Graph, Node),
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let mut pairs = IndexSet::<_, FxBuildHasher>::default();
        pairs.insert((one_root, other_root));
        let (mut graph, mut is_cut) = (Graph::default(), false);
        let (mut level, mut level_end) = (0, 1);
        while let Some(&(left, right)) = pairs.get_index(graph.len()) {
            if graph.len() == level_end {
                (level, level_end) = (level + 1, pairs.len());
            }
            let mut edges = Vec::new();
            for &(role, left) in one.edges(left) {
                let rights = other.along(right, role);
                if level < depth {
                    effort.spend(2 * rights.len())?;
                    edges.extend(
                        rights.iter().map(|&(_, right)| (role, pairs.insert_full((left, right)).0)),
                    );
                } else {
                    is_cut |= !rights.is_empty();
                }
            }
            effort.spend(NODE + one.classes(left).len() + one.edges(left).len())?;
            let classes =
                one.classes(left).iter().copied().filter(|&class| other.has(right, class));
            graph.push(classes.collect(), edges);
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
        let mut depths = rustc_hash::FxHashMap::from_iter([(root, 0)]);
        let (mut is_cut, mut outcome) = (false, Ok(()));
        let graph = Self::explore(root, |node| {
            let (level, edges) = (depths[&node], self.edges(node));
            outcome = outcome.and(effort.spend(NODE + edges.len()));
            let edges = if level < depth && outcome.is_ok() { edges } else { &[] };
            is_cut |= edges.len() < self.edges(node).len();
            edges.iter().for_each(|&(_, to)| _ = depths.entry(to).or_insert(level + 1));
            (self.classes(node).to_vec(), edges.to_vec())
        });
        outcome.map(|()| (graph, is_cut))
    }
}
