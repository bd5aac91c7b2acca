//! Simulation: whether every concept that holds at one node holds at another.
//!
//! Only the pairs that a question needs are visited. Each is taken to hold until one of its edges
//! runs out of matches, as in Liu and Smolka's local algorithm for fixed points.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Effort, GaveUp, Graph, Node};
use crate::{ClassId, Role};

/// Compares nodes of a pattern with nodes of the data, and remembers what it found.
pub struct Simulation<'a> {
    pattern: &'a Graph,
    data: &'a Graph,
    numbers: FxHashMap<(u32, u32), u32>,
    pairs: Vec<Pair>,
    pending: VecDeque<Search>,
    /// Lists of the searches that rest on a pair, linked through the second field.
    resting: Vec<(Search, Option<u32>)>,
}

/// What a node of the pattern has, and a node of the data has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A class.
    Class(ClassId),
    /// A match for this edge. Following these ends in a class, or in a role that is missing.
    Edge(Role, Node),
}

struct Pair {
    nodes: (u32, u32),
    /// The edge that has no match.
    failure: Option<u32>,
    resting: Option<u32>,
}

/// Looks for a match for one edge of a pair, from a candidate on.
#[derive(Clone, Copy)]
struct Search {
    pair: u32,
    edge: u32,
    candidate: u32,
}

impl<'a> Simulation<'a> {
    /// The two may be the same graph.
    pub fn new(pattern: &'a Graph, data: &'a Graph) -> Self {
        let (numbers, pairs, pending, resting) = Default::default();
        Self { pattern, data, numbers, pairs, pending, resting }
    }

    /// Whether all that holds at `node` of the pattern holds at `image` in the data.
    pub fn holds(&mut self, node: Node, image: Node, effort: &mut Effort) -> Result<bool, GaveUp> {
        self.lack(node, image, effort).map(|lack| lack.is_none())
    }

    /// Why it does not hold.
    pub fn lack(
        &mut self,
        node: Node,
        image: Node,
        effort: &mut Effort,
    ) -> Result<Option<Lack>, GaveUp> {
        effort.spend(1 + self.pattern.edges(node).len())?;
        if let Some(lack) = self.plain_lack(node, image) {
            return Ok(Some(lack));
        }
        let pair = self.pair(node, image) as usize;
        while self.pairs[pair].failure.is_none()
            && let Some(search) = self.pending.pop_front()
        {
            let steps = self.resume(search);
            effort.spend(steps)?;
        }
        let edge = self.pairs[pair].failure.map(|edge| self.pattern.edges(node)[edge as usize]);
        Ok(edge.map(|(role, to)| Lack::Edge(role, to)))
    }

    /// What shows without looking further.
    fn plain_lack(&self, node: Node, image: Node) -> Option<Lack> {
        let Self { pattern, data, .. } = *self;
        let class = pattern.classes(node).iter().find(|&&class| !data.has(image, class));
        class.map(|&class| Lack::Class(class)).or_else(|| {
            let mut kinds = pattern.edges(node).chunk_by(|a, b| a.0 == b.0).map(|same| same[0]);
            kinds
                .find(|edge| data.along(image, edge.0).is_empty())
                .map(|(role, to)| Lack::Edge(role, to))
        })
    }

    fn pair(&mut self, node: Node, image: Node) -> u32 {
        let nodes = (node as u32, image as u32);
        let Entry::Vacant(entry) = self.numbers.entry(nodes) else { return self.numbers[&nodes] };
        let pair = *entry.insert(self.pairs.len() as u32);
        self.pairs.push(Pair { nodes, failure: None, resting: None });
        if !(node == image && std::ptr::eq(self.pattern, self.data)) {
            let edges = 0..self.pattern.edges(node).len() as u32;
            self.pending.extend(edges.map(|edge| Search { pair, edge, candidate: 0 }));
        }
        pair
    }

    /// Gives the number of steps that it took.
    fn resume(&mut self, search: Search) -> usize {
        let Pair { nodes: (node, image), failure: None, .. } = self.pairs[search.pair as usize]
        else {
            return 1;
        };
        let (role, child) = self.pattern.edges(node as Node)[search.edge as usize];
        let candidates = &self.data.along(image as Node, role)[search.candidate as usize..];
        for (tried, &(_, candidate)) in candidates.iter().enumerate() {
            if self.plain_lack(child, candidate).is_some() {
                continue;
            } else if self.pattern.edges(child).is_empty() {
                return 2 + 2 * tried;
            }
            let support = self.pair(child, candidate) as usize;
            if self.pairs[support].failure.is_none() {
                let next = Search { candidate: search.candidate + tried as u32 + 1, ..search };
                let earlier = self.pairs[support].resting.replace(self.resting.len() as u32);
                self.resting.push((next, earlier));
                return 6 + 2 * tried + self.pattern.edges(child).len();
            }
        }
        let pair = &mut self.pairs[search.pair as usize];
        pair.failure = Some(search.edge);
        let mut next = pair.resting.take();
        while let Some((search, earlier)) = next.map(|index| self.resting[index as usize]) {
            self.pending.push_front(search);
            next = earlier;
        }
        2 + 2 * candidates.len()
    }
}
