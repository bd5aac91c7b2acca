//! Smaller graphs in which the same concepts hold.

use rustc_hash::FxHashMap;

use super::effort::{Effort, GaveUp};
use super::labelled::{Graph, Node, ROOT};
use super::simulation::Simulation;
use crate::concept::Role;

/// What it costs to look up a node's signature, in steps, besides one for each edge.
const STEPS_PER_SIGNATURE: usize = 3;

/// The nodes in blocks, which are numbered in the order of their first nodes.
struct Partition {
    /// By node.
    blocks: Vec<usize>,
    count: usize,
}

impl Graph {
    /// A small graph with the same EL concepts at its root. No edge is left that a sibling implies.
    pub fn reduced(&self, effort: &mut Effort) -> Result<Self, GaveUp> {
        let (merged, images) = self.merged(effort)?;
        let mut simulation = Simulation::new(&merged, &merged);
        let pruned = Self::try_explore(images[ROOT], |node| {
            let mut edges = Vec::new();
            for siblings in merged.edges_by_role(node) {
                edges.append(&mut strongest(siblings, &mut simulation, effort)?);
            }
            Ok((merged.classes(node).to_vec(), edges))
        })?;

        let (reduced, images) = pruned.merged(effort)?;
        Ok(reduced.from_root(images[ROOT]))
    }

    /// With bisimilar nodes made one, and the new number of each node.
    pub fn merged(&self, effort: &mut Effort) -> Result<(Self, Vec<Node>), GaveUp> {
        self.merged_by(&vec![0; self.len()], effort)
    }

    /// The same, but only nodes of the same colour are made one.
    pub fn merged_by(
        &self,
        colours: &[usize],
        effort: &mut Effort,
    ) -> Result<(Self, Vec<Node>), GaveUp> {
        let mut partition = Partition::by_labels(self, colours);
        while partition.count < self.len() {
            let before = partition.count;
            partition = partition.refined(self, effort)?;
            if partition.count == before {
                break;
            }
        }

        let blocks = partition.blocks;
        let mut merged = Self::default();
        for node in self.nodes() {
            let is_first_of_block = blocks[node] == merged.len();
            if is_first_of_block {
                let edges = self.edges(node).iter().map(|&(role, to)| (role, blocks[to]));
                merged.push(self.classes(node).to_vec(), edges.collect());
            }
        }
        Ok((merged, blocks))
    }
}

impl Partition {
    fn by_labels(graph: &Graph, colours: &[usize]) -> Self {
        let mut numbers = FxHashMap::default();
        let mut blocks = Vec::with_capacity(graph.len());
        for node in graph.nodes() {
            let next = numbers.len();
            blocks.push(*numbers.entry((colours[node], graph.classes(node))).or_insert(next));
        }
        Self { blocks, count: numbers.len() }
    }

    /// Splits each block by the blocks that its nodes' edges lead to.
    fn refined(&self, graph: &Graph, effort: &mut Effort) -> Result<Self, GaveUp> {
        let mut numbers = FxHashMap::<Vec<(Role, usize)>, usize>::default();
        let mut blocks = Vec::with_capacity(graph.len());
        let mut signature = Vec::new();
        for node in graph.nodes() {
            effort.spend(STEPS_PER_SIGNATURE + graph.edges(node).len())?;
            signature.clear();
            signature.extend(graph.edges(node).iter().map(|&(role, to)| (role, self.blocks[to])));
            signature.sort_unstable();
            signature.dedup();
            // The node's own block comes last, in the guise of an edge.
            signature.push((Role(0), self.blocks[node]));

            if let Some(&block) = numbers.get(&signature) {
                blocks.push(block);
            } else {
                blocks.push(numbers.len());
                numbers.insert(signature.clone(), numbers.len());
            }
        }
        Ok(Self { blocks, count: numbers.len() })
    }
}

/// Those of `siblings`, which have one role, that no other implies.
fn strongest(
    siblings: &[(Role, Node)],
    simulation: &mut Simulation,
    effort: &mut Effort,
) -> Result<Vec<(Role, Node)>, GaveUp> {
    let mut kept = Vec::new();
    'siblings: for &(role, child) in siblings {
        for &(_, other) in &kept {
            if simulation.holds(child, other, effort)? {
                continue 'siblings;
            }
        }
        for position in (0..kept.len()).rev() {
            let (_, other) = kept[position];
            if simulation.holds(other, child, effort)? {
                kept.swap_remove(position);
            }
        }
        kept.push((role, child));
    }
    Ok(kept)
}
