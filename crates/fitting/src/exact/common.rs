//! What positive examples have in common: their product, kept small by reducing it at each step.
//!
//! A concept covers all of them if and only if it holds in the product. So one fits if and only if
//! no negative example simulates the product.

use querent_ontology::{Effort, GaveUp, Graph, Node, Product, ROOT, Simulation};

#[derive(Clone, Debug)]
pub struct Common {
    pub graph: Graph,
    depth: usize,
    is_cut: bool,
}

impl Common {
    /// What one example has, as far as concepts of at most `depth` can see.
    pub fn new(
        model: &Graph,
        example: Node,
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let (graph, is_cut) = model.within(example, depth, effort)?;
        Ok(Self { graph: graph.reduced(effort)?, depth, is_cut })
    }

    /// There has to be at least one example.
    pub fn of_all(
        model: &Graph,
        mut examples: impl Iterator<Item = Node>,
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let first = Self::new(model, examples.next().ok_or(GaveUp)?, depth, effort)?;
        examples.try_fold(first, |common, example| {
            match common.holds_at(model, example, effort)? {
                true => Ok(common),
                false => common.with(model, example, effort),
            }
        })
    }

    pub fn with(&self, model: &Graph, example: Node, effort: &mut Effort) -> Result<Self, GaveUp> {
        let Product { graph, is_cut, .. } =
            Product::of((&self.graph, ROOT), (model, example), self.depth, effort)?;
        Ok(Self { graph: graph.reduced(effort)?, depth: self.depth, is_cut: self.is_cut || is_cut })
    }

    pub fn holds_at(&self, model: &Graph, node: Node, effort: &mut Effort) -> Result<bool, GaveUp> {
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
