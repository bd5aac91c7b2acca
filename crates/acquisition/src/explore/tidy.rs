//! Makes the limits a model that a person would write: no rule with holes, and none that others imply.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_solver::{Outcome, Random};
use rand::seq::{IndexedRandom, IteratorRandom};

use super::beliefs::LIKELY;
use super::evidence::Evidence;
use super::limit::{Basis, Excess};
use super::proof::Proof;
use super::requirement::{Within, repair};
use super::result::network;
use super::theory::Theory;
use crate::catalogue::{CandidateId, GroupId};

/// No more holes are looked at, since each takes a proof.
const MOST_HOLES: usize = 300;
/// The members of a rule that the local search tries to break before SAT is asked, and the steps for each.
const TRIES: usize = 3;
const STEPS: usize = 100;

/// Adds the members of a rule that could not be tested because they follow from the rest.
pub fn fill_holes(theory: &mut Theory) {
    let likely = theory.conjectures(LIKELY).into_iter();
    let holes = likely.filter(|conjecture| conjecture.estimate.established_group().is_some());
    let mut aims = holes.take(MOST_HOLES).map(|hole| theory.aim(hole)).collect_vec();
    if aims.is_empty() {
        return;
    }
    let evidence = &theory.evidence;
    let model = network(evidence, |_, limit| limit.is_sure());
    let mut proof = Proof::new(evidence.vocabulary, &[theory.given, &model]);
    aims.retain(|&aim| proof.reach(evidence, aim, &[]) == Outcome::Impossible);
    for Excess { candidate, reading } in aims {
        theory.evidence.note_implied(candidate, reading - 1);
    }
}

/// Drops each rule that the others imply, unless the teacher gave it. The least plausible go first.
pub fn drop_implied(theory: &mut Theory, random: &mut Random) {
    let mut doubtful = rules(&theory.evidence);
    doubtful.retain(|rule| !is_plainly_needed(theory, rule, random));
    if doubtful.is_empty() {
        return;
    }
    for id in implied(theory, &doubtful) {
        theory.evidence.lift(id);
    }
}

/// The limits that one sentence would say.
struct Rule {
    /// Ascending.
    members: Vec<CandidateId>,
}

/// What the limits of one rule have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Group(GroupId),
    Own(CandidateId),
}

impl Rule {
    fn has(&self, id: CandidateId) -> bool {
        self.members.binary_search(&id).is_ok()
    }
}

/// The limits that were not given, by the rule that they make up. The least plausible come first.
fn rules(evidence: &Evidence) -> Vec<Rule> {
    let groups = &evidence.catalogue().groups;
    let has_limit = |&id: &CandidateId| evidence.standing(id).limit.is_some();
    let is_whole = groups
        .iter()
        .map(|group| group.is_rule() && group.members.iter().all(has_limit))
        .collect_vec();

    let mut by_prior = BTreeMap::<_, Vec<CandidateId>>::new();
    for (id, limit) in evidence.limits() {
        if !limit.is_sure() || limit.basis == Basis::Given {
            continue;
        }
        let candidate = evidence.candidate(id);
        let whole = candidate.groups.iter().copied().filter(|&group| is_whole[group]);
        let key = match whole.max_by_key(|&group| groups[group].members.len()) {
            Some(group) => (groups[group].prior.to_bits(), Source::Group(group)),
            None => (candidate.prior.to_bits(), Source::Own(id)),
        };
        by_prior.entry(key).or_default().push(id);
    }
    by_prior.into_values().map(|members| Rule { members }).collect()
}

/// Whether the local search breaks `rule` and keeps the others.
fn is_plainly_needed(theory: &Theory, rule: &Rule, random: &mut Random) -> bool {
    let evidence = &theory.evidence;
    let Some(solution) = evidence.solutions().choose(random) else { return false };
    let mut repair = repair(evidence, theory.given, |id, limit| limit.is_sure() && !rule.has(id));
    repair.start_from(solution);
    let tried = rule.members.sample(random, TRIES).copied().collect_vec();
    tried
        .into_iter()
        .any(|id| repair.attempt(Within::reaching(evidence, breach(evidence, id)), STEPS, random))
}

/// The members of those `doubtful` rules that SAT shows to follow from what is kept.
fn implied(theory: &Theory, doubtful: &[Rule]) -> Vec<CandidateId> {
    let evidence = &theory.evidence;
    let needed =
        network(evidence, |id, limit| limit.is_sure() && !doubtful.iter().any(|rule| rule.has(id)));
    let mut proof = Proof::new(evidence.vocabulary, &[theory.given, &needed]);
    // By rule: the literal under which it holds, for as long as it is kept.
    let mut kept = Vec::new();
    for rule in doubtful {
        kept.push(Some(proof.optional(&network(evidence, |id, _| rule.has(id)))));
    }

    let mut implied = Vec::new();
    for (position, rule) in doubtful.iter().enumerate() {
        let own = kept[position].take();
        let others = kept.iter().flatten().copied().collect_vec();
        let follows = |&id: &CandidateId| {
            proof.reach(evidence, breach(evidence, id), &others) == Outcome::Impossible
        };
        if rule.members.iter().all(follows) {
            implied.extend(&rule.members);
        } else {
            kept[position] = own;
        }
    }
    implied
}

/// The lowest reading that breaks the candidate's limit.
fn breach(evidence: &Evidence, candidate: CandidateId) -> Excess {
    Excess { candidate, reading: evidence.highest(candidate) + 1 }
}
