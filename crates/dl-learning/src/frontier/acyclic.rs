//! The frontier of a c-acyclic query, after ten Cate and Dalmau (ICDT 2021).

use indexmap::IndexSet;
use itertools::Itertools;
use querent_ontology::{Atom, Graph, Node, ROOT};

/// A node of a member. `Answer` is the paper's `id`, and `Twin` its `nd`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Copy {
    Answer,
    Twin,
    /// Of a variable in the part that is weakened: the one on which this atom is not relied on.
    Lacking(Node, Atom),
    Plain(Node),
}

/// One member for each part of `core` that hangs together without the answer variable.
pub fn frontier(core: &Graph) -> Vec<Graph> {
    parts(core).iter().map(|part| member(core, part)).collect()
}

fn parts(core: &Graph) -> Vec<Vec<Atom>> {
    let mut parts: Vec<Vec<Atom>> = Vec::new();
    for atom in core.atoms() {
        let touches =
            |other: &Atom| ends(*other).iter().any(|&it| it != ROOT && ends(atom).contains(&it));
        let (joined, apart): (Vec<_>, _) =
            parts.into_iter().partition(|part| part.iter().any(touches));
        parts = apart;
        parts.push(joined.concat().into_iter().chain([atom]).collect());
    }
    parts
}

fn member(core: &Graph, part: &[Atom]) -> Graph {
    let (mut copies, mut atoms) = (IndexSet::from([Copy::Answer]), Vec::new());
    for atom in core.atoms() {
        let is_weakened = part.contains(&atom);
        let copies_of = |node: Node| match node {
            ROOT => vec![Copy::Answer, Copy::Twin],
            _ if is_weakened => part
                .iter()
                .filter(|it| ends(**it).contains(&node))
                .map(|&it| Copy::Lacking(node, it))
                .collect(),
            _ => vec![Copy::Plain(node)],
        };
        let frees = |copy: &Copy| {
            *copy == Copy::Twin || matches!(copy, Copy::Lacking(_, other) if *other != atom)
        };
        for tuple in ends(atom).into_iter().map(copies_of).multi_cartesian_product() {
            if !is_weakened || tuple.iter().any(frees) {
                let nodes = tuple.into_iter().map(|copy| copies.insert_full(copy).0).collect_vec();
                atoms.push(match atom {
                    Atom::Class(_, class) => Atom::Class(nodes[0], class),
                    Atom::Edge(_, role, _) => Atom::Edge(nodes[0], role, nodes[1]),
                });
            }
        }
    }
    let mut member = Graph::default();
    copies.iter().for_each(|_| _ = member.push(Vec::new(), Vec::new()));
    member.with(atoms).connected()
}

fn ends(atom: Atom) -> Vec<Node> {
    match atom {
        Atom::Class(node, _) => vec![node],
        Atom::Edge(from, _, to) => vec![from, to],
    }
}
