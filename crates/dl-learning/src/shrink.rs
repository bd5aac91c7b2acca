//! `minimize`: deletes from a positive instance what the "yes" does not need.

use itertools::Itertools;
use querent_generator::OpenAtom;
use querent_ontology::{Atom, Graph, ROOT};
use querent_oracle::Answer;
use rustc_hash::FxHashSet;

use crate::{Inquiry, Trouble};

/// How many classes, and how many edges, a node has turned out to need.
#[derive(Default)]
pub struct Rates {
    pub nodes: usize,
    needed: [usize; 2],
}

struct Shrinking {
    /// What stays.
    kept: Graph,
    /// In the order in which they are best deleted.
    open: Vec<Atom>,
    /// One of these is needed.
    suspects: FxHashSet<Atom>,
    /// Those that were deleted to no effect, and got a second turn.
    returned: FxHashSet<Atom>,
    /// By kind: how many are expected to be needed, out of how many.
    expected: [(f64, f64); 2],
}

impl Inquiry<'_> {
    /// A part of a positive `instance` that is positive, and from which no atom can be deleted but
    /// for classes that the rest implies.
    pub fn minimize(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        let instance = self.background.saturated(&self.background.relevant(instance));
        let kept = self.shrink(instance.bare(), instance.atoms().collect(), None)?;
        Ok(self.background.relevant(&kept))
    }

    /// `kept` with those of `open` that are needed. They are all on one `node`, or else everywhere.
    pub(crate) fn shrink(
        &mut self,
        kept: Graph,
        mut open: Vec<Atom>,
        node: Option<usize>,
    ) -> Result<Graph, Trouble> {
        open.sort_by_cached_key(|&atom| self.place(atom, &kept, node.is_some()));
        let expected = [false, true].map(|kind| {
            let count = open.iter().filter(|atom| is_edge(atom) == kind).count() as f64;
            let usual = (self.rates.needed[usize::from(kind)] as f64 + 2.0)
                / (self.rates.nodes as f64 + 2.0);
            let needed = if node.is_some() { usual } else { 3.0 * count.sqrt().sqrt() };
            (needed.min(count / 2.0), count)
        });
        let before = kept.clone();
        let mut state = Shrinking {
            kept,
            open,
            suspects: FxHashSet::default(),
            returned: FxHashSet::default(),
            expected,
        };
        self.settle_implied(&mut state);
        while !state.open.is_empty() {
            self.guard(|| state.kept.with(state.open.iter().copied()))?;
            let group = self.choose(&state)?;
            let rest =
                state.kept.with(state.open.iter().copied().filter(|atom| !group.contains(atom)));
            if self.is_positive(&rest)? == Answer::Yes {
                self.delete(&mut state, &group, &rest);
            } else {
                state.suspects = group;
            }
            if let Ok(&needed) = state.suspects.iter().exactly_one() {
                state.suspects.clear();
                state.open.retain(|&atom| atom != needed);
                state.kept = state.kept.with([needed]);
                self.settle_implied(&mut state);
            }
        }
        if node.is_some() {
            self.rates.nodes += 1;
            let trimmed = state.kept.atoms().filter(|&atom| !before.contains(atom));
            trimmed.for_each(|atom| self.rates.needed[usize::from(is_edge(&atom))] += 1);
        }
        Ok(state.kept)
    }

    /// An atom goes before those that it implies, so that the weakest that will do is kept. On one
    /// node classes go first, as they imply edges; elsewhere edges do, as they take more with them.
    fn place(
        &self,
        atom: Atom,
        graph: &Graph,
        is_local: bool,
    ) -> (bool, usize, std::cmp::Reverse<(usize, usize)>) {
        let (node, strength) = match atom {
            Atom::Class(node, class) => (node, (self.background.classes_above(class).len(), 0)),
            Atom::Edge(from, role, to) => (
                from,
                (
                    graph.classes(to).len() + graph.edges(to).len(),
                    self.background.roles_above(role).len(),
                ),
            ),
        };
        (is_edge(&atom) == is_local, node, std::cmp::Reverse(strength))
    }

    fn choose(&mut self, state: &Shrinking) -> Result<FxHashSet<Atom>, Trouble> {
        let describe = |atom: &Atom| {
            let (node, symbol) = match *atom {
                Atom::Class(node, class) => (node, class.0),
                Atom::Edge(from, role, _) => (from, role.index() as u32),
            };
            let (needed, count) = state.expected[usize::from(is_edge(atom))];
            let probability = (needed / count) as f32;
            OpenAtom {
                node: node as u32,
                symbol,
                is_edge: is_edge(atom),
                is_suspect: state.suspects.contains(atom),
                probability,
            }
        };
        let chosen = self.generator.delete(&state.open.iter().map(describe).collect_vec())?;
        let group: FxHashSet<Atom> =
            chosen.iter().filter_map(|&it| state.open.get(it as usize).copied()).collect();
        let narrows = state.suspects.is_empty()
            || group.len() < state.suspects.len() && group.is_subset(&state.suspects);
        let first = state
            .open
            .iter()
            .filter(|atom| state.suspects.is_empty() || state.suspects.contains(atom));
        Ok(if narrows && !group.is_empty() { group } else { first.take(1).copied().collect() })
    }

    /// `rest` is positive without `group`.
    fn delete(&self, state: &mut Shrinking, group: &FxHashSet<Atom>, rest: &Graph) {
        let (gone, open): (Vec<_>, Vec<_>) =
            state.open.iter().partition(|atom| group.contains(atom));
        state.open = open;
        // What still follows may be just what is needed, once that from which it follows is gone.
        if let Some(model) =
            self.background.features.inclusions.then(|| self.background.model(rest)).flatten()
        {
            let back = gone
                .into_iter()
                .filter(|&atom| model.graph.contains(atom) && state.returned.insert(atom));
            state.open.extend(back);
        }
        let (mut is_reached, mut pending) = (vec![false; rest.len()], vec![ROOT]);
        let graph = if self.background.is_forward() { rest.facts() } else { rest.mirrored() };
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                pending.extend(graph.edges(node).iter().map(|edge| edge.1));
            }
        }
        state.open.retain(|&(Atom::Class(node, _) | Atom::Edge(node, ..))| is_reached[node]);
        let open: FxHashSet<&Atom> = state.open.iter().collect();
        state.suspects.retain(|atom| open.contains(atom));
    }

    /// What follows from the atoms that stay needs no question. Such a class stays too, since it may
    /// be the reason for them.
    fn settle_implied(&self, state: &mut Shrinking) {
        let Some(model) = self
            .background
            .features
            .inclusions
            .then(|| self.background.model(&state.kept))
            .flatten()
        else {
            return;
        };
        let (implied, open): (Vec<_>, _) =
            state.open.iter().partition(|&&atom| model.graph.contains(atom));
        (state.kept, state.open) =
            (state.kept.with(implied.into_iter().filter(|atom| !is_edge(atom))), open);
    }
}

fn is_edge(atom: &Atom) -> bool {
    matches!(atom, Atom::Edge(..))
}
