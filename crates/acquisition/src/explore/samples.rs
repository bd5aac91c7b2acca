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
/// The variables in all samples together.
const VARIABLES: usize = 3_500;
/// The steps that mending a sample may take, for each variable; and the least in all.
const STEPS: (usize, usize) = (4, 400);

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
        let mut repair = repair(evidence, given, |_, _| true);
        let mut mended = Vec::new();
        for sample in &mut self.assignments {
            repair.start_from(sample);
            if repair.mend((STEPS.0 * vocabulary.len()).max(STEPS.1), random) {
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
        let solutions = evidence.known_solutions().len() as f32;
        let samples = self.count as f32;
        let above = |&id: &CandidateId| {
            let readings = self.readings.get(id * self.count..(id + 1) * self.count);
            readings.into_iter().flatten().filter(|&&reading| reading > top).count() as f32
        };
        if evidence.candidate(members[0]).is_plain() {
            let breaches = members.iter().map(above).filter(|&count| count > 0.0);
            let of_breaches = |count: f32| -solutions * libm::log1pf(-count / (samples + 1.0));
            let if_independent = breaches.map(of_breaches).sum();
            // Members with the same variables are broken together, and count as one.
            let breaks_any = |&sample: &usize| {
                let reading = |id: &CandidateId| self.readings.get(id * self.count + sample);
                members.iter().filter_map(reading).any(|&reading| reading > top)
            };
            let broken = (0..self.count).filter(breaks_any).count();
            return if broken == self.count { if_independent } else { of_breaches(broken as f32) };
        }
        // `top` was read off the known solutions, so this is the chance that in a random order the
        // highest readings would all be from samples.
        let above: f32 = members.iter().map(above).sum();
        let of_samples = members.len() as f32 * samples;
        let of_both = members.len() as f32 * (samples + solutions);
        let ways = |among: f32| libm::lgammaf(among + 1.0) - libm::lgammaf(among - above + 1.0);
        if above == 0.0 { 0.0 } else { (ways(of_both) - ways(of_samples)).max(0.0) }
    }
}
