//! `minimize`: deletes from a positive instance what the "yes" does not need.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_generator::OpenAtom;
use querent_ontology::{Atom, Graph, ROOT};
use querent_oracle::Answer;
use rustc_hash::FxHashSet;

use crate::background::Background;
use crate::inquiry::Inquiry;
use crate::outcome::Trouble;
use crate::rates::ByKind;

/// Of `n` atoms all over an instance, this many times ⁴√n are expected to be needed: a target grows
/// far more slowly than its instances. It is a rule of thumb, and only guides the generator.
const NEEDED_PER_FOURTH_ROOT: f64 = 3.0;

/// Where the atoms are that may be deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    OneNode,
    Everywhere,
}

impl Inquiry<'_> {
    /// A part of a positive `instance` that is positive, and from which no atom can be deleted but
    /// for classes that the rest implies.
    pub fn minimize(&mut self, instance: &Graph) -> Result<Graph, Trouble> {
        let instance = self.background.saturated(&self.background.relevant(instance));
        let kept = self.shrink(&instance.bare(), instance.atoms().collect(), Extent::Everywhere)?;
        Ok(self.background.relevant(&kept))
    }

    /// `fixed`, with those of `open` that are needed.
    pub(crate) fn shrink(
        &mut self,
        fixed: &Graph,
        open: Vec<Atom>,
        extent: Extent,
    ) -> Result<Graph, Trouble> {
        let chances = self.chances_to_be_needed(&open, extent);
        let mut shrinking = Shrinking::new(self.background, fixed, open, extent);
        self.cross_check(|| shrinking.without(&FxHashSet::default()))?;
        while !shrinking.open.is_empty() {
            self.guard(|| shrinking.without(&FxHashSet::default()))?;

            let proposal = self.generator.delete(&shrinking.describe(chances))?;
            let group = shrinking.group(&proposal);
            let rest = shrinking.without(&group);
            if self.is_positive(&rest)? == Answer::Yes {
                shrinking.delete(&group, &rest);
            } else {
                shrinking.suspects = group;
            }
            shrinking.keep_last_suspect();
        }

        if extent == Extent::OneNode {
            self.rates.add_node(shrinking.kept.atoms().filter(|&atom| !fixed.contains(atom)));
        }
        Ok(shrinking.kept)
    }

    /// They are never better than even.
    fn chances_to_be_needed(&self, open: &[Atom], extent: Extent) -> ByKind<f32> {
        let mut counts = ByKind::default();
        counts.count(open.iter().copied());
        let counts = counts.map(|count| count as f64);

        let expected = match extent {
            Extent::OneNode => self.rates.atoms_per_node(),
            Extent::Everywhere => counts.map(|count| NEEDED_PER_FOURTH_ROOT * count.sqrt().sqrt()),
        };
        let chance = |expected: f64, count: f64| (expected.min(count / 2.0) / count) as f32;
        ByKind {
            classes: chance(expected.classes, counts.classes),
            edges: chance(expected.edges, counts.edges),
        }
    }
}

/// What is known about which atoms of a positive instance are needed.
struct Shrinking<'a> {
    background: &'a Background,
    /// What stays.
    kept: Graph,
    /// In the order in which they are best deleted.
    open: Vec<Atom>,
    /// One of these is needed.
    suspects: FxHashSet<Atom>,
    /// Those that were deleted to no effect, and got a second turn.
    returned: FxHashSet<Atom>,
}

/// How much an atom implies. The fields compare in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    atoms_at_target: usize,
    symbols_above: usize,
}

impl<'a> Shrinking<'a> {
    /// An atom goes before those that it implies, so that the weakest that will do is kept. On one
    /// node classes go first, as they imply edges; elsewhere edges do, as they take more with them.
    fn new(background: &'a Background, fixed: &Graph, mut open: Vec<Atom>, extent: Extent) -> Self {
        open.sort_by_cached_key(|&atom| {
            let goes_late = match extent {
                Extent::OneNode => atom.is_edge(),
                Extent::Everywhere => !atom.is_edge(),
            };
            (goes_late, atom.node(), Reverse(Strength::of(atom, fixed, background)))
        });
        let mut shrinking = Self {
            background,
            kept: fixed.clone(),
            open,
            suspects: FxHashSet::default(),
            returned: FxHashSet::default(),
        };
        shrinking.settle_implied();
        shrinking
    }

    /// The instance as it is now, but for `group`.
    fn without(&self, group: &FxHashSet<Atom>) -> Graph {
        self.kept.with(self.open.iter().copied().filter(|atom| !group.contains(atom)))
    }

    /// The open atoms, for a generator.
    fn describe(&self, chances: ByKind<f32>) -> Vec<OpenAtom> {
        let describe = |&atom: &Atom| OpenAtom {
            node: atom.node() as u32,
            symbol: match atom {
                Atom::Class(_, class) => class.0,
                Atom::Edge(_, role, _) => role.index() as u32,
            },
            is_edge: atom.is_edge(),
            is_suspect: self.suspects.contains(&atom),
            probability: chances.of(atom),
        };
        self.open.iter().map(describe).collect()
    }

    /// The open atoms at these `positions`, if asking about them is sure to tell something. If not,
    /// the first atom of which that is sure.
    fn group(&self, positions: &[u32]) -> FxHashSet<Atom> {
        let proposed = positions.iter().filter_map(|&position| self.open.get(position as usize));
        let group: FxHashSet<Atom> = proposed.copied().collect();
        let narrows = self.suspects.is_empty()
            || group.len() < self.suspects.len() && group.is_subset(&self.suspects);
        if narrows && !group.is_empty() {
            return group;
        }

        let is_in_question =
            |atom: &&Atom| self.suspects.is_empty() || self.suspects.contains(atom);
        self.open.iter().filter(is_in_question).take(1).copied().collect()
    }

    /// `rest` is positive without `group`.
    fn delete(&mut self, group: &FxHashSet<Atom>, rest: &Graph) {
        let deleted = self.open.extract_if(.., |atom| group.contains(atom)).collect_vec();
        // What still follows may be just what is needed, once that from which it follows is gone.
        if let Some(entailed) = self.entailed(rest) {
            for atom in deleted {
                if entailed.contains(atom) && self.returned.insert(atom) {
                    self.open.push(atom);
                }
            }
        }

        let is_reached = reached(&self.background.walkable(rest));
        self.open.retain(|atom| is_reached[atom.node()]);
        let open: FxHashSet<&Atom> = self.open.iter().collect();
        self.suspects.retain(|atom| open.contains(atom));
    }

    /// If only one is left, that is needed.
    fn keep_last_suspect(&mut self) {
        let Ok(&needed) = self.suspects.iter().exactly_one() else { return };
        self.suspects.clear();
        self.open.retain(|&atom| atom != needed);
        self.kept = self.kept.with([needed]);
        self.settle_implied();
    }

    /// What follows from the atoms that stay needs no question. Such a class stays too, since it may
    /// be the reason for them.
    fn settle_implied(&mut self) {
        let Some(entailed) = self.entailed(&self.kept) else { return };
        let implied = self.open.extract_if(.., |atom| entailed.contains(*atom));
        self.kept = self.kept.with(implied.filter(|atom| !atom.is_edge()));
    }

    /// `None` if nothing more can follow, or `instance` is inconsistent.
    fn entailed(&self, instance: &Graph) -> Option<Graph> {
        if !self.background.features.inclusions {
            return None;
        }
        Some(self.background.model(instance)?.graph)
    }
}

impl Strength {
    fn of(atom: Atom, graph: &Graph, background: &Background) -> Self {
        match atom {
            Atom::Class(_, class) => {
                Self { atoms_at_target: 0, symbols_above: background.classes_above(class).len() }
            }
            Atom::Edge(_, role, to) => Self {
                atoms_at_target: graph.classes(to).len() + graph.edges(to).len(),
                symbols_above: background.roles_above(role).len(),
            },
        }
    }
}

/// By node: whether the root leads to it.
fn reached(graph: &Graph) -> Vec<bool> {
    let mut is_reached = vec![false; graph.len()];
    let mut pending = vec![ROOT];
    while let Some(node) = pending.pop() {
        if !is_reached[node] {
            is_reached[node] = true;
            pending.extend(graph.edges(node).iter().map(|&(_, to)| to));
        }
    }
    is_reached
}
