//! `extract-el` and its relatives: from any positive instance to one in the language, by doubling
//! cycles and minimising. Each round leaves more nodes than the last, and no more than the target has.

use querent_ontology::{Atom, Graph, Node, Role};
use querent_oracle::Halt;

use crate::language::Defect;
use crate::{Inquiry, NODES, Trouble};

impl Inquiry<'_> {
    /// A positive query in the language that holds at the root of a positive `instance`.
    pub fn extract(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        let (background, mut instance) = (self.background, instance.clone());
        // With chains, or with ranges that call for successors, a cycle can be needed at any length.
        if background.language.is_tree()
            && (background.features.chains || background.features.nesting > 0)
        {
            let minimal = self.minimize(&instance)?;
            return Ok(background.core(&self.unfold(&minimal)?));
        }
        loop {
            instance = self.minimize(&instance)?;
            check_size(instance.len())?;
            let mut own = background.trimmed(&instance);
            let size = own.size();
            background.signature.restrict(&mut own);
            instance = match background.language.defect(&instance) {
                Some(Defect::Cycle(nodes, closing)) => doubled(&instance, &nodes, &closing),
                Some(Defect::Symmetry(sources, role, node)) => {
                    split(&instance, sources, role, node)
                }
                // What the ontology makes of an edge back, or of another symbol, has to be spelled out.
                Some(Defect::Inverse) => return Ok(background.core(&self.unfold(&instance)?)),
                None if own.size() < size && background.language.is_tree() => {
                    return Ok(background.core(&self.unfold(&instance)?));
                }
                None => {
                    background.signature.restrict(&mut instance);
                    return Ok(background.core(&instance));
                }
            };
        }
    }
}

pub fn check_size(nodes: usize) -> Result<(), Halt> {
    match nodes > NODES {
        true => Err(Halt::Stopped(format!(
            "the hypothesis has grown past {NODES} nodes; the target may not be in the language"
        ))),
        false => Ok(()),
    }
}

/// With two copies of the cycle's nodes, and the `closing` edges crossed, so that it is twice as long.
fn doubled(facts: &Graph, cycle: &[Node], closing: &[(Node, Role, Node)]) -> Graph {
    let (mut doubled, mut twins) = (facts.clone(), Vec::from_iter(facts.nodes()));
    for &node in cycle {
        twins[node] = doubled.push(facts.classes(node).to_vec(), Vec::new());
    }
    doubled.retain(|_, _| true, |from, role, to| !closing.contains(&(from, role, to)));
    doubled.with(facts.all_edges().flat_map(|(from, role, to)| {
        match closing.contains(&(from, role, to)) {
            true => vec![Atom::Edge(from, role, twins[to]), Atom::Edge(twins[from], role, to)],
            false => vec![Atom::Edge(twins[from], role, twins[to])],
        }
    }))
}

/// With a copy of `node` for each of the two `sources`.
fn split(facts: &Graph, sources: [Node; 2], role: Role, node: Node) -> Graph {
    let mut split = facts.without(Atom::Edge(sources[1], role, node));
    let twin = split.push(facts.classes(node).to_vec(), facts.edges(node).to_vec());
    let incoming =
        facts.all_edges().filter(|&edge| edge.2 == node && edge != (sources[0], role, node));
    split.with(incoming.map(|(from, role, _)| Atom::Edge(from, role, twin)))
}
