//! Small concepts that hold of enough positive examples to be a part of a good one.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_ontology::{Concept, Effort, GaveUp, Node, Role};
use rustc_hash::FxHashSet;

use super::index::{Index, PER_STEP};
use crate::bits::{self, Bits};
use crate::data::Data;
use crate::fan::{self, End, Fan};
use crate::judge::{Candidate, Judge};
use crate::language::Language;
use crate::sample::Sample;

/// The most edges on a path.
const DEPTH: usize = 3;
/// Paths are followed from at most so many positive examples. What many have, some of these have.
const SEEDS: usize = 64;
/// A feature has to hold of one in so many positive examples.
const RAREST: usize = 10;
/// The most thresholds in each direction, for one property.
const THRESHOLDS: usize = 64;
/// How often features are merged. The second time gives three conjuncts in one filler.
const MERGES: usize = 2;
/// The most words in the instances of all features: 128 megabytes.
const MAX_WORDS: usize = 1 << 24;

/// What features are taken from.
pub struct Source<'a> {
    pub sample: &'a Sample<'a>,
    pub data: &'a Data,
    pub judge: &'a Judge,
    pub index: Index<'a>,
    /// By node: the examples that are there.
    pub examples_at: Vec<Vec<u32>>,
}

/// Some edges in a row, and where they lead from the seeds.
struct Path {
    roles: Vec<Role>,
    ends: Vec<End>,
}

/// A concept that is not evaluated yet, and how many of the seeds have it.
type Draft = (Concept, usize);

struct Gathering<'a> {
    source: &'a Source<'a>,
    language: Language,
    /// Whether a feature is of no use unless it holds of every positive example.
    needs_all: bool,
    features: Vec<Candidate>,
    /// The instances of those.
    known: FxHashSet<Bits>,
}

impl Source<'_> {
    /// As many as `effort` allows, the shorter first. The best `width` of them are also merged.
    pub fn features(&self, language: Language, width: usize, effort: &Effort) -> Vec<Candidate> {
        let mut gathering = Gathering {
            source: self,
            language,
            needs_all: self.judge.covers_positives && !language.has_unions(),
            features: Vec::new(),
            known: FxHashSet::default(),
        };
        gathering.add_tests();
        gathering.add_paths(effort);
        for _ in 0..MERGES {
            gathering.add_merged(width, &mut effort.part(effort.left() / 4)).ok();
        }
        gathering.features
    }

    fn evaluate(&self, concept: Concept, effort: &mut Effort) -> Result<Candidate, GaveUp> {
        let nodes = self.index.instances(&concept, effort)?;
        effort.spend((nodes.len() + bits::count(&nodes)) / PER_STEP)?;
        let examples = bits::ones(&nodes).flat_map(|node| &self.examples_at[node]);
        let instances =
            bits::from_positions(self.sample.examples.len(), examples.map(|&at| at as usize));
        Ok(self.judge.candidate(concept, instances))
    }
}

impl Gathering<'_> {
    fn add_tests(&mut self) {
        let Source { sample, data, judge, .. } = self.source;
        if self.language.has_values() {
            data.tests(&sample.nodes(), Some(&judge.labels), THRESHOLDS, |test, instances| {
                self.add(judge.candidate(test, instances.to_vec()));
            });
        }
    }

    /// Each length gets the whole of `effort`, so that the short paths cannot crowd out the others.
    fn add_paths(&mut self, effort: &Effort) {
        let positives = self.source.sample.signed(true);
        let seeds = positives.iter().step_by(positives.len().div_ceil(SEEDS).max(1));
        let ends = seeds.enumerate().map(|(seed, &node)| End::new(seed, node)).collect_vec();
        let least = self.least_of(ends.len());

        let mut paths = vec![Path { roles: Vec::new(), ends }];
        for _ in 0..=DEPTH {
            let mut drafts = Vec::new();
            let mut longer = Vec::new();
            let following = &mut effort.clone();
            for path in &paths {
                if self.follow(path, least, &mut drafts, &mut longer, following).is_err() {
                    break;
                }
            }
            drafts.sort_by_key(|&(_, seeds)| Reverse(seeds));
            self.add_drafts(drafts, &mut effort.clone()).ok();
            paths = longer;
        }
    }

    /// Drafts what at least `least` seeds have at the end of `path`, and notes where it goes on.
    fn follow(
        &self,
        path: &Path,
        least: usize,
        drafts: &mut Vec<Draft>,
        longer: &mut Vec<Path>,
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        let Fan { classes, roles } = Fan::of(self.source.sample.model, &path.ends, effort)?;
        let mut draft = |end: Concept, seeds: usize| {
            if seeds >= least {
                let concept = path.roles.iter().rfold(end, |end, &role| Concept::some(role, end));
                drafts.push((concept, seeds));
            }
        };
        for (class, ends) in classes {
            draft(Concept::Class(class), ends.len());
        }
        if !path.roles.is_empty() {
            draft(Concept::Top, fan::examples(&path.ends).count());
        }

        for (role, ends) in roles {
            let is_allowed = self.language.has_inverses() || !role.is_inverse();
            if !is_allowed || fan::examples(&ends).count() < least {
                continue;
            }
            if self.language.has_values() {
                let nodes: Vec<Node> = ends.iter().map(|end| end.node()).sorted().collect();
                for (seeds, &to) in nodes.iter().dedup_with_count() {
                    if let Some(value) = self.source.data.links.restriction(role, to) {
                        draft(value, seeds);
                    }
                }
            }
            longer.push(Path { roles: [&path.roles[..], &[role]].concat(), ends });
        }
        Ok(())
    }

    fn add_drafts(&mut self, drafts: Vec<Draft>, effort: &mut Effort) -> Result<(), GaveUp> {
        for (concept, _) in drafts {
            self.add(self.source.evaluate(concept, effort)?);
        }
        Ok(())
    }

    /// Of `r some A` and `r some B` it makes `r some (A and B)`, where that says more than both.
    fn add_merged(&mut self, width: usize, effort: &mut Effort) -> Result<(), GaveUp> {
        let judge = self.source.judge;
        let restrictions = self.features.iter().filter(|it| it.concept.role().is_some());
        let most_telling = |a: &&Candidate, b: &&Candidate| {
            judge.gain(b.confusion).total_cmp(&judge.gain(a.confusion))
        };
        let best = restrictions.sorted_by(most_telling).take(width).cloned().collect_vec();

        let mut tried = FxHashSet::default();
        for (later, one) in best.iter().enumerate() {
            for other in &best[..later] {
                let both = bits::and(&one.instances, &other.instances);
                for concept in merged(&one.concept, &other.concept) {
                    if tried.insert(concept.clone()) {
                        let feature = self.source.evaluate(concept, effort)?;
                        if feature.instances != both {
                            self.add(feature);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The smallest are kept even if they agree on the examples, since they may differ elsewhere.
    fn add(&mut self, feature: Candidate) {
        let confusion = feature.confusion;
        let positives = confusion.true_positives + confusion.false_negatives;
        let is_full = self.features.len() * feature.instances.len() > MAX_WORDS;
        if is_full || confusion.true_positives < self.least_of(positives) {
            return;
        }
        if self.known.insert(feature.instances.clone()) || feature.concept.symbols() <= 2 {
            self.features.push(feature);
        }
    }

    /// How many of so many positive examples a feature has to hold of.
    fn least_of(&self, positives: usize) -> usize {
        if self.needs_all { positives } else { positives.div_ceil(RAREST) }
    }
}

/// The ways for two restrictions to share their first edges. A `value` takes no other filler.
fn merged(one: &Concept, other: &Concept) -> Vec<Concept> {
    let (Concept::Some(role, one), Concept::Some(other_role, other)) = (one, other) else {
        return Vec::new();
    };
    if role != other_role || [one, other].iter().any(|it| matches!(***it, Concept::Individual(_))) {
        return Vec::new();
    }
    let side_by_side = Concept::and([(**one).clone(), (**other).clone()]);
    let fillers = [side_by_side].into_iter().chain(merged(one, other));
    fillers.map(|filler| Concept::some(*role, filler)).collect()
}
