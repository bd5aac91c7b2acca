//! Random solutions of the model so far, to hold the known solutions against.
//!
//! If the known solutions keep a quantity much lower than these do, a rule is probably missing. Once
//! it is learned the samples keep it too, so what follows from it is no longer a surprise.

use itertools::Itertools;
use querent_solver::{Random, random_assignment};
use querent_vocabulary::{Assignment, Network};

use super::evidence::Evidence;
use super::requirement::repair;
use crate::catalogue::CandidateId;

/// The number of samples, if the problem is small...
const MOST: usize = 24;
/// ...and if it is large.
const FEWEST: usize = 4;
/// The variables in all samples together. Every open candidate is read off each, so this bounds the wait.
const VARIABLES: usize = 3_500;
/// The steps that mending a sample may take, for each variable; and the least in all.
const STEPS_PER_VARIABLE: usize = 4;
const FEWEST_STEPS: usize = 400;

#[derive(Default)]
pub struct Samples {
    assignments: Vec<Assignment>,
    /// How many of them meet the model. Only those are read.
    count: usize,
    /// By candidate, `count` each.
    readings: Vec<i64>,
}

impl Samples {
    /// Mends the samples to meet the model as it is now, and reads the open candidates off them.
    pub fn update(&mut self, evidence: &Evidence, given: &Network, random: &mut Random) {
        let vocabulary = evidence.vocabulary;
        if self.assignments.is_empty() {
            let variables = vocabulary.variables().collect_vec();
            let count = (VARIABLES / variables.len()).clamp(FEWEST, MOST);
            self.assignments =
                (0..count).map(|_| random_assignment(vocabulary, &variables, random)).collect();
        }

        let steps = FEWEST_STEPS.max(STEPS_PER_VARIABLE * vocabulary.len());
        let mut repair = repair(evidence, given, |_, _| true);
        let mut mended = Vec::new();
        for sample in &mut self.assignments {
            repair.start_from(sample);
            if repair.mend(steps, random) {
                mended.push(repair.values().to_vec());
            }
            *sample = repair.assignment();
        }

        self.count = mended.len();
        self.readings = vec![i64::MIN; evidence.catalogue().candidates.len() * self.count];
        for id in evidence.open() {
            let measure = &evidence.candidate(id).measure;
            for (reading, values) in self.readings[id * self.count..].iter_mut().zip(&mended) {
                *reading = measure.read(vocabulary, |variable| values[variable.index()]);
            }
        }
    }

    /// How unlikely it is, in nats, that chance kept all `members` at `top` or below in the known solutions.
    pub fn surprise(&self, evidence: &Evidence, members: &[CandidateId], top: i64) -> f32 {
        let telling: u64 = members.iter().map(|&id| u64::from(evidence.standing(id).telling)).sum();
        let solutions = (telling as f64 / members.len() as f64) as f32;
        if evidence.candidate(members[0]).is_plain() {
            self.surprise_at_no_breach(members, top, solutions)
        } else {
            self.surprise_at_low_readings(members, top, solutions)
        }
    }

    fn surprise_at_no_breach(&self, members: &[CandidateId], top: i64, solutions: f32) -> f32 {
        let surprise = |breaches: usize| {
            -solutions * libm::log1pf(-(breaches as f32) / (self.count as f32 + 1.0))
        };
        // Members with the same variables are broken together, and count as one.
        let breaks_any = |&sample: &usize| {
            members
                .iter()
                .any(|&id| self.readings_of(id).get(sample).is_some_and(|&reading| reading > top))
        };
        let broken = (0..self.count).filter(breaks_any).count();
        if broken < self.count {
            return surprise(broken);
        }
        // Every sample breaks one, which tells no more. So the members are taken to be independent.
        let breaches = members.iter().map(|&id| self.count_above(id, top));
        breaches.filter(|&count| count > 0).map(surprise).sum()
    }

    /// `top` was read off the known solutions, so this goes by the chance that in a random order the
    /// highest readings would all be from samples.
    fn surprise_at_low_readings(&self, members: &[CandidateId], top: i64, solutions: f32) -> f32 {
        let above: f32 = members.iter().map(|&id| self.count_above(id, top) as f32).sum();
        if above == 0.0 {
            return 0.0;
        }
        let of_samples = members.len() as f32 * self.count as f32;
        let of_both = members.len() as f32 * (self.count as f32 + solutions);
        let log_ways = |among: f32| libm::lgammaf(among + 1.0) - libm::lgammaf(among - above + 1.0);
        (log_ways(of_both) - log_ways(of_samples)).max(0.0)
    }

    /// Empty for a candidate that is newer than the samples.
    fn readings_of(&self, id: CandidateId) -> &[i64] {
        self.readings.get(id * self.count..(id + 1) * self.count).unwrap_or_default()
    }

    fn count_above(&self, id: CandidateId, top: i64) -> usize {
        self.readings_of(id).iter().filter(|&&reading| reading > top).count()
    }
}
