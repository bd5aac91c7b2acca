//! Builds a solution of the model that goes beyond what was accepted in as many likely ways as it can.
//! One "yes" to it clears them all.

use itertools::Itertools;
use querent_solver::{Random, Repair, Task};
use querent_vocabulary::Assignment;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::FxHashMap;

use super::beliefs::{LIKELY, Suspect, WORTH_A_TEST};
use super::evidence::Excess;
use super::requirement::Within;
use super::theory::Theory;
use crate::catalogue::{CandidateId, GroupId};

/// A target is pushed far enough to settle this share of its chance.
const DEPTH: f32 = 0.85;
/// From this chance on, a target gets the longer search.
const PROMISING: f32 = 0.01;
/// The steps that reaching a target may take: the shorter search, and the longer.
const STEPS: [usize; 2] = [8, 40];
/// The steps that finding a solution from a random start may take, for each variable.
const STEPS_PER_VARIABLE: usize = 60;
/// A question is full after so many misses in a row.
const MISSES: usize = 60;
/// While a question has no more targets than this, a miss suggests that the target cannot be reached.
const FEW_TARGETS: usize = 3;
/// What is left of a target's worth after such a miss, and after any other.
const FADING: [f32; 2] = [0.3, 0.8];
/// A target is no longer tried when so little is left.
const ASLEEP: f32 = 0.03;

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
        self.freshness(Hypothesis::Own(candidate)) < ASLEEP
    }

    /// Whether a probe has ever failed to reach it.
    pub fn has_missed(&self, candidate: CandidateId, group: Option<GroupId>) -> bool {
        let hypotheses = [Some(Hypothesis::Own(candidate)), group.map(Hypothesis::Shared)];
        hypotheses.into_iter().flatten().any(|hypothesis| self.freshness(hypothesis) < 1.0)
    }

    /// `None` if the model seems to have no solution.
    pub fn probe(&mut self, theory: &Theory, budget: Budget, random: &mut Random) -> Option<Probe> {
        let mut repair = theory.repair();
        self.start(theory, &mut repair, budget, random)?;
        let evidence = &theory.evidence;
        let targets = self.targets(theory, budget.size, random);
        let mut probe =
            Probe { assignment: Assignment::default(), is_over_budget: false, is_needed: false };
        let mut mass = 0.0;
        let mut reached = 0;
        let mut misses = 0;
        let allowance = repair.work() + self.effort;
        for target in targets {
            let candidate = evidence.candidate(target.candidate);
            if repair.work() > allowance || misses >= MISSES {
                break;
            } else if mass + target.chance / 2.0 > budget.mass {
                probe.is_over_budget = true;
                break;
            }
            let (nearest, furthest) = self.readings(theory, &target);
            let steps = STEPS[usize::from(target.chance >= PROMISING)];
            if !repair.attempt(Within::at_least(candidate, nearest), steps, random) {
                let fading = FADING[usize::from(reached > FEW_TARGETS)];
                *self.freshness.entry(target.hypothesis).or_insert(1.0) *= fading;
                misses += 1;
                continue;
            }
            let further = [furthest, nearest.midpoint(furthest)]
                .into_iter()
                .dedup()
                .filter(|&it| it > nearest);
            for reading in further {
                let steps = steps + (reading - nearest).min(STEPS[1] as i64) as usize;
                if repair.attempt(Within::at_least(candidate, reading), steps, random) {
                    break;
                }
            }
            probe.is_needed |= target.chance >= WORTH_A_TEST;
            mass += target.chance;
            reached += 1;
            misses = 0;
        }
        Some(Probe { assignment: repair.assignment(), ..probe })
    }

    fn freshness(&self, hypothesis: Hypothesis) -> f32 {
        self.freshness.get(&hypothesis).copied().unwrap_or(1.0)
    }

    /// A random solution is new in many ways. On a small budget that is too many, so an accepted one is better.
    fn start(
        &mut self,
        theory: &Theory,
        repair: &mut Repair,
        budget: Budget,
        random: &mut Random,
    ) -> Option<()> {
        const SMALL_BUDGET: f32 = 2.0;
        const CONFLICTS: u32 = 2_000;
        let vocabulary = theory.evidence.vocabulary;
        let variables = vocabulary.variables().collect_vec();
        let accepted = theory.evidence.solutions().choose(random).cloned();
        let allowance = repair.work() + self.effort / 2;
        let mend = |repair: &mut Repair, random: &mut Random| {
            let mut rounds = (0..STEPS_PER_VARIABLE / 10).map_while(|_| {
                (repair.work() <= allowance).then(|| repair.mend(10 * variables.len(), random))
            });
            rounds.any(|is_mended| is_mended) || repair.mend(0, random)
        };
        let is_fresh = accepted.is_none() || budget.mass >= SMALL_BUDGET;
        let starts = is_fresh
            .then_some(None)
            .into_iter()
            .chain(accepted.into_iter().chain(self.last.clone()).map(Some));
        for start in starts {
            match &start {
                Some(start) => repair.start_from(start),
                None => repair.scramble(&variables, random),
            }
            if mend(repair, random) {
                self.last = Some(repair.assignment());
                return Some(());
            }
        }
        let model = super::result::network(theory, |_, _| true);
        let task =
            Task::new(vocabulary, variables.iter().copied()).under(theory.given).under(&model);
        let outcome =
            if budget.is_partial { task.decide(random) } else { task.solve(CONFLICTS, random) };
        if let Some(solution) = outcome.found() {
            repair.start_from(self.last.insert(solution));
            return Some(());
        }
        budget.is_partial.then(|| repair.blank_out(random))
    }

    /// The most worthwhile first.
    fn targets(&self, theory: &Theory, size: usize, random: &mut Random) -> Vec<Target> {
        let Theory { evidence, beliefs, .. } = theory;
        let mut targets = Vec::new();
        let mut add = |hypothesis, candidate: CandidateId, chance: f32, random: &mut Random| {
            let freshness = self.freshness(hypothesis);
            let fits = evidence.candidate(candidate).measure.variables().len() <= size;
            if chance > 0.0 && freshness >= ASLEEP && fits {
                // A little noise, or every question would have its targets in the same order.
                let worth = chance * freshness * random.random_range(0.7..1.0);
                targets.push(Target { hypothesis, candidate, chance, worth });
            }
        };
        for (id, group) in evidence.catalogue().groups.iter().enumerate() {
            let member = group.members.choose(random).copied().filter(|_| group.prior > 0.0);
            if let Some(member) = member.filter(|&it| evidence.standing(it).limit.is_none()) {
                let chance = beliefs.hunch(evidence, id, evidence.highest(member));
                add(Hypothesis::Shared(id), member, chance, random);
            }
        }
        for candidate in evidence.open() {
            let estimate = beliefs.apart_from_hunches(
                evidence,
                Excess { candidate, reading: evidence.highest(candidate) },
            );
            add(Hypothesis::Own(candidate), candidate, estimate.chance.min(LIKELY), random);
        }
        targets.sort_unstable_by(|one, other| other.worth.total_cmp(&one.worth));
        targets
    }

    /// The first reading that tests the target, and the one that settles most of it.
    fn readings(&self, theory: &Theory, target: &Target) -> (i64, i64) {
        let Theory { evidence, beliefs, .. } = theory;
        let candidate = target.candidate;
        let chance = |reading| match target.hypothesis {
            Hypothesis::Shared(group) => beliefs.hunch(evidence, group, reading),
            Hypothesis::Own(_) => {
                beliefs.apart_from_hunches(evidence, Excess { candidate, reading }).chance
            }
        };
        let all = chance(evidence.highest(candidate));
        let first =
            |share: f32| theory.first_reading(candidate, |it| chance(it) > share * all).reading;
        (first(0.0), first(DEPTH))
    }
}

/// The part of `assignment` with its weightiest suspects, up to a total `mass` and to `size` variables.
/// It is empty if none fits.
pub fn part(
    theory: &Theory,
    assignment: &Assignment,
    suspects: &[Suspect],
    mass: f32,
    size: usize,
) -> Assignment {
    /// So many of the weightiest suspects are tried. The others only come along.
    const TRIED: usize = 400;
    let evidence = &theory.evidence;
    let variables =
        |suspect: &Suspect| evidence.candidate(suspect.excess.candidate).measure.variables();
    let covered =
        suspects.iter().filter(|it| evidence.covers(it.excess.candidate, assignment)).collect_vec();
    let mut suspects_of = vec![Vec::new(); evidence.vocabulary.len()];
    for (position, suspect) in covered.iter().enumerate() {
        variables(suspect).iter().for_each(|variable| suspects_of[variable.index()].push(position));
    }
    let mut missing = covered.iter().map(|suspect| variables(suspect).len()).collect_vec();
    let mut is_in = vec![false; evidence.vocabulary.len()];
    let mut part = Vec::new();
    let mut total = 0.0;
    for suspect in covered.iter().take(TRIED) {
        let new = variables(suspect).iter().copied().filter(|it| !is_in[it.index()]).collect_vec();
        if part.len() + new.len() > size.min(assignment.len() - 1) {
            continue;
        }
        let touched = || new.iter().flat_map(|variable| &suspects_of[variable.index()]).copied();
        let mut more = 0.0;
        for position in touched() {
            missing[position] -= 1;
            more += if missing[position] == 0 { covered[position].weight } else { 0.0 };
        }
        if part.is_empty() || total + more / 2.0 <= mass {
            total += more;
            new.iter().for_each(|variable| is_in[variable.index()] = true);
            part.extend(new);
        } else {
            touched().for_each(|position| missing[position] += 1);
        }
    }
    assignment.project(&part)
}
