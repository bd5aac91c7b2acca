//! What positive examples have in common: their product, kept small by reducing it at each step.
//!
//! A concept covers all of them if and only if it holds in the product. So one fits if and only if
//! no negative example simulates the product.

use querent_ontology::{Effort, GaveUp, Graph, Node, Product, ROOT, Simulation};

use super::outline::outline;

/// The examples, and the steps, that an outline may take. On dense data it is as large as a product.
const OUTLINED: usize = 100;
const OUTLINE: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Common {
    pub graph: Graph,
    depth: usize,
    is_cut: bool,
}

impl Common {
    /// What `examples` share, as far as concepts of at most `depth` can see. There has to be one.
    pub fn of_all(
        model: &Graph,
        examples: &[Node],
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let first = Self::around(model, examples, depth, effort)?;
        examples.iter().try_fold(first, |common, &example| {
            match common.holds_at(model, example, effort)? {
                true => Ok(common),
                false => common.with(model, example, effort),
            }
        })
    }

    /// At least what `examples` share: their outline, or else the first one.
    pub fn around(
        model: &Graph,
        examples: &[Node],
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let some = &examples[..examples.len().min(OUTLINED)];
        let (graph, is_cut) = match outline(model, some, depth, &mut effort.part(OUTLINE)) {
            Ok(outline) => outline,
            Err(GaveUp) => {
                effort.spend(OUTLINE as usize)?;
                let (graph, is_cut) = model.within(examples[0], depth, effort)?;
                (graph.reduced(effort)?, is_cut)
            }
        };
        Ok(Self { graph, depth, is_cut })
    }

    fn with(&self, model: &Graph, example: Node, effort: &mut Effort) -> Result<Self, GaveUp> {
        let Product { graph, is_cut, .. } =
            Product::of((&self.graph, ROOT), (model, example), self.depth, effort)?;
        Ok(Self { graph: graph.reduced(effort)?, depth: self.depth, is_cut: self.is_cut || is_cut })
    }

    fn holds_at(&self, model: &Graph, node: Node, effort: &mut Effort) -> Result<bool, GaveUp> {
        Simulation::new(&self.graph, model).holds(ROOT, node, effort)
    }

    /// All that the examples share up to this depth holds in the graph. If that stops short of where
    /// the graph was cut, they share nothing deeper.
    pub fn depth(&self) -> usize {
        let is_whole =
            !self.is_cut || self.graph.height().is_some_and(|height| height < self.depth);
        if is_whole { usize::MAX } else { self.depth }
    }
}
