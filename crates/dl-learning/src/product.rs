//! What a hypothesis and a counterexample have in common.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_ontology::{CanonicalModel, Effort, GaveUp, Graph, Origin, Product, ROOT};

use crate::Background;
use crate::draft::Draft;

impl Background {
    /// The direct product of the two compact models. Under an EL ontology, an EL or symmetry-free
    /// query holds in it if and only if it is entailed of both roots.
    pub fn product(
        &self,
        one: &Graph,
        other: &Graph,
        effort: &mut Effort,
    ) -> Result<Graph, GaveUp> {
        let [one, other] =
            [one, other].map(|instance| self.model_as_instance(instance).ok_or(GaveUp));
        let (one, other) = (one?, other?);
        if self.is_forward() {
            let mut smaller = |graph: Graph| {
                graph.reduced(effort).map(|it| if self.model(&it).is_some() { it } else { graph })
            };
            let (one, other) = (smaller(one)?, smaller(other)?);
            let product = Product::of((&one, ROOT), (&other, ROOT), usize::MAX, effort)?.graph;
            let reduced = product.reduced(effort)?;
            Ok(if self.model(&reduced).is_some() { reduced } else { product })
        } else {
            Ok(Product::of((&one.mirrored(), ROOT), (&other.mirrored(), ROOT), usize::MAX, effort)?
                .graph
                .facts())
        }
    }

    /// Sharing a successor can clash with disjoint, asymmetric or irreflexive roles. Then there is one
    /// for each role, in three layers that follow each other in turn.
    fn model_as_instance(&self, instance: &Graph) -> Option<Graph> {
        let CanonicalModel { graph, origins, .. } = self.model(instance)?;
        if self.model(&graph).is_some() {
            return Some(graph);
        }
        let named = graph.mirrored();
        Some(Graph::explore((ROOT, None, 0), |(node, _, layer)| {
            let is_named = |node: usize| origins[node] != Origin::Anonymous;
            let among_named = named
                .edges(node)
                .iter()
                .filter(|it| is_named(node) && is_named(it.1) && !self.is_forward());
            let edges =
                graph.edges(node).iter().chain(among_named).map(|&(role, to)| match is_named(to) {
                    true => (role, (to, None, 0)),
                    false => (role, (to, Some(role), (layer + 1) % 3)),
                });
            (graph.classes(node).to_vec(), edges.collect())
        }))
    }

    /// Follows a tree downwards, and the universal model of `other` alongside. Every other step of
    /// the product leads into the tree's own model instead, which keeps this finite and small
    /// (Funk, Jung and Lutz, DL 2022). What is entailed of both holds in it. Under DL-Lite-horn it is
    /// strictly more general than the tree, unless `other` is an instance of that.
    pub fn product_along(
        &self,
        tree: &Graph,
        other: &Graph,
        effort: &mut Effort,
    ) -> Result<Graph, GaveUp> {
        let tree = self.reduced_tree(tree).ok_or(GaveUp)?;
        let (mut draft, mut model) =
            Draft::new(self, &tree).zip(self.universal(other)).ok_or(GaveUp)?;
        let (mut pairs, mut next) = (IndexMap::from([((ROOT, ROOT), ROOT)]), 0);
        while let Some((&(node, element), &pair)) = pairs.get_index(next) {
            let shared =
                tree.classes(node).iter().filter(|class| model.classes(element).contains(class));
            shared.for_each(|&class| draft.graph.add_class(pair, class));
            for (role, neighbour) in draft.edges(node) {
                let partners = model
                    .edges(element)
                    .iter()
                    .filter(|it| it.0 == role)
                    .map(|it| it.1)
                    .collect_vec();
                effort.spend(10 + 10 * partners.len())?;
                let is_child = tree.edges(node).iter().any(|edge| edge.1 == neighbour);
                for partner in partners {
                    let to = match is_child {
                        true => *pairs
                            .entry((neighbour, partner))
                            .or_insert_with(|| draft.graph.push(Vec::new(), Vec::new())),
                        false => draft.shared(neighbour),
                    };
                    draft.graph.add_edge(pair, role, to);
                }
            }
            next += 1;
        }
        Ok(self.relevant(&draft.graph))
    }
}
