//! A target, as it is written.

use querent_ontology::{Atom, Graph, Names, Node, ROOT, RoleId};
use querent_plugin::Mistake;

const EXPECTED_ATOM: &str = "expected an atom such as `Fish(y)` or `eats(x, y)`";

/// A concept in Manchester syntax; or `?-` and atoms, where `x` is the answer variable.
pub fn parse(text: &str, names: &Names) -> Result<Graph, Mistake> {
    let Some(body) = text.trim_start().strip_prefix("?-") else {
        let tree = Graph::of(&names.parse(text)?);
        return tree.ok_or(Mistake::new(0, "a target can only use `and`, `some` and `inverse`"));
    };

    // By node.
    let mut variables = vec!["x"];
    let mut atoms = Vec::new();
    let mut end = text.len() - body.len();
    for part in body.split_inclusive(')') {
        end += part.len();
        let spelled = part.trim_start_matches([',', ' ', '\n']);
        if !spelled.is_empty() {
            let atom = parse_atom(spelled, names, &mut variables);
            atoms.push(atom.map_err(|cause| Mistake::new(end - spelled.len(), cause))?);
        }
    }

    let query = Graph::with_nodes(variables.len()).with(atoms);
    if query.mirrored().from_root(ROOT).len() < query.len() {
        return Err(Mistake::new(0, "every variable has to be connected to `x`, the answer"));
    }
    Ok(query)
}

fn parse_atom<'a>(
    text: &'a str,
    names: &Names,
    variables: &mut Vec<&'a str>,
) -> Result<Atom, String> {
    let unclosed = text.strip_suffix(')').ok_or(EXPECTED_ATOM)?;
    let (symbol, arguments) = unclosed.rsplit_once('(').ok_or(EXPECTED_ATOM)?;
    let nodes: Vec<Node> = arguments.split(',').map(|name| node(name.trim(), variables)).collect();
    match nodes[..] {
        [node] => Ok(Atom::Class(node, names.finder().find(symbol)?)),
        [from, to] => Ok(Atom::Edge(from, names.finder::<RoleId>().find(symbol)?.into(), to)),
        _ => Err(EXPECTED_ATOM.into()),
    }
}

/// The variable is added if it is new.
fn node<'a>(name: &'a str, variables: &mut Vec<&'a str>) -> Node {
    if let Some(node) = variables.iter().position(|&known| known == name) {
        return node;
    }
    variables.push(name);
    variables.len() - 1
}
