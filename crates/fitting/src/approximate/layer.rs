//! Some nodes of a model, with their classes and their edges into the *inner* nodes, which are
//! those that any edge leads to.

use std::collections::BTreeMap;

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, Role, Signature};

use crate::bits;
use crate::enumeration::class_members;

/// Nodes are given by their positions: in the layer, or for a target among the inner nodes.
pub struct Layer {
    pub len: usize,
    pub classes: BTreeMap<ClassId, Vec<usize>>,
    /// Ascending by role.
    pub roles: Vec<RoleEdges>,
}

/// The edges of one role. A list of them costs nothing for the nodes that have none.
pub struct RoleEdges {
    pub role: Role,
    edges: Vec<Edge>,
}

struct Edge {
    source: u32,
    target: u32,
}

impl Layer {
    /// `inner` is ascending.
    pub fn new(
        model: &Graph,
        signature: &Signature,
        nodes: &[Node],
        inner: &[Node],
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let mut classes = class_members(model, nodes);
        let mut edges = BTreeMap::<Role, Vec<Edge>>::new();
        for (source, &node) in nodes.iter().enumerate() {
            effort.spend(1 + model.edges(node).len())?;
            for &(role, to) in model.edges(node) {
                let target = inner.partition_point(|&node| node < to);
                let edge = Edge { source: source as u32, target: target as u32 };
                edges.entry(role).or_default().push(edge);
            }
        }

        // All the symbols that do not occur here come to the same, so one of each kind is enough.
        if let Some(&absent) = signature.classes.iter().find(|class| !classes.contains_key(class)) {
            classes.insert(absent, Vec::new());
        }
        let mut roles = signature.roles.iter().map(|&role| Role::from(role));
        if let Some(absent) = roles.find(|role| !edges.contains_key(role)) {
            edges.insert(absent, Vec::new());
        }

        let roles = edges.into_iter().map(|(role, edges)| RoleEdges { role, edges }).collect();
        Ok(Self { len: nodes.len(), classes, roles })
    }
}

impl RoleEdges {
    /// The instances of `∃role.filler`, some of them more than once.
    pub fn sources(&self, filler: &[u64]) -> impl Iterator<Item = usize> {
        let matches = self.edges.iter().filter(|edge| bits::has(filler, edge.target as usize));
        matches.map(|edge| edge.source as usize)
    }

    /// The steps that [`Self::sources`] takes.
    pub fn cost(&self) -> usize {
        4 + self.edges.len() / 8
    }
}
