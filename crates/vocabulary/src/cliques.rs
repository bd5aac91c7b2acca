//! Finds the `all_different` groups in a graph of pairs that differ.

use itertools::Itertools;

use crate::{BitSet, VarId};

/// Large cliques that together cover `wanted`. They may also use the `other` edges.
///
/// Greedy: a clique grows by the vertex that keeps the most vertices eligible, and then by the one
/// that covers the most new edges. That finds the rows, columns and boxes of a grid.
pub fn cover_by_cliques(wanted: &[[VarId; 2]], other: &[[VarId; 2]]) -> Vec<Vec<VarId>> {
    let vertices = wanted.iter().chain(other).flatten().copied().sorted().dedup().collect_vec();
    let number = |variable: VarId| vertices.partition_point(|&other| other < variable);
    let matrix = |edges: &mut dyn Iterator<Item = &[VarId; 2]>| {
        let mut rows = vec![BitSet::with_capacity(vertices.len()); vertices.len()];
        for [x, y] in edges.map(|edge| edge.map(number)) {
            rows[x].insert(y);
            rows[y].insert(x);
        }
        rows
    };

    let adjacent = matrix(&mut wanted.iter().chain(other));
    let mut uncovered = matrix(&mut wanted.iter());
    let mut cliques = Vec::new();
    for [x, y] in wanted.iter().map(|edge| edge.map(number)) {
        if !uncovered[x].contains(y) {
            continue;
        }
        let mut clique = vec![x, y];
        let mut eligible = &adjacent[x] & &adjacent[y];
        loop {
            let merit = |&vertex: &usize| {
                let still_eligible = adjacent[vertex].intersection_count(&eligible);
                let new_edges = clique.iter().filter(|&&member| uncovered[vertex].contains(member));
                (still_eligible, new_edges.count())
            };
            // In reverse, so that a tie goes to the first.
            let Some(next) = eligible.ones().rev().max_by_key(merit) else { break };
            clique.push(next);
            eligible.intersect_with(&adjacent[next]);
        }
        for (&x, &y) in clique.iter().cartesian_product(&clique) {
            uncovered[x].remove(y);
        }
        cliques.push(clique.into_iter().sorted().map(|vertex| vertices[vertex]).collect());
    }
    cliques
}
