//! Questions that a person can read: a small positive instance to start from.
//!
//! Deleting from a large instance keeps the questions large for long. So small parts of it are tried
//! first. That is only a search for a start: what it misses, the whole instance still gives.

use itertools::Itertools;
use querent_ontology::{ClassId, Effort, Graph, Node, ROOT, Role};
use querent_oracle::Answer;
use rustc_hash::FxHashMap;

use crate::inquiry::Inquiry;
use crate::outcome::Trouble;
use crate::outline::{Outline, Surroundings};
use crate::population::Population;

/// An instance of so many facts is read as it is.
const READABLE_FACTS: usize = 16;
/// Few classes speak of things further off, and there are too many paths to those.
const DEEPEST: usize = 3;
/// The most steps that go into one outline: some milliseconds.
const STEPS_PER_OUTLINE: u64 = 200_000;
/// With no example, parts are taken from so many individuals, spread over the knowledge base.
const INDIVIDUALS: usize = 200;
/// By depth from 1: how many of those parts are asked about.
const TRIES: [usize; 2] = [4, 12];

/// The roles from the root to a node, and one of its classes or none.
type Trait = (Vec<Role>, Option<ClassId>);

impl Inquiry<'_> {
    /// A positive part of `instance`, if that is too large to read and one is found.
    pub(crate) fn small_part(&mut self, instance: &Graph) -> Result<Option<Graph>, Trouble> {
        if !self.is_too_large(instance) {
            return Ok(None);
        }
        let background = self.background;
        let size = background.trimmed(instance).size();
        let graph = background.walkable(&background.saturated(instance));
        for depth in 1..=DEEPEST {
            let Some(outline) = self.outline(&graph, ROOT, depth) else { break };
            for part in outline.pieces(depth).into_iter().chain([outline.whole()]) {
                let part = part.facts();
                if background.trimmed(&part).size() < size
                    && self.is_positive(&part)? == Answer::Yes
                {
                    return Ok(Some(part));
                }
            }
        }
        Ok(None)
    }

    /// A positive part of some individual, if one is found. Each try is as unlike the earlier ones as can be.
    pub(crate) fn real_start(&mut self, population: &Population) -> Result<Option<Graph>, Trouble> {
        if !self.settings.keeps_questions_small() {
            return Ok(None);
        }
        let spread = population.size().div_ceil(INDIVIDUALS).max(1);
        for (depth, tries) in (1..).zip(TRIES) {
            let roots = population.roots.iter().step_by(spread);
            let outlines = roots.filter_map(|&root| self.outline(&population.graph, root, depth));
            let pieces = outlines.flat_map(|outline| outline.pieces(depth)).unique();
            let mut parts = pieces.map(|tree| (traits(&tree), tree)).collect_vec();
            let mut times_shown = FxHashMap::default();
            for _ in 0..tries {
                let novelties = parts.iter().map(|(traits, _)| novelty(traits, &times_shown));
                let Some(best) = novelties.position_max_by(f64::total_cmp) else { break };
                let (traits, tree) = parts.swap_remove(best);
                let part = tree.facts();
                if self.is_positive(&part)? == Answer::Yes {
                    return Ok(Some(part));
                }
                for shown in traits {
                    *times_shown.entry(shown).or_default() += 1;
                }
            }
        }
        Ok(None)
    }

    /// What to ask in place of `instance`, to learn whether a positive `hypothesis` wrongly misses it.
    pub(crate) fn smaller_stand_in(&self, instance: Graph, hypothesis: Option<&Graph>) -> Graph {
        let size = |graph: &Graph| self.background.trimmed(graph).size();
        let stand_in = hypothesis
            .filter(|_| self.is_too_large(&instance))
            .and_then(|hypothesis| self.stand_in(&instance, hypothesis));
        stand_in.filter(|stand_in| size(stand_in) < size(&instance)).unwrap_or(instance)
    }

    /// Whether questions are to be small, and this one would not be.
    pub(crate) fn is_too_large(&self, instance: &Graph) -> bool {
        self.settings.keeps_questions_small()
            && self.background.trimmed(instance).size() > READABLE_FACTS
    }

    fn outline(&self, graph: &Graph, root: Node, depth: usize) -> Option<Outline> {
        let surroundings = Surroundings { graph, signature: &self.background.signature };
        surroundings.outline(root, depth, &mut Effort::new(STEPS_PER_OUTLINE, &self.stop)).ok()
    }
}

fn traits(tree: &Graph) -> Vec<Trait> {
    let mut traits = Vec::new();
    let mut pending = vec![(ROOT, Vec::new())];
    while let Some((node, path)) = pending.pop() {
        let classes = tree.classes(node).iter().copied().map(Some).chain([None]);
        traits.extend(classes.map(|class| (path.clone(), class)));
        for &(role, child) in tree.edges(node) {
            pending.push((child, [&path[..], &[role]].concat()));
        }
    }
    traits.into_iter().unique().collect()
}

/// A trait counts for less the further it is from the root, and the more often it has been shown.
fn novelty(traits: &[Trait], times_shown: &FxHashMap<Trait, usize>) -> f64 {
    let worth = |it: &Trait| {
        let staleness = 1 + times_shown.get(it).copied().unwrap_or(0);
        1.0 / ((1 + it.0.len()) * staleness * staleness) as f64
    };
    traits.iter().map(worth).sum()
}
