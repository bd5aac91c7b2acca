//! How many atoms the nodes of the target have turned out to need, and so how many to expect.

use querent_ontology::Atom;

/// Before anything is known, it is as if so many nodes had been minimised, and each had needed one
/// class and one edge. So the first real node does not decide the estimate alone.
const PRIOR_NODES: usize = 2;
/// Those nodes are taken to have cost so many questions. That is a guess, and only shows in the
/// estimate of what is left.
const PRIOR_QUESTIONS: usize = 12;

/// Something for classes, and something for edges.
#[derive(Clone, Copy, Default)]
pub struct ByKind<T> {
    pub classes: T,
    pub edges: T,
}

#[derive(Default)]
pub struct Rates {
    /// How many have been minimised.
    nodes: usize,
    needed: ByKind<usize>,
}

impl<T: Copy> ByKind<T> {
    pub fn of(self, atom: Atom) -> T {
        if atom.is_edge() { self.edges } else { self.classes }
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> ByKind<U> {
        ByKind { classes: change(self.classes), edges: change(self.edges) }
    }
}

impl ByKind<usize> {
    pub fn count(&mut self, atoms: impl Iterator<Item = Atom>) {
        for atom in atoms {
            if atom.is_edge() {
                self.edges += 1;
            } else {
                self.classes += 1;
            }
        }
    }
}

impl Rates {
    pub fn add_node(&mut self, needed: impl Iterator<Item = Atom>) {
        self.nodes += 1;
        self.needed.count(needed);
    }

    /// How many atoms the next node is expected to need.
    pub fn atoms_per_node(&self) -> ByKind<f64> {
        self.needed.map(|needed| (needed + PRIOR_NODES) as f64 / (self.nodes + PRIOR_NODES) as f64)
    }

    /// Given that so many have been `asked` in all.
    pub fn questions_per_node(&self, asked: usize) -> usize {
        (asked + PRIOR_QUESTIONS) / (self.nodes + PRIOR_NODES)
    }
}
