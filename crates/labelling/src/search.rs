//! Collects the hypotheses that carry the posterior's mass, looking only at the labelled things.
//!
//! It goes best first from those of the last round. An expansion adds, replaces or deletes one feature. Light
//! hypotheses are kept by priority sampling, so that together they keep their weight.

use std::collections::BinaryHeap;
use std::f64::consts::LN_2;

use itertools::Itertools;
use libm::{exp, log};
use rustc_hash::FxHashSet;

use crate::features::{FeatureId, Features};
use crate::hypothesis::{Hypothesis, all_but, clause_key, word_of};
use crate::labels::{Errors, Marks};
use crate::prior::{MOST_CLAUSES, MOST_DISJUNCTS, Offer, Prior};

/// A hypothesis with this share of the mass is sure to be kept.
pub const RESOLUTION: f64 = 0.0002;
const LOG_RESOLUTION: f64 = -8.517;
/// One that is lighter than that by so many halvings has no chance.
const MOST_HALVINGS: f64 = 14.0;
/// In nats below the whole mass: children that are passed over if together they are no heavier, and a child that
/// no queue would come to.
const NEGLIGIBLE: f64 = -7.5;
const TOO_LIGHT_TO_EXPAND: f64 = -9.0;
/// The most nats that each queue charges for an error. The lenient ones lead through hypotheses that are
/// wrong to those that are right.
const CHARGES: [f64; 3] = [f64::INFINITY, 3.0, 1.0];
/// So many hypotheses are expanded for each question.
const EXPANSIONS: usize = 80;
/// So many children of an expansion go into each queue.
const CHILDREN: usize = 12;
/// A round ends after about so many steps, whatever the number of features.
const MOST_EFFORT: usize = 20_000_000;

/// A hypothesis that was kept.
pub struct Weighed {
    pub hypothesis: Hypothesis,
    /// Its share of the posterior.
    pub share: f64,
    /// From 0 to 1, and random. It counts at a resolution if its share is more than this part of that.
    pub lot: f64,
}

pub struct Search<'a> {
    features: &'a Features<'a>,
    prior: &'a Prior,
    marks: &'a Marks,
    /// With the logarithm of its weight.
    kept: Vec<(Hypothesis, f64)>,
    kept_keys: FxHashSet<u64>,
    /// The logarithm of the weight of all that are kept.
    mass: f64,
    queues: [BinaryHeap<(Rank, Hypothesis)>; CHARGES.len()],
    expanded: FxHashSet<u64>,
    /// The keys of the hypotheses with a gap that each feature was tried in. Siblings share them.
    tried: FxHashSet<(u64, u64)>,
    effort: usize,
}

/// A score, to a thousandth of a nat.
type Rank = i64;

/// The best children of one expansion for one queue, the best first.
#[derive(Default)]
struct Shortlist(Vec<(f64, Hypothesis)>);

impl<'a> Search<'a> {
    pub fn new(features: &'a Features, prior: &'a Prior, marks: &'a Marks) -> Self {
        Self {
            features,
            prior,
            marks,
            kept: Vec::new(),
            kept_keys: FxHashSet::default(),
            mass: f64::NEG_INFINITY,
            queues: Default::default(),
            expanded: FxHashSet::default(),
            tried: FxHashSet::default(),
            effort: 0,
        }
    }

    /// The heaviest first. There is at least one.
    pub fn run(mut self, seeds: impl IntoIterator<Item = Hypothesis>) -> Vec<Weighed> {
        self.explore(seeds);
        let mut kept = Vec::new();
        for (hypothesis, score) in self.kept {
            let share = exp(score - self.mass);
            let lot = lot(hypothesis.key());
            if share >= lot * RESOLUTION {
                kept.push(Weighed { hypothesis, share, lot });
            }
        }
        kept.sort_by(|one, other| other.share.total_cmp(&one.share));
        kept
    }

    /// The likeliest first, however light they are.
    pub fn ranking(mut self, seeds: impl IntoIterator<Item = Hypothesis>) -> Vec<Hypothesis> {
        let expanded = self.explore(seeds);
        let [strict, ..] = self.queues;
        let score = |it: &Hypothesis| {
            let row = it.row(self.marks);
            self.prior.of(it) - self.marks.errors(|at| row[at]).cost
        };
        let all = expanded.into_iter().chain(strict.into_iter().map(|(_, it)| it));
        let scored =
            all.map(|it| (score(&it), it)).sorted_by(|(one, _), (other, _)| other.total_cmp(one));
        scored.map(|(_, hypothesis)| hypothesis).collect()
    }

    /// Gives those that were expanded.
    fn explore(&mut self, seeds: impl IntoIterator<Item = Hypothesis>) -> Vec<Hypothesis> {
        self.offer(Hypothesis::default());
        for seed in seeds {
            self.offer(seed);
        }
        let mut expanded = Vec::new();
        // Half of the turns go to the strict queue.
        for queue in [0, 1, 0, 2].into_iter().cycle().take(EXPANSIONS) {
            if self.effort < MOST_EFFORT
                && let Some(next) = self.next(queue)
            {
                self.expand(&next);
                expanded.push(next);
            }
        }
        expanded
    }

    /// One that says nothing needlessly, since its children would only repeat those of a shorter one.
    fn next(&mut self, queue: usize) -> Option<Hypothesis> {
        while self.effort < MOST_EFFORT {
            let (_, hypothesis) = self.queues[queue].pop()?;
            if !self.expanded.insert(hypothesis.key()) {
                continue;
            }
            let words = self.features.universe.things.as_slice().len();
            self.effort += words * hypothesis.features().count().pow(2) / 2;
            match hypothesis.simpler(self.features) {
                Some(simpler) => self.offer(simpler),
                None => return Some(hypothesis),
            }
        }
        None
    }

    fn offer(&mut self, hypothesis: Hypothesis) {
        let row = hypothesis.row(self.marks);
        let errors = self.marks.errors(|at| row[at]);
        let prior = self.prior.of(&hypothesis);
        if !prior.is_finite() {
            return;
        }
        self.keep(prior - errors.cost, hypothesis.key(), || hypothesis.clone());
        for (queue, charge) in self.queues.iter_mut().zip(CHARGES) {
            queue.push((rank(prior - charged(errors, charge)), hypothesis.clone()));
        }
    }

    fn expand(&mut self, parent: &Hypothesis) {
        for shorter in parent.shortened() {
            self.offer(shorter);
        }
        let mut shortlists = Default::default();
        if parent.clauses.len() < MOST_CLAUSES {
            self.try_each_feature(parent, &[], &mut shortlists);
        }
        for (at, clause) in parent.clauses.iter().enumerate() {
            let others = parent.without(at);
            for &replaced in clause {
                self.try_each_feature(&others, &all_but(clause, replaced), &mut shortlists);
            }
            if self.features.universe.language.has_unions() && clause.len() < MOST_DISJUNCTS {
                self.try_each_feature(&others, clause, &mut shortlists);
            }
        }
        for (queue, Shortlist(best)) in self.queues.iter_mut().zip(shortlists) {
            queue.extend(best.into_iter().map(|(score, child)| (rank(score), child)));
        }
    }

    /// Tries `others` with one more clause: `partial`, and a feature.
    fn try_each_feature(
        &mut self,
        others: &Hypothesis,
        partial: &[FeatureId],
        shortlists: &mut [Shortlist; CHARGES.len()],
    ) {
        let others_key = others.key();
        if !self.tried.insert((others_key, clause_key(partial))) {
            return;
        }
        let Self { prior, marks, .. } = *self;
        let others_row = others.row(marks);
        let partial_row: Vec<_> = (0..marks.words).map(|at| word_of(partial, marks, at)).collect();
        let others_prior = prior.of_clauses(others) + prior.of_count(others.clauses.len() + 1);
        let (offers, partial_prior) = prior.to_complete(partial);
        let ceiling = others_prior + partial_prior;
        let mut clause = [partial, &[FeatureId(0)]].concat();

        for &Offer { feature, at_best, with_the_rest } in offers {
            let floor = self.mass + TOO_LIGHT_TO_EXPAND;
            if ceiling + with_the_rest < self.mass + NEGLIGIBLE && ceiling + at_best < floor {
                break;
            }
            self.effort += 5;
            let row = marks.of(feature);
            let errors = marks.errors(|at| others_row[at] & (partial_row[at] | row[at]));
            clause[partial.len()] = feature;
            let key = || others_key.wrapping_add(clause_key(&clause));
            let may_lead = |(list, charge): (&Shortlist, f64)| {
                ceiling + at_best - charged(errors, charge) > list.worst().max(floor)
            };
            if !self.may_keep(ceiling + at_best - errors.cost, key)
                && !shortlists.iter().zip(CHARGES).any(may_lead)
            {
                continue;
            }

            let is_repeated =
                partial.contains(&feature) || others.clauses.iter().any(|it| it[..] == [feature]);
            let own_prior = others_prior + prior.of_clause(&clause);
            self.effort += 20;
            if is_repeated || !own_prior.is_finite() {
                continue;
            }
            let child = || others.with(clause.clone());
            self.keep(own_prior - errors.cost, key(), child);
            for (list, charge) in shortlists.iter_mut().zip(CHARGES) {
                list.offer(own_prior - charged(errors, charge), child);
            }
        }
    }

    /// A quick test that errs towards "yes". A lot is at least 2⁻ⁿ⁻¹ if its key starts with n zeros.
    #[inline]
    fn may_keep(&self, score: f64, key: impl FnOnce() -> u64) -> bool {
        let halvings_short = (LOG_RESOLUTION - (score - self.mass)) / LN_2;
        halvings_short < MOST_HALVINGS && halvings_short <= f64::from(key().leading_zeros() + 1)
    }

    fn keep(&mut self, score: f64, key: u64, hypothesis: impl FnOnce() -> Hypothesis) {
        if !self.may_keep(score, || key) {
            return;
        }
        let share = exp(score - self.mass);
        if share < lot(key) * RESOLUTION || !self.kept_keys.insert(key) {
            return;
        }
        // One that was lucky stands for those that were not.
        self.mass =
            if share.is_finite() { self.mass + log(1.0 + share.max(RESOLUTION)) } else { score };
        self.effort += 200;
        self.kept.push((hypothesis(), score));
    }
}

impl Shortlist {
    /// What a child has to beat.
    fn worst(&self) -> f64 {
        self.0.get(CHILDREN - 1).map_or(f64::NEG_INFINITY, |&(score, _)| score)
    }

    fn offer(&mut self, score: f64, child: impl FnOnce() -> Hypothesis) {
        if score > self.worst() {
            let place = self.0.partition_point(|&(other, _)| other >= score);
            self.0.insert(place, (score, child()));
            self.0.truncate(CHILDREN);
        }
    }
}

fn charged(errors: Errors, most_for_each: f64) -> f64 {
    // With no errors and no limit the product is NaN, which `min` passes over.
    errors.cost.min(f64::from(errors.count) * most_for_each)
}

fn rank(score: f64) -> Rank {
    (score * 1000.0) as Rank
}

/// It follows from the key, so a hypothesis has one chance however often it is met.
fn lot(key: u64) -> f64 {
    (key >> 11) as f64 / (1u64 << 53) as f64
}
