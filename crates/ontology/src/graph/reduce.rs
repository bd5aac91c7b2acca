//! Smaller graphs in which the same concepts hold.

use rustc_hash::FxHashMap;

use super::{Effort, GaveUp, Graph, Node, ROOT, Simulation};
use crate::Role;

impl Graph {
    /// A small graph with the same EL concepts at its root. No edge is left that a sibling implies.
    pub fn reduced(&self, effort: &mut Effort) -> Result<Self, GaveUp> {
        let (merged, images) = self.merged(effort)?;
        let (mut simulation, mut outcome) = (Simulation::new(&merged, &merged), Ok(()));
        let pruned = Self::explore(images[ROOT], |node| {
            let mut strongest = Vec::new();
            for siblings in merged.edges(node).chunk_by(|a, b| a.0 == b.0) {
                outcome = outcome.and_then(|()| {
                    strongest.append(&mut maxima(siblings, &mut simulation, effort)?);
                    Ok(())
                });
            }
            (merged.classes(node).to_vec(), strongest)
        });
        outcome?;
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
        let mut numbers = FxHashMap::default();
        let mut blocks: Vec<Node> = self
            .nodes()
            .map(|node| {
                let next = numbers.len();
                *numbers.entry((colours[node], self.classes(node))).or_insert(next)
            })
            .collect();
        let (mut count, mut signature) = (numbers.len(), Vec::new());
        while count < self.len() {
            let mut numbers = FxHashMap::<Vec<(Role, Node)>, Node>::default();
            let mut refined = Vec::with_capacity(self.len());
            for node in self.nodes() {
                effort.spend(3 + self.edges(node).len())?;
                signature.clear();
                signature.extend(self.edges(node).iter().map(|&(role, to)| (role, blocks[to])));
                signature.sort_unstable();
                signature.dedup();
                signature.push((Role(0), blocks[node]));
                let next = numbers.len();
                let known = numbers.get(&signature).copied();
                refined.push(
                    known.unwrap_or_else(|| *numbers.entry(signature.clone()).or_insert(next)),
                );
            }
            blocks = refined;
            if std::mem::replace(&mut count, numbers.len()) == count {
                break;
            }
        }
        let mut merged = Self::default();
        for node in self.nodes() {
            if blocks[node] == merged.len() {
                let edges = self.edges(node).iter().map(|&(role, to)| (role, blocks[to]));
                merged.push(self.classes(node).to_vec(), edges.collect());
            }
        }
        Ok((merged, blocks))
    }
}

fn maxima(
    siblings: &[(Role, Node)],
    simulation: &mut Simulation,
    effort: &mut Effort,
) -> Result<Vec<(Role, Node)>, GaveUp> {
    let mut kept: Vec<(Role, Node)> = Vec::new();
    'siblings: for &sibling in siblings {
        for other in &kept {
            if simulation.holds(sibling.1, other.1, effort)? {
                continue 'siblings;
            }
        }
        for position in (0..kept.len()).rev() {
            if simulation.holds(kept[position].1, sibling.1, effort)? {
                kept.swap_remove(position);
            }
        }
        kept.push(sibling);
    }
    Ok(kept)
}
