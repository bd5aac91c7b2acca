//! The paths that examples share. This is a cheap upper bound on their product, and with it as the
//! first factor the product does not swell with what later examples will take away again.

use indexmap::IndexSet;
use querent_ontology::{Effort, GaveUp, Graph, Node};
use rustc_hash::FxBuildHasher;

use crate::fan::{self, End, Fan};

/// The role paths up to `depth`, and the classes at their ends, that all `examples` have; and
/// whether the depth cut anything off. No node has two edges of one role.
pub fn outline(
    model: &Graph,
    examples: &[Node],
    depth: usize,
    effort: &mut Effort,
) -> Result<(Graph, bool), GaveUp> {
    let mut nodes = IndexSet::<Vec<End>, FxBuildHasher>::default();
    nodes.insert(examples.iter().enumerate().map(|(at, &node)| End::new(at, node)).collect());
    let is_shared = |ends: &[End]| fan::examples(ends).count() == examples.len();

    let mut graph = Graph::default();
    let mut levels = vec![0];
    let mut is_cut = false;
    while let Some(ends) = nodes.get_index(graph.len()) {
        let Fan { classes, roles } = Fan::of(model, ends, effort)?;
        let level = levels[graph.len()];
        let mut edges = Vec::new();
        for (role, ends) in roles.into_iter().filter(|(_, ends)| is_shared(ends)) {
            if level == depth {
                is_cut = true;
                break;
            }
            let (to, is_new) = nodes.insert_full(ends);
            if is_new {
                levels.push(level + 1);
            }
            edges.push((role, to));
        }
        let classes = classes.into_iter().filter(|(_, ends)| is_shared(ends));
        graph.push(classes.map(|(class, _)| class).collect(), edges);
    }
    Ok((graph, is_cut))
}
