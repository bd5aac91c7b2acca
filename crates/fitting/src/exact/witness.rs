//! A first fitting concept, read off the failed simulations. It bounds the search from above.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;
use querent_ontology::{ClassId, Effort, GaveUp, Graph, Lack, NESTING, Node, ROOT, Simulation};

/// A tree that holds at the root of `pattern`, and at no node of `negatives` that fails to simulate it.
pub fn witness(
    pattern: &Graph,
    model: &Graph,
    negatives: Vec<Node>,
    effort: &mut Effort,
) -> Result<Graph, GaveUp> {
    let mut simulation = Simulation::new(pattern, model);
    let mut tree = Graph::top();
    let mut pending =
        VecDeque::from([Open { node: ROOT, original: ROOT, images: negatives, depth: 0 }]);
    while let Some(mut open) = pending.pop_front() {
        if open.depth > NESTING {
            return Err(GaveUp);
        }
        while let Some(class) =
            most_lacked(pattern.classes(open.original), model, &open.images, effort)?
        {
            tree.add_class(open.node, class);
            open.images.retain(|&image| model.has(image, class));
        }

        // Each image that is left lacks an edge. Its successors along that edge's role have to fail.
        let mut successors = BTreeMap::<_, Vec<Node>>::new();
        for image in open.images {
            if let Some(Lack::Edge(role, child)) = simulation.lack(open.original, image, effort)? {
                let along = model.along(image, role).iter().map(|&(_, to)| to);
                successors.entry((role, child)).or_default().extend(along);
            }
        }
        for ((role, original), images) in successors {
            pending.push_back(Open {
                node: tree.add_child(open.node, role),
                original,
                images: images.into_iter().sorted_unstable().dedup().collect(),
                depth: open.depth + 1,
            });
        }
    }
    Ok(tree)
}

/// A node of the tree that has no atoms yet.
struct Open {
    node: Node,
    /// The node of the pattern that it copies from.
    original: Node,
    /// The nodes of the model at which it has to fail.
    images: Vec<Node>,
    depth: usize,
}

/// The one of `classes` that the most `images` lack, if any lacks one.
fn most_lacked(
    classes: &[ClassId],
    model: &Graph,
    images: &[Node],
    effort: &mut Effort,
) -> Result<Option<ClassId>, GaveUp> {
    effort.spend(8 + images.len() * classes.len())?;
    let lacking = |class| images.iter().filter(|&&image| !model.has(image, class)).count();
    match classes.iter().map(|&class| (lacking(class), class)).max() {
        Some((1.., class)) => Ok(Some(class)),
        _ => Ok(None),
    }
}
