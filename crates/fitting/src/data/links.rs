//! The restrictions `role value individual` that concepts may use.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_ontology::{ClassId, Concept, Effort, GaveUp, Graph, IndividualId, Node, Role};
use rustc_hash::FxHashMap;

use super::thresholds::MAX_CATEGORIES;
use crate::sample::Sample;

/// The edges that lead to individuals with a name.
#[derive(Default)]
pub struct Links {
    /// The node of each such individual.
    nodes: FxHashMap<IndividualId, Node>,
    /// By role and end.
    links: FxHashMap<(Role, Node), Link>,
    /// By role: how many different individuals it leads to.
    variety: FxHashMap<Role, usize>,
}

struct Link {
    individual: IndividualId,
    /// Its place among all links.
    number: u32,
    /// How many nodes have it.
    holders: usize,
}

impl Links {
    /// A restriction has so many symbols, as `role some Class` has.
    pub const SYMBOLS: usize = 2;

    pub fn new(sample: &Sample, effort: &mut Effort) -> Result<Self, GaveUp> {
        let mut all = Self::default();
        let Some(world) = sample.world else { return Ok(all) };
        for (_, role, to) in world.graph.all_edges() {
            effort.spend(1)?;
            let has_name = |it: &IndividualId| sample.individuals.binary_search(it).is_ok();
            let Some(individual) = world.individual(to).filter(has_name) else { continue };
            let number = all.links.len() as u32;
            let link = all.links.entry((role, to)).or_insert_with(|| {
                all.nodes.insert(individual, to);
                *all.variety.entry(role).or_default() += 1;
                Link { individual, number, holders: 0 }
            });
            link.holders += 1;
        }
        Ok(all)
    }

    /// How many individuals there are to choose from.
    pub fn individuals(&self) -> usize {
        self.nodes.len()
    }

    pub fn node_of(&self, individual: IndividualId) -> Option<Node> {
        self.nodes.get(&individual).copied()
    }

    /// The restriction that an edge stands for, unless it only identifies its source.
    pub fn restriction(&self, role: Role, to: Node) -> Option<Concept> {
        let link = self.links.get(&(role, to))?;
        let is_identifier = link.holders == 1 && self.variety[&role] > MAX_CATEGORIES;
        (!is_identifier).then(|| Concept::some(role, Concept::Individual(link.individual)))
    }

    /// Each restriction that holds among `nodes`, with the positions where it does. Those on
    /// forward roles are first.
    pub fn among(&self, graph: &Graph, nodes: &[Node]) -> Vec<(Concept, Vec<usize>)> {
        let mut holders = BTreeMap::<_, Vec<_>>::new();
        for (at, &node) in nodes.iter().enumerate() {
            for &(role, to) in graph.edges(node).iter().filter(|it| self.links.contains_key(it)) {
                holders.entry((role.is_inverse(), role, to)).or_default().push(at);
            }
        }
        let usable = |((_, role, to), at)| Some((self.restriction(role, to)?, at));
        holders.into_iter().filter_map(usable).collect()
    }

    /// A made-up class for each link of `node`, so that what compares classes compares links too.
    /// Identifiers count, so what is proved with these holds for every `value`.
    pub fn marks(&self, graph: &Graph, node: Node) -> Vec<ClassId> {
        let links = graph.edges(node).iter().filter_map(|edge| self.links.get(edge));
        links.map(|link| ClassId(u32::MAX - link.number)).collect_vec()
    }
}
