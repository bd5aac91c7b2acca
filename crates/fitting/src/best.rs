//! The best concept so far, which every part of the search offers its finds to.

use querent_ontology::{Effort, GaveUp, Graph, ROOT};

use crate::{Progress, Sample, Settings, Size};

/// Lower is better: the errors, and then the rank of the size.
pub type Score = (usize, (usize, usize));

pub struct Best<'a> {
    pub sample: &'a Sample<'a>,
    pub settings: &'a Settings,
    pub tree: Graph,
    pub size: Size,
    pub errors: usize,
    watch: &'a mut dyn FnMut(Progress),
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
        (self.errors, self.settings.measure.rank(self.size))
    }

    pub fn fits(&self) -> bool {
        self.errors == 0
    }

    /// Takes `tree` if it is better, and then again without the atoms that it can do without.
    pub fn offer(&mut self, mut tree: Graph, effort: &mut Effort) -> Result<(), GaveUp> {
        let Some(mut errors) = self.errors_of(&tree, effort)?.filter(|&it| it <= self.errors)
        else {
            return Ok(());
        };
        self.record(&tree, errors);
        for node in tree.nodes() {
            let edges = tree.edges(node).iter().map(|&(_, child)| (None, Some(child)));
            let classes = tree.classes(node).iter().map(|&class| (Some(class), None));
            for (class, child) in edges.chain(classes).collect::<Vec<_>>() {
                let mut smaller = tree.clone();
                smaller
                    .retain(|at, it| (at, Some(it)) != (node, class), |_, _, to| Some(to) != child);
                effort.spend(4 * tree.len())?;
                if let Some(fewer) = self.errors_of(&smaller, effort)?.filter(|&it| it <= errors) {
                    (tree, errors) = (smaller, fewer);
                    self.record(&tree, errors);
                }
            }
        }
        Ok(())
    }

    /// `None` if it misses a positive example and must not.
    pub fn errors_of(&self, tree: &Graph, effort: &mut Effort) -> Result<Option<usize>, GaveUp> {
        let confusion = self.sample.confusion(&self.sample.covered(tree, effort)?);
        let is_allowed = !self.settings.covers_positives || confusion.false_negatives == 0;
        Ok(is_allowed.then_some(confusion.errors()))
    }

    /// Takes `tree`, which makes `errors`, if it is better.
    pub fn record(&mut self, tree: &Graph, errors: usize) {
        let tree = tree.from_root(ROOT);
        let size = Size { existentials: tree.len() - 1, names: tree.size() + 1 - tree.len() };
        if (errors, self.settings.measure.rank(size)) < self.score() {
            (self.tree, self.size, self.errors) = (tree, size, errors);
            let accuracy = 1.0 - errors as f64 / self.sample.examples.len() as f64;
            tracing::debug!("accuracy {accuracy:.3} with {size:?}");
            (self.watch)(Progress { accuracy, size });
        }
    }
}
