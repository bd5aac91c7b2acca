//! Branch and bound over the conjunctions of features, where a feature is a class, or a restriction
//! on an entry of the catalogue. Once the catalogue is complete, this proves a concept optimal.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp, Graph, Stop};
use rustc_hash::FxHashMap;

use super::catalogue::{Catalogue, Form, Layer};
use crate::Size;
use crate::best::Best;

pub struct Exhaustive {
    catalogue: Catalogue,
    is_complete: bool,
    examples: Layer,
    positives: FixedBitSet,
    /// The smallest feature for each set of examples.
    features: FxHashMap<FixedBitSet, (Form, Size)>,
    /// How many entries have been made into features.
    used: usize,
}

/// A conjunction that has one more feature.
#[derive(Clone, Copy)]
struct Step<'a> {
    instances: &'a FixedBitSet,
    form: Form,
    size: Size,
    /// The positive examples that it misses, and all its errors.
    missed: usize,
    errors: usize,
}

impl Exhaustive {
    pub fn new(best: &Best, effort: &mut Effort) -> Result<Self, GaveUp> {
        let (model, images) = best.sample.model.merged(effort)?;
        let nodes = best.sample.examples.iter().map(|&(node, _)| images[node]).collect_vec();
        let (catalogue, examples) =
            Catalogue::new(&model, best.sample.signature, &nodes, best.settings.measure);
        let positives = best.sample.examples.iter().positions(|&(_, sign)| sign).collect();
        let classes = examples.classes.iter().rev();
        let features =
            classes.map(|(&class, set)| (set.clone(), (Form::Class(class), Size::NAME))).collect();
        Ok(Self { catalogue, is_complete: false, examples, positives, features, used: 0 })
    }

    /// Improves `best`, and succeeds once nothing can.
    pub fn run(&mut self, best: &mut Best, steps: u64, stop: &Stop) -> Result<(), GaveUp> {
        let mut effort = Effort::new(steps, stop);
        while self.add_features(best, &mut effort).is_ok() && !self.is_complete {
            let Ok(has_more) = self.catalogue.grow(&mut effort) else { break };
            self.is_complete = !has_more;
        }
        let mut everything = FixedBitSet::with_capacity(best.sample.examples.len());
        everything.insert_range(..);
        let features = self.features.iter();
        let features = features.map(|(instances, &(form, size))| Step {
            instances,
            form,
            size,
            missed: 0,
            errors: 0,
        });
        let mut effort = Effort::new(steps, stop);
        self.branch(best, &everything, &mut Vec::new(), &features.collect_vec(), &mut effort)?;
        if self.is_complete && self.used == self.catalogue.entries.len() {
            Ok(())
        } else {
            Err(GaveUp)
        }
    }

    fn add_features(&mut self, best: &Best, effort: &mut Effort) -> Result<(), GaveUp> {
        let rank = |size| best.settings.measure.rank(size);
        while let Some(entry) = self.catalogue.entries.get(self.used) {
            for &role in self.examples.edges.keys() {
                let instances = self.examples.some(role, entry, effort)?;
                let feature = (Form::Some(role, self.used), entry.size + Size::EXISTENTIAL);
                if self.positives.difference_count(&instances) <= best.errors {
                    let known = self.features.entry(instances).or_insert(feature);
                    *known = std::cmp::min_by_key(*known, feature, |it| rank(it.1));
                }
            }
            self.used += 1;
        }
        Ok(())
    }

    /// Tries all that `chosen`, which covers `covered`, can become with more of `features`.
    fn branch<'a>(
        &self,
        best: &mut Best,
        covered: &FixedBitSet,
        chosen: &mut Vec<Step<'a>>,
        features: &[Step<'a>],
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        let size = chosen.iter().fold(Size::default(), |sum, step| sum + step.size);
        let (kept, positives) = (covered & &self.positives, self.positives.count_ones(..));
        let wrongly_covered = covered.count_ones(..) - kept.count_ones(..);
        let measure = best.settings.measure;
        let rank = |step: &Step| measure.rank(size + step.size);
        let is_promising = |step: &Step, best: &Best| {
            (step.missed, rank(step)) < best.score()
                && !(best.settings.covers_positives && step.missed > 0)
        };
        let mut steps = Vec::new();
        for &feature in features {
            effort.spend(1 + covered.len() / 512)?;
            let right = kept.intersection_count(feature.instances);
            let wrong = covered.intersection_count(feature.instances) - right;
            let step =
                Step { missed: positives - right, errors: positives - right + wrong, ..feature };
            steps.extend((wrong < wrongly_covered && is_promising(&step, best)).then_some(step));
        }
        steps.sort_by_key(|step| (step.errors, rank(step)));
        for (position, step) in steps.iter().enumerate() {
            if !is_promising(step, best) {
                continue;
            }
            chosen.push(*step);
            if (step.errors, rank(step)) < best.score() {
                let concept =
                    Concept::and(chosen.iter().map(|step| self.catalogue.concept(step.form)));
                Graph::of(&concept).into_iter().for_each(|tree| best.record(&tree, step.errors));
            }
            if step.errors > step.missed {
                effort.spend(8)?;
                self.branch(
                    best,
                    &(covered & step.instances),
                    chosen,
                    &steps[position + 1..],
                    effort,
                )?;
            }
            chosen.pop();
        }
        Ok(())
    }
}
