//! Builds a solution of the model that goes beyond what was accepted in as many likely ways as it can.
//! One "yes" to it clears them all.

use std::ops::Range;

use itertools::Itertools;
use querent_solver::{Random, Repair, Task};
use querent_vocabulary::Assignment;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::FxHashMap;

use super::beliefs::{LIKELY, WORTH_A_TEST};
use super::limit::Excess;
use super::requirement::Within;
use super::result;
use super::theory::Theory;
use crate::catalogue::{CandidateId, GroupId};

/// A target is pushed far enough to settle this share of its chance. The rest lies in extremes that
/// would crowd out other targets.
const DEPTH: f32 = 0.85;
/// From this chance on, a target gets the longer search.
const PROMISING: f32 = 0.01;
/// The steps that reaching a target may take. These and the other efforts here bound the wait.
const SHORT_SEARCH: usize = 8;
const LONG_SEARCH: usize = 40;
/// Mending a start may take so many rounds, of so many steps for each variable.
const MENDING_ROUNDS: usize = 6;
const STEPS_PER_VARIABLE: usize = 10;
/// The conflicts that SAT may take to find a start, where a failure need not be proved.
const CONFLICTS: u32 = 2_000;
/// A random solution is new in many ways. Below this mass that is too many, so an accepted one is the better start.
const SMALL_BUDGET: f32 = 2.0;
/// A question is full after so many misses in a row.
const MOST_MISSES: usize = 60;
/// While a question has no more targets than this, a miss suggests that the target cannot be reached.
const FEW_TARGETS: usize = 3;
/// What is left of a target's worth after such a miss, and after one in a question that is crowded.
const AFTER_A_CLEAR_MISS: f32 = 0.3;
const AFTER_A_CROWDED_MISS: f32 = 0.8;
/// A target is no longer tried when so little is left, as after three clear misses.
const WORN_OUT: f32 = 0.03;
/// A factor on each worth, or every question would have its targets in the same order.
const NOISE: Range<f32> = 0.7..1.0;

/// Remembers which targets are hard to reach.
pub struct Prober {
    /// How much search a question may take, in variables read.
    effort: usize,
    /// What is left of each one's worth. It is 1 for those that were never missed.
    freshness: FxHashMap<Hypothesis, f32>,
    /// The last solution that was found, to start from when a random start leads to none.
    last: Option<Assignment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Hypothesis {
    Own(CandidateId),
    Shared(GroupId),
}

struct Target {
    hypothesis: Hypothesis,
    candidate: CandidateId,
    chance: f32,
    worth: f32,
}

/// What a probe is limited by.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The total chance of its targets.
    pub mass: f32,
    /// The most variables in a target.
    pub size: usize,
    /// Whether it may have blanks, if no whole solution is found.
    pub is_partial: bool,
}

pub struct Probe {
    pub assignment: Assignment,
    /// Whether the budget, and not the search, was the limit.
    pub is_over_budget: bool,
    /// Whether it has a target that a run must not end without.
    pub is_needed: bool,
}

impl Prober {
    pub fn new(effort: usize) -> Self {
        Self { effort, freshness: FxHashMap::default(), last: None }
    }

    /// Notes that no question about the candidate alone was found.
    pub fn give_up(&mut self, candidate: CandidateId) {
        self.freshness.insert(Hypothesis::Own(candidate), 0.0);
    }

    pub fn forget_misses(&mut self) {
        self.freshness.clear();
    }

    pub fn has_given_up(&self, candidate: CandidateId) -> bool {
        self.freshness(Hypothesis::Own(candidate)) < WORN_OUT
    }

    /// Whether a probe has ever failed to reach it.
    pub fn has_missed(&self, candidate: CandidateId, group: Option<GroupId>) -> bool {
        let is_missed = |hypothesis| self.freshness(hypothesis) < 1.0;
        is_missed(Hypothesis::Own(candidate))
            || group.map(Hypothesis::Shared).is_some_and(is_missed)
    }

    /// `None` if the model seems to have no solution.
    pub fn probe(&mut self, theory: &Theory, budget: Budget, random: &mut Random) -> Option<Probe> {
        let mut repair = theory.repair();
        if !self.start(theory, &mut repair, budget, random) {
            return None;
        }

        let allowance = repair.work() + self.effort;
        let mut is_over_budget = false;
        let mut is_needed = false;
        let mut mass = 0.0;
        let mut reached = 0;
        let mut misses = 0;
        for target in self.targets(theory, budget.size, random) {
            if repair.work() > allowance || misses >= MOST_MISSES {
                break;
            }
            if mass + target.chance / 2.0 > budget.mass {
                is_over_budget = true;
                break;
            }
            if target.reach(theory, &mut repair, random) {
                is_needed |= target.chance >= WORTH_A_TEST;
                mass += target.chance;
                reached += 1;
                misses = 0;
            } else {
                let left =
                    if reached > FEW_TARGETS { AFTER_A_CROWDED_MISS } else { AFTER_A_CLEAR_MISS };
                *self.freshness.entry(target.hypothesis).or_insert(1.0) *= left;
                misses += 1;
            }
        }
        Some(Probe { assignment: repair.assignment(), is_over_budget, is_needed })
    }

    fn freshness(&self, hypothesis: Hypothesis) -> f32 {
        self.freshness.get(&hypothesis).copied().unwrap_or(1.0)
    }

    /// Puts `repair` on a solution of the model, or failing that on a part of one. Says whether it could.
    fn start(
        &mut self,
        theory: &Theory,
        repair: &mut Repair,
        budget: Budget,
        random: &mut Random,
    ) -> bool {
        let vocabulary = theory.evidence.vocabulary;
        let variables = vocabulary.variables().collect_vec();
        let accepted = theory.evidence.solutions().choose(random);
        let allowance = repair.work() + self.effort / 2;

        let mut is_mended = false;
        if accepted.is_none() || budget.mass >= SMALL_BUDGET {
            repair.scramble(&variables, random);
            is_mended = mend(repair, variables.len(), allowance, random);
        }
        for start in accepted.into_iter().chain(&self.last) {
            if !is_mended {
                repair.start_from(start);
                is_mended = mend(repair, variables.len(), allowance, random);
            }
        }
        if is_mended {
            self.last = Some(repair.assignment());
            return true;
        }

        let model = result::network(&theory.evidence, |_, _| true);
        let task =
            Task::new(vocabulary, variables.iter().copied()).under(theory.given).under(&model);
        let outcome =
            if budget.is_partial { task.decide(random) } else { task.solve(CONFLICTS, random) };
        if let Some(solution) = outcome.found() {
            repair.start_from(&solution);
            self.last = Some(solution);
            return true;
        }
        if budget.is_partial {
            repair.blank_out(random);
        }
        budget.is_partial
    }

    /// The most worthwhile first.
    fn targets(&self, theory: &Theory, size: usize, random: &mut Random) -> Vec<Target> {
        let Theory { evidence, beliefs, .. } = theory;
        let mut targets = Vec::new();
        let mut add = |hypothesis, candidate: CandidateId, chance: f32, random: &mut Random| {
            let freshness = self.freshness(hypothesis);
            let fits = evidence.variables(candidate).len() <= size;
            if chance > 0.0 && freshness >= WORN_OUT && fits {
                let worth = chance * freshness * random.random_range(NOISE);
                targets.push(Target { hypothesis, candidate, chance, worth });
            }
        };
        for (id, group) in evidence.catalogue().groups.iter().enumerate() {
            // One member stands for the group.
            if let Some(&member) = group.members.choose(random)
                && group.is_rule()
                && evidence.standing(member).limit.is_none()
            {
                let chance = beliefs.group_chance(evidence, id, evidence.highest(member));
                add(Hypothesis::Shared(id), member, chance, random);
            }
        }
        for candidate in evidence.open() {
            let highest = Excess { candidate, reading: evidence.highest(candidate) };
            let chance = beliefs.individual_estimate(evidence, highest).chance;
            add(Hypothesis::Own(candidate), candidate, chance.min(LIKELY), random);
        }
        targets.sort_unstable_by(|one, other| other.worth.total_cmp(&one.worth));
        targets
    }
}

impl Target {
    /// Pushes the candidate as far as is worth it, and says whether that is far enough to test it.
    fn reach<'t>(&self, theory: &'t Theory, repair: &mut Repair<'t>, random: &mut Random) -> bool {
        let candidate = theory.evidence.candidate(self.candidate);
        let nearest = self.reading_that_settles(theory, 0.0);
        let steps = if self.chance >= PROMISING { LONG_SEARCH } else { SHORT_SEARCH };
        if !repair.attempt(Within::at_least(candidate, nearest), steps, random) {
            return false;
        }
        let furthest = self.reading_that_settles(theory, DEPTH);
        let further = [furthest, nearest.midpoint(furthest)].into_iter().dedup();
        for reading in further.filter(|&reading| reading > nearest) {
            let distance = (reading - nearest).min(LONG_SEARCH as i64) as usize;
            if repair.attempt(Within::at_least(candidate, reading), steps + distance, random) {
                break;
            }
        }
        true
    }

    /// The first reading whose "yes" would take away more than this share of the chance.
    fn reading_that_settles(&self, theory: &Theory, share: f32) -> i64 {
        let Theory { evidence, beliefs, .. } = theory;
        let candidate = self.candidate;
        let chance = |reading| match self.hypothesis {
            Hypothesis::Shared(group) => beliefs.group_chance(evidence, group, reading),
            Hypothesis::Own(_) => {
                beliefs.individual_estimate(evidence, Excess { candidate, reading }).chance
            }
        };
        let all = chance(evidence.highest(candidate));
        theory.first_reading(candidate, |reading| chance(reading) > share * all).reading
    }
}

/// Says whether `repair` is on a solution before its work passes `allowance`.
fn mend(repair: &mut Repair, variables: usize, allowance: usize, random: &mut Random) -> bool {
    for _ in 0..MENDING_ROUNDS {
        if repair.work() > allowance {
            break;
        }
        if repair.mend(STEPS_PER_VARIABLE * variables, random) {
            return true;
        }
    }
    repair.mend(0, random)
}
