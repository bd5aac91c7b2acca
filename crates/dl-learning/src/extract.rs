//! `extract-el` and its relatives: from any positive instance to one in the language, by doubling
//! cycles and minimising. Each round leaves more nodes than the last, and no more than the target has.

use querent_ontology::{Atom, Graph, Node};

use crate::inquiry::Inquiry;
use crate::language::{Cycle, Defect, Symmetry};
use crate::outcome::Trouble;

impl Inquiry<'_> {
    /// A positive query in the language that holds at the root of a positive `instance`.
    pub fn extract(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        let background = self.background;
        let language = background.language;
        let mut instance = self.minimize(instance)?;
        // With chains, or with ranges that call for successors, a cycle can be needed at any length.
        if language.is_tree() && (background.features.chains || background.features.nesting > 0) {
            return Ok(background.core(&self.unfold(&instance)?));
        }

        loop {
            self.check_size(instance.len())?;
            let has_other_symbols = self.has_symbols_beyond_signature(&instance);
            let larger = match language.defect(&instance) {
                Some(Defect::Cycle(cycle)) => doubled(&instance, &cycle),
                Some(Defect::Symmetry(symmetry)) => split(&instance, symmetry),
                None if !(has_other_symbols && language.is_tree()) => {
                    background.signature.restrict(&mut instance);
                    return Ok(background.core(&instance));
                }
                // What the ontology makes of an edge back, or of another symbol, has to be spelled out.
                Some(Defect::Inverse) | None => {
                    return Ok(background.core(&self.unfold(&instance)?));
                }
            };
            instance = self.minimize(&larger)?;
        }
    }

    /// Those that another fact implies do not count.
    fn has_symbols_beyond_signature(&self, instance: &Graph) -> bool {
        let signature = &self.background.signature;
        self.background.trimmed(instance).atoms().any(|atom| match atom {
            Atom::Class(_, class) => !signature.has_class(class),
            Atom::Edge(_, role, _) => !signature.has_role(role.id()),
        })
    }
}

/// With two copies of the cycle's nodes, and its closing edges crossed, so that it is twice as long.
fn doubled(facts: &Graph, cycle: &Cycle) -> Graph {
    let mut doubled = facts.clone();
    // By node. One that is not on the cycle is its own.
    let mut twins: Vec<Node> = facts.nodes().collect();
    for &node in &cycle.nodes {
        twins[node] = doubled.push(facts.classes(node).to_vec(), Vec::new());
    }

    doubled.retain_edges(|from, role, to| !cycle.closing.contains(&(from, role, to)));
    for (from, role, to) in facts.all_edges() {
        if cycle.closing.contains(&(from, role, to)) {
            doubled.add_edge(from, role, twins[to]);
            doubled.add_edge(twins[from], role, to);
        } else {
            doubled.add_edge(twins[from], role, twins[to]);
        }
    }
    doubled
}

/// With a copy of the target for each of the two sources.
fn split(facts: &Graph, symmetry: Symmetry) -> Graph {
    let Symmetry { sources: [staying, moving], role, target } = symmetry;
    let mut split = facts.without(Atom::Edge(moving, role, target));
    let twin = split.push(facts.classes(target).to_vec(), facts.edges(target).to_vec());
    for (from, along, to) in facts.all_edges() {
        if to == target && !(from == staying && along == role) {
            split.add_edge(from, along, twin);
        }
    }
    split
}
