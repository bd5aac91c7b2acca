//! All the lines that a row may have, as the paths of a graph with a level for each layer.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::tracker::{Price, State, Step, Tracker};

/// The state of a tracker that is settled.
const SETTLED: State = State::MIN;
/// What a node is numbered if no line goes on from it.
const DEAD: u32 = u32::MAX;

/// Node 0 is the end of every line, and the last node the start. An edge leads to a lower number.
/// No two nodes have the same ways to go on.
#[derive(Debug)]
pub struct Lattice {
    /// Where each node's edges start; and then where they all end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    length: usize,
    /// The values of a layer.
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    to: u32,
    /// The layer times the width, plus the value.
    choice: u32,
    /// What the wishes within the row charge for it.
    toll: f64,
}

/// A value for each layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub choices: Vec<u32>,
    /// The total of its edges' tolls.
    pub toll: f64,
    /// That, and the costs of its choices.
    pub cost: f64,
}

/// The nodes of one layer, before those that are alike are merged. An edge leads to a node's number in the next.
#[derive(Default)]
struct Level {
    ends: Vec<usize>,
    edges: Vec<Edge>,
}

impl Lattice {
    /// With every line of so many layers and values.
    pub fn free(length: usize, width: usize) -> Self {
        let level = |layer: usize| {
            let edge = |value| Edge { to: 0, choice: (layer * width + value) as u32, toll: 0.0 };
            Level { ends: vec![width], edges: (0..width).map(edge).collect() }
        };
        Self::reduced((0..length).map(level).collect(), width)
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    /// With only the lines that make `allowed` choices and pass the `trackers`. `None` if that takes more
    /// than so many edges.
    pub fn refined(
        &self,
        trackers: &[Tracker],
        allowed: impl Fn(usize) -> bool,
        most_edges: usize,
    ) -> Option<Self> {
        // A node is one of this lattice, and then the states of the trackers that are under way.
        let mut nodes = IndexSet::<Box<[State]>, FxBuildHasher>::default();
        nodes.insert([self.root() as State].into());
        let mut levels = Vec::new();
        let mut size = 0;
        let mut key = Vec::new();
        for layer in 0..self.length {
            let active: Vec<_> =
                trackers.iter().filter(|it| (it.first..=it.last).contains(&layer)).collect();
            let mut next = IndexSet::<Box<[State]>, FxBuildHasher>::default();
            let mut level = Level::default();
            for node in &nodes {
                for edge in self.edges_of(node[0] as usize) {
                    if !allowed(edge.choice as usize) {
                        continue;
                    }
                    key.clear();
                    key.push(edge.to.into());
                    let value = edge.choice as usize - layer * self.width;
                    let Some(toll) = advance(&active, &node[1..], layer, value, &mut key) else {
                        continue;
                    };
                    let known = next.get_index_of(key.as_slice());
                    let to = known.unwrap_or_else(|| next.insert_full(key.as_slice().into()).0);
                    level.edges.push(Edge {
                        to: to as u32,
                        choice: edge.choice,
                        toll: edge.toll + toll,
                    });
                }
                level.ends.push(level.edges.len());
                if size + level.edges.len() > most_edges {
                    return None;
                }
            }
            size += level.edges.len();
            levels.push(level);
            nodes = next;
        }
        Some(Self::reduced(levels, self.width))
    }

    /// The line whose tolls and `costs`, by choice, add up to the least. `None` if each is infinite.
    pub fn cheapest(&self, costs: &[f64], distances: &mut Vec<f64>) -> Option<Path> {
        let through = |edge: &Edge, distances: &[f64]| {
            distances[edge.to as usize] + (costs[edge.choice as usize] + edge.toll)
        };
        distances.clear();
        distances.push(0.0);
        for node in 1..=self.root() {
            let mut least = f64::INFINITY;
            for edge in self.edges_of(node) {
                let distance = through(edge, distances);
                if distance < least {
                    least = distance;
                }
            }
            distances.push(least);
        }

        let mut node = self.root();
        let cost = Some(distances[node]).filter(|cost| cost.is_finite())?;
        let mut path = Path { choices: Vec::with_capacity(self.length), toll: 0.0, cost };
        while node > 0 {
            let edge =
                self.edges_of(node).iter().find(|it| through(it, distances) == distances[node])?;
            path.choices.push(edge.choice);
            path.toll += edge.toll;
            node = edge.to as usize;
        }
        Some(path)
    }

    fn root(&self) -> usize {
        self.starts.len() - 2
    }

    fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Drops the dead ends, and merges the nodes that go on alike, from the last layer up.
    fn reduced(levels: Vec<Level>, width: usize) -> Self {
        let mut lattice =
            Self { starts: vec![0, 0], edges: Vec::new(), length: levels.len(), width };
        let mut numbers = vec![0];
        let mut key = Vec::new();
        for level in levels.iter().rev() {
            let first = lattice.starts.len() - 1;
            let mut known = IndexSet::<Box<[(u32, u32, u64)]>, FxBuildHasher>::default();
            let mut merged = Vec::with_capacity(level.ends.len());
            for range in level.nodes() {
                let renumbered =
                    level.edges[range].iter().map(|it| Edge { to: numbers[it.to as usize], ..*it });
                let alive = renumbered.filter(|edge| edge.to != DEAD);
                key.clear();
                key.extend(alive.clone().map(|edge| (edge.to, edge.choice, edge.toll.to_bits())));
                if key.is_empty() {
                    merged.push(DEAD);
                    continue;
                }
                let index = known.get_index_of(key.as_slice()).unwrap_or_else(|| {
                    lattice.edges.extend(alive);
                    lattice.starts.push(lattice.edges.len() as u32);
                    known.insert_full(key.as_slice().into()).0
                });
                merged.push((first + index) as u32);
            }
            numbers = merged;
        }
        if numbers == [DEAD] {
            lattice.starts.push(lattice.edges.len() as u32);
        }
        lattice
    }
}

impl Level {
    /// Where each node's edges are.
    fn nodes(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| start..end)
    }
}

/// Lets the `active` trackers read a value, and adds the states of those that go on to `next`. Gives what
/// wishes charge for it, or `None` if it breaks a rule.
fn advance(
    active: &[&Tracker],
    states: &[State],
    layer: usize,
    value: usize,
    next: &mut Vec<State>,
) -> Option<f64> {
    let mut states = states.iter();
    let mut toll = 0.0;
    for tracker in active {
        let state = if tracker.first == layer { 0 } else { *states.next()? };
        let step =
            if state == SETTLED { Step::Settled(0) } else { tracker.step(state, layer, value) };
        let state = match (step, tracker.price) {
            (Step::Open(state), _) | (Step::Doomed(state), Some(Price::PerUnit(_))) => state,
            (Step::Settled(0), _) => SETTLED,
            (Step::Doomed(_), price) => {
                toll += price?.of(1);
                SETTLED
            }
            (Step::Settled(excess), price) => {
                toll += price?.of(excess);
                SETTLED
            }
        };
        if layer < tracker.last {
            next.push(state);
        }
    }
    Some(toll)
}
