//! Branch and bound over the conjunctions of features, where a feature is a class, or a restriction
//! on a filler from the catalogue. Once the catalogue is complete, this proves a concept optimal.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use querent_ontology::{ClassId, Concept, Effort, GaveUp, Graph, Role, Stop};
use rustc_hash::FxHashMap;

use super::catalogue::Catalogue;
use super::layer::Layer;
use crate::best::{Best, Score};
use crate::enumeration::Entry;
use crate::size::Size;

/// What it costs to open a branch, in steps.
const BRANCH_COST: usize = 8;

/// The state of the search. Its sets are of examples.
pub struct Exhaustive {
    catalogue: Catalogue,
    is_complete: bool,
    examples: Layer,
    positives: FixedBitSet,
    /// The smallest feature for each set.
    features: FxHashMap<FixedBitSet, Feature>,
    /// How many of the catalogue's fillers have been made into features.
    used: usize,
}

#[derive(Clone, Copy)]
struct Feature {
    form: Form,
    size: Size,
}

#[derive(Clone, Copy)]
enum Form {
    Class(ClassId),
    Some(Role, Entry),
}

/// One more feature for a conjunction, and how the conjunction does with it.
#[derive(Clone, Copy)]
struct Extension<'a> {
    feature: Feature,
    instances: &'a FixedBitSet,
    /// The positive examples that it misses. No further feature brings them back.
    missed: usize,
    errors: usize,
}

impl Exhaustive {
    pub fn new(best: &Best, effort: &mut Effort) -> Result<Self, GaveUp> {
        let sample = best.sample;
        let (model, images) = sample.model.merged(effort)?;
        let nodes = sample.examples.iter().map(|&(node, _)| images[node]).collect_vec();
        let inner = model.all_edges().map(|(_, _, to)| to).sorted_unstable().dedup().collect_vec();

        // The layers are linear in the model, so only a stop cuts them short.
        let mut until_stopped = effort.part(u64::MAX);
        let mut layer =
            |nodes| Layer::new(&model, sample.signature, nodes, &inner, &mut until_stopped);
        let catalogue = Catalogue::new(layer(&inner)?, best.settings.measure);
        let examples = layer(&nodes)?;

        // In reverse, so that of classes with the same instances the first is kept.
        let features = examples.classes.iter().rev().map(|(&class, members)| {
            let instances = set_of(examples.len, members.iter().copied());
            (instances, Feature { form: Form::Class(class), size: Size::NAME })
        });
        let features = features.collect();
        let positives = sample.examples.iter().positions(|&(_, sign)| sign).collect();
        Ok(Self { catalogue, is_complete: false, examples, positives, features, used: 0 })
    }

    /// Improves `best`, and succeeds once nothing can.
    pub fn run(&mut self, best: &mut Best, steps: u64, stop: &Stop) -> Result<(), GaveUp> {
        let gathered = self.gather_features(best, &mut Effort::new(steps, stop));

        let everything = set_of(self.examples.len, 0..self.examples.len);
        let features = self.features.iter();
        let features = features
            .map(|(instances, &feature)| Extension { feature, instances, missed: 0, errors: 0 })
            .collect_vec();
        self.branch(best, &everything, &mut Vec::new(), &features, &mut Effort::new(steps, stop))?;
        gathered
    }

    /// Succeeds once there are no more.
    fn gather_features(&mut self, best: &Best, effort: &mut Effort) -> Result<(), GaveUp> {
        self.add_features(best, effort)?;
        while !self.is_complete {
            self.is_complete = !self.catalogue.grow(effort)?;
            self.add_features(best, effort)?;
        }
        Ok(())
    }

    /// Adds the restrictions on the fillers that are new.
    fn add_features(&mut self, best: &Best, effort: &mut Effort) -> Result<(), GaveUp> {
        let measure = best.settings.measure;
        while let Some(filler) = self.catalogue.fillers().get(self.used) {
            let in_filler = self.catalogue.instances(filler.entry);
            let size = filler.size + Size::EXISTENTIAL;
            for edges in &self.examples.roles {
                effort.spend(edges.cost())?;
                let instances = set_of(self.examples.len, edges.sources(in_filler));
                if self.positives.difference_count(&instances) > best.errors {
                    continue;
                }
                let feature = Feature { form: Form::Some(edges.role, filler.entry), size };
                let known = self.features.entry(instances).or_insert(feature);
                if measure.rank(size) < measure.rank(known.size) {
                    *known = feature;
                }
            }
            self.used += 1;
        }
        Ok(())
    }

    /// Tries all that `chosen`, which covers `covered`, can become with more of `candidates`.
    fn branch(
        &self,
        best: &mut Best,
        covered: &FixedBitSet,
        chosen: &mut Vec<Feature>,
        candidates: &[Extension],
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        let settings = best.settings;
        let size = chosen.iter().fold(Size::default(), |sum, feature| sum + feature.size);
        let score = |extension: &Extension, errors| Score {
            errors,
            rank: settings.measure.rank(size + extension.feature.size),
        };
        let is_promising = |extension: &Extension, best: &Best| {
            score(extension, extension.missed) < best.score()
                && !(settings.covers_positives && extension.missed > 0)
        };

        let mut extensions =
            self.extensions(covered, candidates, |it| is_promising(it, best), effort)?;
        extensions.sort_by_key(|extension| score(extension, extension.errors));
        for (position, extension) in extensions.iter().enumerate() {
            if !is_promising(extension, best) {
                continue;
            }
            chosen.push(extension.feature);
            if score(extension, extension.errors) < best.score()
                && let Some(tree) = Graph::of(&self.concept(chosen))
            {
                best.record(&tree, extension.errors);
            }
            if extension.errors > extension.missed {
                effort.spend(BRANCH_COST)?;
                let later = &extensions[position + 1..];
                self.branch(best, &(covered & extension.instances), chosen, later, effort)?;
            }
            chosen.pop();
        }
        Ok(())
    }

    /// The promising `candidates` that take a negative example out of `covered`.
    fn extensions<'a>(
        &self,
        covered: &FixedBitSet,
        candidates: &[Extension<'a>],
        is_promising: impl Fn(&Extension) -> bool,
        effort: &mut Effort,
    ) -> Result<Vec<Extension<'a>>, GaveUp> {
        let positives = self.positives.count_ones(..);
        let rightly_covered = covered & &self.positives;
        let wrong_before = covered.count_ones(..) - rightly_covered.count_ones(..);
        let mut extensions = Vec::new();
        for &candidate in candidates {
            effort.spend(1 + covered.len() / 512)?;
            let right = rightly_covered.intersection_count(candidate.instances);
            let wrong = covered.intersection_count(candidate.instances) - right;
            let missed = positives - right;
            let extension = Extension { missed, errors: missed + wrong, ..candidate };
            if wrong < wrong_before && is_promising(&extension) {
                extensions.push(extension);
            }
        }
        Ok(extensions)
    }

    fn concept(&self, features: &[Feature]) -> Concept {
        Concept::and(features.iter().map(|feature| match feature.form {
            Form::Class(class) => Concept::Class(class),
            Form::Some(role, filler) => Concept::some(role, self.catalogue.concept(filler)),
        }))
    }
}

fn set_of(examples: usize, members: impl Iterator<Item = usize>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(examples);
    set.extend(members);
    set
}
