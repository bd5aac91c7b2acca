//! The frontier of a c-acyclic query, after ten Cate and Dalmau (ICDT 2021).

use indexmap::IndexSet;
use itertools::Itertools;
use querent_ontology::{Atom, Graph, Node, ROOT};

/// A node of a member, as a copy of a node of the query.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Replica {
    /// Of the answer variable: the paper's `id`.
    Answer,
    /// Of the answer variable too: the paper's `nd`.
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
        let touches = |&other: &Atom| {
            ends(other).into_iter().any(|node| node != ROOT && ends(atom).contains(&node))
        };
        let touched = parts.extract_if(.., |part| part.iter().any(touches));
        let joined = touched.flatten().chain([atom]).collect();
        parts.push(joined);
    }
    parts
}

/// `core`, with `part` weakened.
fn member(core: &Graph, part: &[Atom]) -> Graph {
    let mut replicas = IndexSet::from([Replica::Answer]);
    let mut atoms = Vec::new();
    for atom in core.atoms() {
        let is_weakened = part.contains(&atom);
        let replicas_of = |node: Node| match node {
            ROOT => vec![Replica::Answer, Replica::Twin],
            _ if is_weakened => {
                let on_node = part.iter().filter(|&&other| ends(other).contains(&node));
                on_node.map(|&other| Replica::Lacking(node, other)).collect()
            }
            _ => vec![Replica::Plain(node)],
        };
        let allows_atom = |replica: &Replica| match *replica {
            Replica::Twin => true,
            Replica::Lacking(_, lacked) => lacked != atom,
            Replica::Answer | Replica::Plain(_) => false,
        };

        for tuple in ends(atom).into_iter().map(replicas_of).multi_cartesian_product() {
            if is_weakened && !tuple.iter().any(allows_atom) {
                continue;
            }
            let mut node = |position: usize| {
                let (node, _) = replicas.insert_full(tuple[position]);
                node
            };
            atoms.push(match atom {
                Atom::Class(_, class) => Atom::Class(node(0), class),
                Atom::Edge(_, role, _) => Atom::Edge(node(0), role, node(1)),
            });
        }
    }
    Graph::with_nodes(replicas.len()).with(atoms).connected()
}

fn ends(atom: Atom) -> Vec<Node> {
    match atom {
        Atom::Class(node, _) => vec![node],
        Atom::Edge(from, _, to) => vec![from, to],
    }
}
