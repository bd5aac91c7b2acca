//! A first fitting concept, read off the failed simulations. It bounds the search from above.

use std::collections::VecDeque;

use itertools::Itertools;
use querent_ontology::{Effort, GaveUp, Graph, Lack, NESTING, Node, ROOT, Simulation};

/// A tree that holds at the root of `pattern`, and at no node of `negatives` that fails to simulate it.
pub fn witness(
    pattern: &Graph,
    model: &Graph,
    negatives: Vec<Node>,
    effort: &mut Effort,
) -> Result<Graph, GaveUp> {
    let (mut simulation, mut tree) = (Simulation::new(pattern, model), Graph::top());
    let mut pending = VecDeque::from([(ROOT, ROOT, negatives, 0)]);
    while let Some((node, original, mut images, depth)) = pending.pop_front() {
        if depth > NESTING {
            return Err(GaveUp);
        }
        loop {
            effort.spend(8 + images.len() * pattern.classes(original).len())?;
            let lacking = |class| images.iter().filter(|&&image| !model.has(image, class)).count();
            let classes = pattern.classes(original).iter().map(|&class| (lacking(class), class));
            let Some((1.., class)) = classes.max() else { break };
            tree.add_class(node, class);
            images.retain(|&image| model.has(image, class));
        }
        let mut onward = Vec::new();
        for image in images {
            if let Some(Lack::Edge(role, child)) = simulation.lack(original, image, effort)? {
                onward.push(((role, child), image));
            }
        }
        onward.sort_unstable();
        for same in onward.chunk_by(|a, b| a.0 == b.0) {
            let (role, child) = same[0].0;
            let images = same.iter().flat_map(|it| model.along(it.1, role)).map(|edge| edge.1);
            let images = images.sorted_unstable().dedup().collect();
            pending.push_back((tree.add_child(node, role), child, images, depth + 1));
        }
    }
    Ok(tree)
}
