//! What positive examples have in common: their product, kept small by reducing it at each step.
//!
//! A concept covers all of them if and only if it holds in the product. So one fits if and only if
//! no negative example simulates the product.

use querent_ontology::{Effort, GaveUp, Graph, Node, Product, ROOT, Simulation};

use super::outline::outline;

/// The most steps that go into a product, which takes memory in proportion.
pub const MAX_PRODUCT_STEPS: u64 = 64_000_000;
/// The most examples in an outline. The outline of some is an upper bound for all.
const OUTLINE_EXAMPLES: usize = 100;
/// The most steps for an outline. On dense data it is as large as a product.
const OUTLINE_STEPS: u64 = 2_000_000;

/// A product, up to some depth.
#[derive(Clone, Debug)]
pub struct Common {
    pub graph: Graph,
    depth: usize,
    /// Whether the depth left anything out of a factor.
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
        let mut common = Self::around(model, examples, depth, effort)?;
        for &example in examples {
            if !common.holds_at(model, example, effort)? {
                common = common.with(model, example, effort)?;
            }
        }
        Ok(common)
    }

    /// At least what `examples` share: their outline, or else the first one.
    pub fn around(
        model: &Graph,
        examples: &[Node],
        depth: usize,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let some = &examples[..examples.len().min(OUTLINE_EXAMPLES)];
        let (graph, is_cut) = match outline(model, some, depth, &mut effort.part(OUTLINE_STEPS)) {
            Ok(outline) => outline,
            Err(GaveUp) => {
                effort.spend(OUTLINE_STEPS as usize)?;
                let (graph, is_cut) = model.within(examples[0], depth, effort)?;
                (graph.reduced(effort)?, is_cut)
            }
        };
        Ok(Self { graph, depth, is_cut })
    }

    /// All that the examples share up to this depth holds in the graph.
    pub fn depth(&self) -> usize {
        if self.is_whole() { usize::MAX } else { self.depth }
    }

    /// Whether they share nothing deeper, as when the graph stops short of where it was cut.
    pub fn is_whole(&self) -> bool {
        !self.is_cut || self.graph.height().is_some_and(|height| height < self.depth)
    }

    fn with(&self, model: &Graph, example: Node, effort: &mut Effort) -> Result<Self, GaveUp> {
        let Product { graph, is_cut, .. } =
            Product::of((&self.graph, ROOT), (model, example), self.depth, effort)?;
        Ok(Self { graph: graph.reduced(effort)?, depth: self.depth, is_cut: self.is_cut || is_cut })
    }

    fn holds_at(&self, model: &Graph, node: Node, effort: &mut Effort) -> Result<bool, GaveUp> {
        Simulation::new(&self.graph, model).holds(ROOT, node, effort)
    }
}
