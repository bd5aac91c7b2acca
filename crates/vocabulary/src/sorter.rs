//! Sorts tuples into cells, one condition at a time.

use crate::{BitSet, Value};

/// A binary trie with a level for each condition. Its leaves are the cells.
pub struct Sorter {
    levels: Vec<Level>,
}

#[derive(Clone, Default)]
struct Level {
    /// At `2 * parent + holds`, the node on this level.
    children: Vec<Option<u32>>,
    /// The inverse of `children`.
    parents: Vec<usize>,
}

impl Sorter {
    pub fn new(conditions: usize) -> Self {
        Self { levels: vec![Level::default(); conditions] }
    }

    /// Moves each tuple's node down one level, and returns the number of nodes there.
    pub fn refine(&mut self, depth: usize, holds: &[Value], nodes: &mut [u32]) -> usize {
        let above = if depth == 0 { 1 } else { self.levels[depth - 1].parents.len() };
        let Level { children, parents } = &mut self.levels[depth];
        children.resize(2 * above, None);
        for (node, &holds) in nodes.iter_mut().zip(holds.iter().cycle()) {
            let edge = 2 * *node as usize + holds as usize;
            *node = *children[edge].get_or_insert_with(|| {
                parents.push(edge);
                parents.len() as u32 - 1
            });
        }
        parents.len()
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.levels.last().map_or(1, |level| level.parents.len())
    }

    /// By condition, the cells that break it.
    pub fn forbidden(&self) -> Vec<BitSet> {
        let cells = self.cells();
        let mut forbidden = vec![BitSet::with_capacity(cells); self.levels.len()];
        for cell in 0..cells {
            let mut node = cell;
            for (level, forbidden) in self.levels.iter().zip(&mut forbidden).rev() {
                forbidden.set(cell, level.parents[node] % 2 == 0);
                node = level.parents[node] / 2;
            }
        }
        forbidden
    }
}
