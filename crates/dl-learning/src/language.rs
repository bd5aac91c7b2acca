//! The languages of targets, and what keeps a graph from being in one.

use std::collections::VecDeque;

use itertools::Itertools;
use querent_ontology::{Graph, Node, ROOT, Role};
use serde::{Deserialize, Serialize};

/// A language of targets. Queries have one answer variable, and are connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// Trees whose edges lead from the root.
    #[default]
    EL,
    /// Trees.
    ELI,
    /// Conjunctive queries.
    CQ,
    /// Queries whose cycles all pass through the answer variable.
    AcyclicCQ,
    /// Trees in which no node but the root has two predecessors by one role.
    SymmetryFreeELI,
    /// Queries in which that happens only on cycles or at loops, and in which every cycle of four
    /// or more has a chord.
    SymmetryFreeChordalCQ,
}

/// Why a graph is not in a language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    Cycle(Cycle),
    Symmetry(Symmetry),
    /// An edge of the tree points at the root.
    Inverse,
}

/// From the first node to the second.
type Edge = (Node, Role, Node);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub nodes: Vec<Node>,
    /// The edges between one pair of neighbours on it. Without them it is a path.
    pub closing: Vec<Edge>,
}

/// Both `sources` have `role` to `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub sources: [Node; 2],
    pub role: Role,
    pub target: Node,
}

impl Language {
    /// Whether its queries are trees, and so class expressions.
    pub fn is_tree(self) -> bool {
        matches!(self, Self::EL | Self::ELI | Self::SymmetryFreeELI)
    }

    /// Whether what is connected to the root of `query` is in it.
    pub fn contains(self, query: &Graph) -> bool {
        self.defect(&query.connected()).is_none()
    }

    pub(crate) fn is_symmetry_free(self) -> bool {
        matches!(self, Self::SymmetryFreeELI | Self::SymmetryFreeChordalCQ)
    }

    /// `facts` has to be connected.
    pub(crate) fn defect(self, facts: &Graph) -> Option<Defect> {
        let mirrored = facts.mirrored();
        // Searching a large tree for cycles would take long.
        let tree = facts.tree();
        let cycle = match self {
            _ if tree.is_some() => None,
            Self::CQ => None,
            Self::AcyclicCQ => shortest_cycle(facts, &mirrored, |node| node != ROOT),
            Self::SymmetryFreeChordalCQ => chordless_cycle(facts, &mirrored),
            _ => shortest_cycle(facts, &mirrored, |_| true),
        };
        if let Some(cycle) = cycle {
            return Some(Defect::Cycle(cycle));
        }
        if self.is_symmetry_free() {
            return symmetry(facts, &mirrored, tree.is_some()).map(Defect::Symmetry);
        }
        if self == Self::EL && tree?.all_edges().any(|(_, role, _)| role.is_inverse()) {
            return Some(Defect::Inverse);
        }
        None
    }
}

/// Among the nodes that are allowed.
fn shortest_cycle(
    facts: &Graph,
    mirrored: &Graph,
    is_allowed: impl Fn(Node) -> bool,
) -> Option<Cycle> {
    let edges = facts.all_edges().filter(|&(from, _, to)| is_allowed(from) && is_allowed(to));
    let cycles = edges.filter_map(|edge| {
        let nodes = detour(mirrored, edge, &is_allowed)?;
        Some(Cycle { nodes, closing: vec![edge] })
    });
    cycles.min_by_key(|cycle| cycle.nodes.len())
}

/// A shortest way between two neighbours of a node that avoids its other neighbours has no chord.
fn chordless_cycle(facts: &Graph, mirrored: &Graph) -> Option<Cycle> {
    let neighbours = |node: Node| mirrored.edges(node).iter().map(|&(_, to)| to);
    let are_adjacent = |one: Node, other: Node| one == other || neighbours(one).contains(&other);
    for middle in facts.nodes() {
        let around = neighbours(middle).filter(|&node| node != middle).unique().collect_vec();
        for [start, end] in around.into_iter().array_combinations() {
            let is_open = |(_, _, to): Edge| to == end || !are_adjacent(middle, to);
            if !are_adjacent(start, end)
                && let Some(mut nodes) = shortest_path(mirrored, start, end, is_open)
            {
                nodes.push(middle);
                let is_closing = |&(from, _, to): &Edge| {
                    [from, to] == [middle, start] || [to, from] == [middle, start]
                };
                return Some(Cycle {
                    nodes,
                    closing: facts.all_edges().filter(is_closing).collect(),
                });
            }
        }
    }
    None
}

/// One that is not at the root, at a loop or on a cycle.
fn symmetry(facts: &Graph, mirrored: &Graph, is_tree: bool) -> Option<Symmetry> {
    let has_loop = |node: Node| facts.edges(node).iter().any(|&(_, to)| to == node);
    for target in facts.nodes().filter(|&node| node != ROOT && !has_loop(node)) {
        let incoming = mirrored.edges(target).iter().filter(|&&(back, source)| {
            back.is_inverse()
                && !has_loop(source)
                && (is_tree || detour(mirrored, (source, !back, target), |_| true).is_none())
        });
        for (&(back, source), &(other_back, other_source)) in incoming.tuple_windows() {
            if back == other_back {
                return Some(Symmetry { sources: [source, other_source], role: !back, target });
            }
        }
    }
    None
}

/// The nodes of a shortest way between the ends of an edge that does not use it.
fn detour(mirrored: &Graph, edge: Edge, is_allowed: impl Fn(Node) -> bool) -> Option<Vec<Node>> {
    let (start, _, end) = edge;
    shortest_path(mirrored, start, end, |step @ (_, _, to)| is_allowed(to) && step != edge)
}

/// Its nodes, from `end` back to `start`.
fn shortest_path(
    graph: &Graph,
    start: Node,
    end: Node,
    is_open: impl Fn(Edge) -> bool,
) -> Option<Vec<Node>> {
    let mut predecessors = vec![None; graph.len()];
    let mut pending = VecDeque::from([start]);
    while let Some(from) = pending.pop_front() {
        if from == end {
            return Some(std::iter::successors(Some(end), |&node| predecessors[node]).collect());
        }
        for &(role, to) in graph.edges(from) {
            if to != start && predecessors[to].is_none() && is_open((from, role, to)) {
                predecessors[to] = Some(from);
                pending.push_back(to);
            }
        }
    }
    None
}
