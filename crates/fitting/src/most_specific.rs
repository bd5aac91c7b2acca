//! The product algorithm: the most specific concept that covers the positive examples.

use querent_ontology::{Concept, Effort, GaveUp, Graph, NESTING, ROOT, Stop};

use crate::exact::Common;
use crate::search::PRODUCT;
use crate::{Fitted, Sample, Status};

/// The most atoms that the concept may have.
const ATOMS: usize = 100_000;
/// Where an infinite product is cut, unless it has to go deeper to fit.
const DEPTH: usize = 3;

pub fn fit(sample: &Sample, depth: Option<usize>, stop: &Stop) -> Fitted {
    let refusal = format!(
        "the most specific concept has over {ATOMS} atoms or {NESTING} levels, or the product is too large to \
         build; give a smaller depth, or use bounded fitting"
    );
    search(sample, depth, &mut Effort::new(PRODUCT, stop)).unwrap_or_else(|GaveUp| Fitted {
        concept: Concept::Top,
        status: Status::Stopped,
        is_optimal: false,
        cut_at: None,
        refusal: (!stop()).then_some(refusal),
        front: Vec::new(),
    })
}

fn search(sample: &Sample, fixed: Option<usize>, effort: &mut Effort) -> Result<Fitted, GaveUp> {
    let multiply = |depth, effort: &mut Effort| {
        Common::of_all(sample.model, &sample.signed(true), depth, effort)
    };
    let fits = |graph: &Graph, effort: &mut Effort| {
        sample.covered(graph, effort).map(|covered| sample.confusion(&covered).errors() == 0)
    };
    let whole = fixed
        .is_none()
        .then(|| multiply(usize::MAX, &mut effort.part(PRODUCT / 16)).ok())
        .flatten();
    let none_fits =
        whole.as_ref().map_or(Ok(false), |it| fits(&it.graph, effort).map(|fits| !fits))?;
    let start = fixed.or(whole.and_then(|whole| whole.graph.height())).unwrap_or(DEPTH);
    for depth in start.min(NESTING)..=NESTING {
        let common = multiply(depth, effort)?;
        let tree = unravelled(&unravelled(&common.graph, depth)?.reduced(effort)?, depth)?;
        let status = match fits(&tree, effort)? {
            true => Status::Fits,
            false if none_fits || common.depth() == usize::MAX && !fits(&common.graph, effort)? => {
                Status::NoneFits
            }
            false if fixed.is_some() => Status::Stopped,
            false => continue,
        };
        let is_whole =
            common.depth() == usize::MAX && common.graph.height().is_some_and(|it| it <= depth);
        let refusal =
            (status == Status::Stopped).then(|| "nothing fits within this depth".to_owned());
        return Ok(Fitted {
            concept: tree.concept(ROOT),
            status,
            is_optimal: false,
            cut_at: (!is_whole).then_some(depth),
            refusal,
            front: Vec::new(),
        });
    }
    Err(GaveUp)
}

fn unravelled(graph: &Graph, depth: usize) -> Result<Graph, GaveUp> {
    let (mut tree, mut originals, mut atoms) = (Graph::default(), vec![(ROOT, 0)], 0);
    while let Some(&(original, level)) = originals.get(tree.len()) {
        let edges = graph.edges(original).iter().filter(|_| level < depth).map(|&(role, to)| {
            originals.push((to, level + 1));
            (role, originals.len() - 1)
        });
        let edges = edges.collect();
        tree.push(graph.classes(original).to_vec(), edges);
        atoms += graph.classes(original).len();
        if atoms + originals.len() > ATOMS {
            return Err(GaveUp);
        }
    }
    Ok(tree)
}
