//! Instances and queries without the atoms that the others imply.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_ontology::{Atom, Graph, ROOT};
use rustc_hash::FxHashSet;

use crate::background::Background;
use crate::language::Language;

impl Background {
    /// An equivalent query from which no atom can be deleted. A tree's edges lead from the root.
    pub fn core(&self, query: &Graph) -> Graph {
        let trimmed = self.trimmed(query);
        let mut core = self.without_redundant(trimmed.tree().unwrap_or(trimmed), |_| true);
        self.signature.restrict(&mut core);
        core
    }

    /// The tree of `concept` with all the classes that follow, and without the subtrees that do.
    pub(crate) fn reduced_tree(&self, concept: &Graph) -> Option<Graph> {
        let saturated = self.saturated(&concept.tree()?);
        Some(self.without_redundant(saturated, Atom::is_edge))
    }

    /// The relevant facts, without those that one other fact on the same nodes implies.
    pub(crate) fn trimmed(&self, instance: &Graph) -> Graph {
        let instance = self.relevant(instance);
        if !self.features.inclusions {
            return instance;
        }

        let is_auxiliary =
            |atom: &Atom| matches!(*atom, Atom::Class(_, class) if self.is_auxiliary(class));
        let mut strongest_first = instance.atoms().filter(|atom| !is_auxiliary(atom)).collect_vec();
        strongest_first.sort_by_cached_key(|&atom| Reverse(self.consequences(atom).len()));

        let mut needed = Vec::new();
        let mut implied = FxHashSet::default();
        for atom in strongest_first {
            if implied.contains(&atom) {
                continue;
            }
            needed.push(atom);
            // In EL an edge has to stay, though the one back implies it.
            let is_spared =
                |other: &Atom| self.language != Language::EL || other.node() == atom.node();
            implied.extend(self.consequences(atom).into_iter().filter(is_spared));
        }
        instance.bare().with(needed)
    }

    /// What follows on the same nodes from `atom` alone.
    fn consequences(&self, atom: Atom) -> Vec<Atom> {
        match atom {
            Atom::Class(node, class) => {
                let above = self.classes_above(class).into_iter();
                above.map(|class| Atom::Class(node, class)).collect()
            }
            Atom::Edge(from, role, to) => {
                let above = self.roles_above(role).into_iter();
                above.map(|role| Atom::Edge(from, role, to).forwards()).collect()
            }
        }
    }

    /// Deletes the atoms that may go, as long as the rest implies them.
    fn without_redundant(&self, query: Graph, may_go: impl Fn(Atom) -> bool) -> Graph {
        let is_tree = query.tree().is_some();
        let reached =
            |graph: &Graph| if is_tree { graph.from_root(ROOT) } else { graph.connected() };

        let mut core = query.clone();
        for atom in query.atoms().filter(|&atom| may_go(atom)) {
            if self.is_stopped() {
                break;
            }
            let smaller = core.without(atom);
            if self.entails(&reached(&smaller), &query) {
                core = smaller;
            }
        }
        let core = reached(&core);
        core.tree().unwrap_or(core)
    }
}
