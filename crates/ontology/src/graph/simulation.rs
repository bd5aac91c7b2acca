//! Simulation: whether every concept that holds at one node holds at another.
//!
//! Only the pairs that a question needs are visited. Each is taken to hold until one of its edges
//! runs out of matches, as in Liu and Smolka's local algorithm for fixed points.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::effort::{Effort, GaveUp};
use super::labelled::{Graph, Node};
use crate::concept::Role;
use crate::names::ClassId;

/// What it costs to try one candidate for an edge, in steps of [`Effort`].
const STEPS_PER_CANDIDATE: usize = 2;
/// What it costs to look up a pair and rest a search on it.
const STEPS_PER_SUPPORT: usize = 4;

/// Compares nodes of a pattern with nodes of the data, and remembers what it found.
pub struct Simulation<'a> {
    pattern: &'a Graph,
    data: &'a Graph,
    /// By node of the pattern and node of the data: an index into `pairs`.
    numbers: FxHashMap<(u32, u32), u32>,
    pairs: Vec<Pair>,
    pending: VecDeque<Search>,
    resting: Vec<Resting>,
}

/// What a node of the pattern has, and a node of the data has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A class.
    Class(ClassId),
    /// A match for this edge. Following these ends in a class, or in a role that is missing.
    Edge(Role, Node),
}

/// A node of the pattern, and its image in the data. There can be millions, so they are kept small.
struct Pair {
    node: u32,
    image: u32,
    /// The position of the edge that has no match.
    failure: Option<u32>,
    /// The last of the searches that rest on it.
    last_resting: Option<u32>,
}

/// Looks for a match for one edge of a pair, from a candidate on.
#[derive(Clone, Copy)]
struct Search {
    pair: u32,
    edge: u32,
    candidate: u32,
}

/// A search that has found a pair, and goes on only if that fails.
#[derive(Clone, Copy)]
struct Resting {
    search: Search,
    /// The one before it that rests on the same pair.
    earlier: Option<u32>,
}

impl<'a> Simulation<'a> {
    /// The two may be the same graph.
    pub fn new(pattern: &'a Graph, data: &'a Graph) -> Self {
        Self {
            pattern,
            data,
            numbers: FxHashMap::default(),
            pairs: Vec::new(),
            pending: VecDeque::new(),
            resting: Vec::new(),
        }
    }

    /// Whether all that holds at `node` of the pattern holds at `image` in the data.
    pub fn holds(&mut self, node: Node, image: Node, effort: &mut Effort) -> Result<bool, GaveUp> {
        Ok(self.lack(node, image, effort)?.is_none())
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

        let pair = self.pair(node, image);
        while self.pairs[pair].failure.is_none()
            && let Some(search) = self.pending.pop_front()
        {
            let steps = self.resume(search);
            effort.spend(steps)?;
        }

        let Some(edge) = self.pairs[pair].failure else { return Ok(None) };
        let (role, to) = self.pattern.edges(node)[edge as usize];
        Ok(Some(Lack::Edge(role, to)))
    }

    /// What shows without looking further.
    fn plain_lack(&self, node: Node, image: Node) -> Option<Lack> {
        for &class in self.pattern.classes(node) {
            if !self.data.has(image, class) {
                return Some(Lack::Class(class));
            }
        }
        for siblings in self.pattern.edges_by_role(node) {
            let (role, to) = siblings[0];
            if self.data.along(image, role).is_empty() {
                return Some(Lack::Edge(role, to));
            }
        }
        None
    }

    /// Its index. A new pair gets a search for each of its edges.
    fn pair(&mut self, node: Node, image: Node) -> usize {
        let pair = match self.numbers.entry((node as u32, image as u32)) {
            Entry::Occupied(known) => return *known.get() as usize,
            Entry::Vacant(new) => *new.insert(self.pairs.len() as u32),
        };
        self.pairs.push(Pair {
            node: node as u32,
            image: image as u32,
            failure: None,
            last_resting: None,
        });

        let is_identity = node == image && std::ptr::eq(self.pattern, self.data);
        if !is_identity {
            let edges = 0..self.pattern.edges(node).len() as u32;
            self.pending.extend(edges.map(|edge| Search { pair, edge, candidate: 0 }));
        }
        pair as usize
    }

    /// Gives the number of steps that it took.
    fn resume(&mut self, search: Search) -> usize {
        let Pair { node, image, failure, .. } = self.pairs[search.pair as usize];
        if failure.is_some() {
            return 1;
        }

        let (role, child) = self.pattern.edges(node as Node)[search.edge as usize];
        let candidates = &self.data.along(image as Node, role)[search.candidate as usize..];
        for (position, &(_, candidate)) in candidates.iter().enumerate() {
            if self.plain_lack(child, candidate).is_some() {
                continue;
            }
            let tried = position + 1;
            let child_edges = self.pattern.edges(child).len();
            if child_edges == 0 {
                return STEPS_PER_CANDIDATE * tried;
            }
            let support = self.pair(child, candidate);
            if self.pairs[support].failure.is_none() {
                self.rest(Search { candidate: search.candidate + tried as u32, ..search }, support);
                return STEPS_PER_CANDIDATE * tried + STEPS_PER_SUPPORT + child_edges;
            }
        }

        self.fail(search);
        STEPS_PER_CANDIDATE * (candidates.len() + 1)
    }

    fn rest(&mut self, search: Search, support: usize) {
        let earlier = self.pairs[support].last_resting.replace(self.resting.len() as u32);
        self.resting.push(Resting { search, earlier });
    }

    /// The search has run out of candidates. So its pair fails, and those that rest on that go on.
    fn fail(&mut self, search: Search) {
        let pair = &mut self.pairs[search.pair as usize];
        pair.failure = Some(search.edge);
        let mut next = pair.last_resting.take();
        while let Some(index) = next {
            let Resting { search, earlier } = self.resting[index as usize];
            self.pending.push_front(search);
            next = earlier;
        }
    }
}
