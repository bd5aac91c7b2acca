//! Tries limits once more that rest on one rejection, in case that had another reason.

use itertools::Itertools;
use querent_solver::Random;
use querent_vocabulary::Assignment;
use querent_vocabulary::limits::ARITY;
use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::evidence::Basis;
use super::requirement::{Within, repair};
use super::theory::Theory;
use crate::catalogue::CandidateId;

/// The most tries of one limit.
const TRIES: usize = 10;
/// The searches in one try, and the steps in each.
const SEARCHES: usize = 5;
const STEPS: usize = 100;

pub struct Auditor {
    questions_left: usize,
    tries: FxHashMap<CandidateId, usize>,
}

impl Auditor {
    pub fn new(questions: usize) -> Self {
        Self { questions_left: questions, tries: FxHashMap::default() }
    }

    /// A new question that breaks one limit and no other.
    pub fn question(
        &mut self,
        theory: &Theory,
        is_partial: bool,
        is_wanted: impl Fn(&Assignment) -> bool,
        random: &mut Random,
    ) -> Option<Assignment> {
        let evidence = &theory.evidence;
        let witnessed = evidence.limits().filter(|(_, it)| matches!(it.basis, Basis::Witness(_)));
        let alone = witnessed.map(|(id, _)| id);
        let alone =
            alone.filter(|&id| theory.beliefs.one_off(evidence, id).is_some()).collect_vec();
        while self.questions_left > 0 {
            let tries = |id: &CandidateId| self.tries.get(id).copied().unwrap_or(0);
            // The less likely a rule was beforehand, the likelier it is to be a mistake.
            let order = |id: &CandidateId| (tries(id), evidence.candidate(*id).prior.to_bits());
            let candidate =
                alone.iter().copied().filter(|id| tries(id) < TRIES).min_by_key(order)?;
            *self.tries.entry(candidate).or_default() += 1;
            let mut breaches =
                (0..SEARCHES).filter_map(|_| breach(theory, candidate, is_partial, random));
            if let Some(question) = breaches.find(&is_wanted) {
                self.questions_left -= 1;
                return Some(question);
            }
        }
        None
    }
}

/// A random assignment that breaks the candidate's limit, and only limits on the same variables.
fn breach(
    theory: &Theory,
    id: CandidateId,
    is_partial: bool,
    random: &mut Random,
) -> Option<Assignment> {
    let evidence = &theory.evidence;
    let candidate = evidence.candidate(id);
    let own = candidate.measure.variables();
    let is_twin = |other| {
        evidence.candidate(other).measure.variables().iter().sorted().eq(own.iter().sorted())
    };
    let has_solution = evidence.has_solution();
    // Two limits on few variables may both stand in for one rule. So may any, if nothing meets them.
    let mut repair = repair(evidence, theory.given, |other, _| {
        other != id && !(is_twin(other) && (own.len() <= ARITY || !has_solution))
    });
    if is_partial {
        repair.scramble(own, random);
    } else {
        repair.start_from(evidence.solutions().choose(random)?);
    }
    let beyond = Within::at_least(candidate, evidence.highest(id) + 1);
    (repair.mend(STEPS, random) && repair.attempt(beyond, STEPS, random))
        .then(|| repair.assignment())
}
