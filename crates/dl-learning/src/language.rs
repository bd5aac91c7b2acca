//! The languages of targets, and what keeps a graph from being in one.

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
    /// These nodes form a cycle, which these edges close.
    Cycle(Vec<Node>, Vec<(Node, Role, Node)>),
    /// The two nodes have the role to the third.
    Symmetry([Node; 2], Role, Node),
    /// An edge of the tree points at the root.
    Inverse,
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
        let cycle = match self {
            Self::CQ => None,
            Self::AcyclicCQ => any_cycle(facts, &mirrored, |node| node != ROOT),
            Self::SymmetryFreeChordalCQ => chordless_cycle(facts, &mirrored),
            _ => any_cycle(facts, &mirrored, |_| true),
        };
        let has_inverse =
            || facts.tree().is_some_and(|tree| tree.all_edges().any(|it| it.1.is_inverse()));
        cycle
            .or_else(|| self.is_symmetry_free().then(|| symmetry(facts, &mirrored))?)
            .or_else(|| (self == Self::EL && has_inverse()).then_some(Defect::Inverse))
    }
}

fn any_cycle(facts: &Graph, mirrored: &Graph, is_allowed: impl Fn(Node) -> bool) -> Option<Defect> {
    let edges = facts.all_edges().filter(|&(from, _, to)| is_allowed(from) && is_allowed(to));
    let cycles = edges.filter_map(|edge| Some((detour(mirrored, edge, &is_allowed)?, edge)));
    cycles
        .min_by_key(|(nodes, _)| nodes.len())
        .map(|(nodes, edge)| Defect::Cycle(nodes, vec![edge]))
}

/// A shortest way between two neighbours of a node that avoids its other neighbours has no chord.
fn chordless_cycle(facts: &Graph, mirrored: &Graph) -> Option<Defect> {
    let are_linked =
        |one: Node, other: Node| one == other || mirrored.edges(one).iter().any(|it| it.1 == other);
    facts.nodes().find_map(|middle| {
        let neighbours =
            mirrored.edges(middle).iter().map(|edge| edge.1).filter(|&it| it != middle).unique();
        let pairs = neighbours.collect_vec().into_iter().array_combinations();
        pairs.filter(|&[one, other]| !are_linked(one, other)).find_map(|[one, other]| {
            let mut nodes =
                path(mirrored, one, other, |_, _, to| to == other || !are_linked(middle, to))?;
            nodes.push(middle);
            let closing = facts
                .all_edges()
                .filter(|&(from, _, to)| [[from, to], [to, from]].contains(&[middle, one]));
            Some(Defect::Cycle(nodes, closing.collect()))
        })
    })
}

fn symmetry(facts: &Graph, mirrored: &Graph) -> Option<Defect> {
    let has_loop = |node: Node| facts.edges(node).iter().any(|edge| edge.1 == node);
    facts.nodes().filter(|&node| node != ROOT && !has_loop(node)).find_map(|node| {
        let incoming = mirrored.edges(node).iter().filter(|&&(role, from)| {
            role.is_inverse()
                && !has_loop(from)
                && detour(mirrored, (from, !role, node), |_| true).is_none()
        });
        let (one, other) = incoming.tuple_windows().find(|(one, other)| one.0 == other.0)?;
        Some(Defect::Symmetry([one.1, other.1], !one.0, node))
    })
}

/// The nodes of a shortest way between the ends of an edge that does not use it.
fn detour(
    mirrored: &Graph,
    edge: (Node, Role, Node),
    is_allowed: impl Fn(Node) -> bool,
) -> Option<Vec<Node>> {
    path(mirrored, edge.0, edge.2, |from, role, to| is_allowed(to) && (from, role, to) != edge)
}

fn path(
    graph: &Graph,
    start: Node,
    end: Node,
    is_open: impl Fn(Node, Role, Node) -> bool,
) -> Option<Vec<Node>> {
    let (mut before, mut reached, mut next) = (vec![None; graph.len()], vec![start], 0);
    while reached.get(next).copied()? != end {
        let from = reached[next];
        for &(role, to) in graph.edges(from) {
            if to != start && before[to].is_none() && is_open(from, role, to) {
                before[to] = Some(from);
                reached.push(to);
            }
        }
        next += 1;
    }
    Some(std::iter::successors(Some(end), |&node| before[node]).collect())
}
