//! The canonical model: a node for each context, and an edge for each link.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::contexts::{ContextId, ForwardLink};
use super::saturation::Saturation;
use crate::graph::{Graph, Node};
use crate::names::{ClassId, IndividualId};
use crate::stop::{Poller, Stopped};

/// A compact universal model: an EL concept holds at a node if and only if that is entailed.
#[derive(Clone, Debug)]
pub struct CanonicalModel {
    /// An edge is there under each role above its own, too.
    pub graph: Graph,
    /// The nodes of the individuals that were asked for, in order.
    pub roots: Vec<Node>,
    /// By node.
    pub origins: Vec<Origin>,
    /// By node.
    pub(super) contexts: Vec<ContextId>,
}

/// What a node of a [`CanonicalModel`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An individual of the knowledge base, and all that are the same as it.
    Named(IndividualId),
    /// A node of an instance that was supposed.
    Supposed,
    /// All the anonymous individuals of one type.
    Anonymous,
}

impl CanonicalModel {
    /// Whether `node` stands for individuals that only the axioms call for.
    pub fn is_anonymous(&self, node: Node) -> bool {
        self.origins[node] == Origin::Anonymous
    }

    /// The part that `roots` lead to, numbered breadth first.
    pub(super) fn of(
        saturation: &Saturation,
        roots: &[ContextId],
        poller: &mut Poller,
    ) -> Result<Self, Stopped> {
        let Saturation { rules, contexts, .. } = saturation;
        let mut reached = IndexSet::<ContextId, FxBuildHasher>::default();
        let mut root_nodes = Vec::with_capacity(roots.len());
        for &root in roots {
            poller.tick()?;
            let (node, _) = reached.insert_full(root);
            root_nodes.push(node);
        }

        let mut graph = Graph::default();
        let mut origins = Vec::new();
        while let Some(&id) = reached.get_index(graph.len()) {
            poller.tick()?;
            let mut edges = Vec::new();
            for &ForwardLink { role, to } in &contexts[id].forward_links {
                poller.tick()?;
                let is_to_anonymous = contexts[to].is_anonymous();
                for above in rules.roles.named_above(role) {
                    // Among named individuals, an inverse edge only repeats another one.
                    if is_to_anonymous || !above.is_inverse() {
                        let (node, _) = reached.insert_full(to);
                        edges.push((above, node));
                    }
                }
            }
            graph.push(classes(saturation, id), edges);
            origins.push(match contexts.individual(id) {
                Some(individual) => Origin::Named(individual),
                None if contexts[id].is_anonymous() => Origin::Anonymous,
                None => Origin::Supposed,
            });
        }
        Ok(Self { graph, roots: root_nodes, origins, contexts: reached.into_iter().collect() })
    }
}

/// The subsumers of a context that are classes, sorted.
pub(super) fn classes(saturation: &Saturation, id: ContextId) -> Vec<ClassId> {
    let subsumers = saturation.contexts[id].subsumers.iter();
    let mut classes =
        subsumers.filter_map(|&concept| saturation.rules.class(concept)).collect_vec();
    classes.sort_unstable();
    classes
}
