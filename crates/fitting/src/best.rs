//! The best concept so far, which every part of the search for EL offers its finds to.

use querent_ontology::{ClassId, Effort, GaveUp, Graph, Node, ROOT};

use crate::outcome::Progress;
use crate::sample::Sample;
use crate::settings::Settings;
use crate::size::{Rank, Size};

/// What it costs to copy a tree, in steps for each node.
const COPY_COST: usize = 4;

/// Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub errors: usize,
    pub rank: Rank,
}

pub struct Best<'a> {
    pub sample: &'a Sample<'a>,
    pub settings: &'a Settings,
    pub tree: Graph,
    pub size: Size,
    pub errors: usize,
    watch: &'a mut dyn FnMut(Progress),
}

/// What can be taken away from a node of a tree.
#[derive(Clone, Copy)]
enum Atom {
    Child(Node),
    Class(ClassId),
}

impl<'a> Best<'a> {
    /// Starts from ⊤.
    pub fn new(
        sample: &'a Sample,
        settings: &'a Settings,
        watch: &'a mut dyn FnMut(Progress),
    ) -> Self {
        let errors = sample.signed(false).len();
        Self { sample, settings, tree: Graph::top(), size: Size::default(), errors, watch }
    }

    pub fn score(&self) -> Score {
        Score { errors: self.errors, rank: self.rank() }
    }

    pub fn rank(&self) -> Rank {
        self.settings.measure.rank(self.size)
    }

    pub fn fits(&self) -> bool {
        self.errors == 0
    }

    /// Takes `tree` if it is better, and then again without the atoms that it can do without.
    pub fn offer(&mut self, mut tree: Graph, effort: &mut Effort) -> Result<(), GaveUp> {
        let Some(mut errors) = self.errors_within(self.errors, &tree, effort)? else {
            return Ok(());
        };
        self.record(&tree, errors);

        for node in tree.nodes() {
            let children = tree.edges(node).iter().map(|&(_, child)| Atom::Child(child));
            let classes = tree.classes(node).iter().copied().map(Atom::Class);
            let atoms: Vec<Atom> = children.chain(classes).collect();
            for atom in atoms {
                let smaller = without(&tree, node, atom);
                effort.spend(COPY_COST * tree.len())?;
                if let Some(fewer) = self.errors_within(errors, &smaller, effort)? {
                    tree = smaller;
                    errors = fewer;
                    self.record(&tree, errors);
                }
            }
        }
        Ok(())
    }

    /// Takes `tree`, which makes `errors`, if it is better.
    pub fn record(&mut self, tree: &Graph, errors: usize) {
        let tree = tree.from_root(ROOT);
        let size = Size { existentials: tree.len() - 1, names: tree.size() + 1 - tree.len() };
        let score = Score { errors, rank: self.settings.measure.rank(size) };
        if score < self.score() {
            self.tree = tree;
            self.size = size;
            self.errors = errors;
            let accuracy = 1.0 - errors as f64 / self.sample.examples.len() as f64;
            tracing::debug!("accuracy {accuracy:.3} with {size:?}");
            (self.watch)(Progress { accuracy, size });
        }
    }

    /// The errors of `tree`, unless they are over `most`, or it misses a positive example and must not.
    fn errors_within(
        &self,
        most: usize,
        tree: &Graph,
        effort: &mut Effort,
    ) -> Result<Option<usize>, GaveUp> {
        let confusion = self.sample.confusion(&self.sample.covered(tree, effort)?);
        let is_forbidden = self.settings.covers_positives && confusion.false_negatives > 0;
        if is_forbidden || confusion.errors() > most {
            return Ok(None);
        }
        Ok(Some(confusion.errors()))
    }
}

fn without(tree: &Graph, node: Node, atom: Atom) -> Graph {
    let mut smaller = tree.clone();
    match atom {
        Atom::Child(child) => smaller.retain(|_, _| true, |_, _, to| to != child),
        Atom::Class(class) => {
            smaller.retain(|at, other| at != node || other != class, |_, _, _| true)
        }
    }
    smaller
}
