//! A target, as it is written.

use itertools::Itertools;
use querent_ontology::{Graph, Names, ROOT, RoleId};
use querent_plugin::Mistake;

/// A concept in Manchester syntax; or `?-` and atoms, where `x` is the answer variable.
pub fn parse(text: &str, names: &Names) -> Result<Graph, Mistake> {
    let Some(atoms) = text.trim_start().strip_prefix("?-") else {
        let concept = names.parse(text)?;
        return Graph::of(&concept)
            .ok_or(Mistake::new(0, "a target can only use `and`, `some` and `inverse`"));
    };
    let (mut query, mut variables) = (Graph::top(), vec!["x"]);
    for atom in atoms
        .split_inclusive(')')
        .map(|atom| atom.trim_start_matches([',', ' ', '\n']))
        .filter(|it| !it.is_empty())
    {
        let wrong =
            |cause: String| Mistake::new(atom.as_ptr().addr() - text.as_ptr().addr(), cause);
        let malformed = || wrong("expected an atom such as `Fish(y)` or `eats(x, y)`".into());
        let (symbol, ends) =
            atom.strip_suffix(')').and_then(|it| it.rsplit_once('(')).ok_or_else(malformed)?;
        let nodes = ends.split(',').map(str::trim).map(|name| {
            variables.iter().position(|&known| known == name).unwrap_or_else(|| {
                variables.push(name);
                query.push(Vec::new(), Vec::new())
            })
        });
        match nodes.collect_vec()[..] {
            [node] => query.add_class(node, names.finder().find(symbol).map_err(wrong)?),
            [from, to] => query.add_edge(
                from,
                names.finder::<RoleId>().find(symbol).map_err(wrong)?.into(),
                to,
            ),
            _ => return Err(malformed()),
        }
    }
    match query.mirrored().from_root(ROOT).len() == query.len() {
        true => Ok(query),
        false => Err(Mistake::new(0, "every variable has to be connected to `x`, the answer")),
    }
}
