//! The product algorithm: the most specific concept that covers the positive examples.

use querent_ontology::{Concept, Effort, GaveUp, Graph, NESTING, ROOT, Stop};

use crate::exact::{Common, MAX_PRODUCT_STEPS};
use crate::outcome::{Fitted, Status};
use crate::sample::Sample;

/// The most atoms that the concept may have.
const MAX_ATOMS: usize = 100_000;
/// Where an infinite product is cut, unless it has to go deeper to fit.
const DEFAULT_DEPTH: usize = 3;
/// The steps for an attempt at the product with no cut. It is a small part, as it may well fail.
const WHOLE_PRODUCT_STEPS: u64 = MAX_PRODUCT_STEPS / 16;

/// The product, cut at `depth` if that is given.
pub fn fit(sample: &Sample, depth: Option<usize>, stop: &Stop) -> Fitted {
    if let Ok(fitted) = search(sample, depth, &mut Effort::new(MAX_PRODUCT_STEPS, stop)) {
        return fitted;
    }
    let mut fitted = Fitted::unproved(Concept::Top, Status::Stopped);
    if !stop() {
        fitted.refusal = Some(format!(
            "the most specific concept has over {MAX_ATOMS} atoms or {NESTING} levels, or the \
             product is too large to build; give a smaller depth, or use bounded fitting"
        ));
    }
    fitted
}

fn search(sample: &Sample, fixed: Option<usize>, effort: &mut Effort) -> Result<Fitted, GaveUp> {
    let positives = sample.signed(true);
    let multiply =
        |depth, effort: &mut Effort| Common::of_all(sample.model, &positives, depth, effort);

    let mut start = fixed.unwrap_or(DEFAULT_DEPTH);
    let mut none_fits = false;
    if fixed.is_none()
        && let Ok(whole) = multiply(usize::MAX, &mut effort.part(WHOLE_PRODUCT_STEPS))
    {
        none_fits = sample.errors(&whole.graph, effort)? > 0;
        start = whole.graph.height().unwrap_or(DEFAULT_DEPTH);
    }

    for depth in start.min(NESTING)..=NESTING {
        let common = multiply(depth, effort)?;
        let reduced = unravelled(&common.graph, depth)?.reduced(effort)?;
        let tree = unravelled(&reduced, depth)?;
        let status = if sample.errors(&tree, effort)? == 0 {
            Status::Fits
        } else if none_fits || common.is_whole() && sample.errors(&common.graph, effort)? > 0 {
            Status::NoneFits
        } else if fixed.is_some() {
            Status::Stopped
        } else {
            continue;
        };

        let mut fitted = Fitted::unproved(tree.concept(ROOT), status);
        if !common.is_whole() || common.graph.height().is_none_or(|height| height > depth) {
            fitted.cut_at = Some(depth);
        }
        if status == Status::Stopped {
            fitted.refusal = Some("nothing fits within this depth".to_owned());
        }
        return Ok(fitted);
    }
    Err(GaveUp)
}

/// The tree of the paths from the root of `graph`, up to `depth`.
fn unravelled(graph: &Graph, depth: usize) -> Result<Graph, GaveUp> {
    let mut tree = Graph::default();
    // By node of the tree: the node that it copies, and its level.
    let mut originals = vec![(ROOT, 0)];
    let mut names = 0;
    while let Some(&(original, level)) = originals.get(tree.len()) {
        let mut edges = Vec::new();
        if level < depth {
            for &(role, to) in graph.edges(original) {
                edges.push((role, originals.len()));
                originals.push((to, level + 1));
            }
        }
        tree.push(graph.classes(original).to_vec(), edges);
        names += graph.classes(original).len();
        if names + originals.len() > MAX_ATOMS {
            return Err(GaveUp);
        }
    }
    Ok(tree)
}
