//! What a hypothesis and a counterexample have in common.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_ontology::{CanonicalModel, Effort, GaveUp, Graph, Node, Product, ROOT, Role};

use crate::background::Background;
use crate::draft::Draft;

/// What it costs to follow one edge of a universal model, in steps of [`Effort`].
const STEPS_PER_EDGE: usize = 10;
/// The shortest cycle in which no two nodes have edges both ways.
const LAYERS: usize = 3;

/// A copy of a node of a canonical model. A named one has only one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Layered {
    node: Node,
    arrival: Option<Role>,
    layer: usize,
}

impl Background {
    /// The direct product of the two compact models. Under an EL ontology, an EL or symmetry-free
    /// query holds in it if and only if it is entailed of both roots.
    pub fn product(
        &self,
        one: &Graph,
        other: &Graph,
        effort: &mut Effort,
    ) -> Result<Graph, GaveUp> {
        let one = self.model_as_instance(one).ok_or(GaveUp)?;
        let other = self.model_as_instance(other).ok_or(GaveUp)?;
        if !self.is_forward() {
            return Ok(direct_product(&one.mirrored(), &other.mirrored(), effort)?.facts());
        }

        let one = self.reduced(one, effort)?;
        let other = self.reduced(other, effort)?;
        let product = direct_product(&one, &other, effort)?;
        self.reduced(product, effort)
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
        let mut draft = Draft::new(self, &tree).ok_or(GaveUp)?;
        let mut model = self.universal(other).ok_or(GaveUp)?;

        // By node of the tree and element of the model: the node of the draft.
        let mut pairs = IndexMap::from([((ROOT, ROOT), ROOT)]);
        let mut next = 0;
        while let Some((&(node, element), &pair)) = pairs.get_index(next) {
            next += 1;
            for &class in tree.classes(node) {
                if model.classes(element).contains(&class) {
                    draft.graph.add_class(pair, class);
                }
            }

            for (role, neighbour) in draft.edges(node) {
                let edges = model.edges(element);
                let partners = edges.iter().filter(|&&(other, _)| other == role).collect_vec();
                effort.spend(STEPS_PER_EDGE * (1 + partners.len()))?;

                let is_child = tree.edges(node).iter().any(|&(_, child)| child == neighbour);
                for &(_, partner) in partners {
                    let to = if is_child {
                        let new_node = || draft.graph.push(Vec::new(), Vec::new());
                        *pairs.entry((neighbour, partner)).or_insert_with(new_node)
                    } else {
                        draft.shared(neighbour)
                    };
                    draft.graph.add_edge(pair, role, to);
                }
            }
        }
        Ok(self.relevant(&draft.graph))
    }

    /// Unless merging its nodes makes it inconsistent.
    fn reduced(&self, instance: Graph, effort: &mut Effort) -> Result<Graph, GaveUp> {
        let reduced = instance.reduced(effort)?;
        Ok(if self.is_consistent(&reduced) { reduced } else { instance })
    }

    /// A consistent instance that has all that follows from `instance`.
    fn model_as_instance(&self, instance: &Graph) -> Option<Graph> {
        let model = self.model(instance)?;
        Some(if self.is_consistent(&model.graph) { model.graph } else { self.layered(&model) })
    }

    /// Sharing a successor can clash with disjoint, asymmetric or irreflexive roles. Here there is
    /// one for each role, in layers that follow each other in turn.
    fn layered(&self, model: &CanonicalModel) -> Graph {
        let mirrored = model.graph.mirrored();
        let named = |node| Layered { node, arrival: None, layer: 0 };
        Graph::explore(named(ROOT), |Layered { node, layer, .. }| {
            let mut edges = model.graph.edges(node).to_vec();
            if !self.is_forward() && !model.is_anonymous(node) {
                edges.extend(
                    mirrored.edges(node).iter().filter(|&&(_, to)| !model.is_anonymous(to)),
                );
            }

            let next_layer = (layer + 1) % LAYERS;
            let edges = edges.into_iter().map(|(role, to)| {
                if model.is_anonymous(to) {
                    (role, Layered { node: to, arrival: Some(role), layer: next_layer })
                } else {
                    (role, named(to))
                }
            });
            (model.graph.classes(node).to_vec(), edges.collect())
        })
    }
}

/// Of the two roots, at any depth.
fn direct_product(one: &Graph, other: &Graph, effort: &mut Effort) -> Result<Graph, GaveUp> {
    Ok(Product::of((one, ROOT), (other, ROOT), usize::MAX, effort)?.graph)
}
