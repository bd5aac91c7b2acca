//! Asks outright: for the limits of a family of quantities, or whether a rule holds.
//!
//! A "no" to either refutes nothing, since a teacher states only their own rules and not what follows
//! from them. It only keeps the same thing from being asked again.

mod opening;
mod proposal;
mod statements;

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_oracle::{Answer, Halt, Rule};
use rand::seq::IteratorRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::beliefs::{LIKELY, Suspect, WORTH_A_TEST, mass};
use super::evidence::Evidence;
use super::isolate::Isolation;
use super::limit::Excess;
use super::probe::Prober;
use super::questioner::{Interruption, Questioner};
use super::theory::{Conjecture, Theory};
use crate::answers::GivenLimits;
use crate::catalogue::{CandidateId, FamilyId};
use crate::chance::cost;
use crate::inquiry::Inquiry;
use crate::slips::TWICE;
use proposal::{Proposal, Wording};
pub use statements::review;
use statements::{Statement, retake_limits, take_limits, take_rule};

/// A rule is asked about a rejection if it has this share of the suspects' weight.
const GUILT: f32 = 0.35;
/// The same for limits. They are worth asking sooner, since halving an assignment hardly helps to find one.
const GUILT_OF_LIMITS: f32 = 0.1;
/// Separate proposals are asked as one rule while the chance that all hold stays above this, near even odds.
const LEAST_JOINT_CHANCE: f32 = 0.4;
/// A rule lists no more separate proposals than this, so that a person can take it in.
const LONGEST_LIST: usize = 10;
/// The chance that a breach of a rule which was just confirmed is rejected.
const CHANCE_THAT_A_RULE_STANDS: f32 = 0.9;

#[derive(Default)]
pub struct Interview {
    /// How often each was asked.
    families: FxHashMap<FamilyId, u32>,
    rules: FxHashMap<Vec<CandidateId>, u32>,
    /// After a list got a "no", the next of that wording is half as long.
    list_lengths: FxHashMap<Wording, usize>,
}

/// The conjectures to ask outright, in order, by fresh samples.
pub fn worth_asking(
    theory: &mut Theory,
    prober: &Prober,
    inquiry: &mut Inquiry,
) -> Vec<Conjecture> {
    theory.resample(&mut inquiry.random);
    // With no known solutions nothing can stand out, so the most common rules are asked.
    let least = if theory.evidence.known_solutions().is_empty() && !inquiry.is_revision() {
        WORTH_A_TEST
    } else {
        LIKELY
    };
    let mut conjectures = theory.conjectures(least);
    conjectures.retain(|conjecture| !prober.has_given_up(conjecture.candidate));
    conjectures
}

impl Interview {
    /// Takes in what the teacher has stated already, and asks what an earlier model has left open.
    pub fn open(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
    ) -> Result<(), Interruption> {
        let recalled = opening::recall(questioner, theory)?;
        let asked = opening::ask_what_is_open(questioner, theory)?;
        self.families.extend(recalled.into_iter().chain(asked).map(|family| (family, 1)));
        Ok(())
    }

    /// Asks about the first of `conjectures` that a question suits, and says whether there was one.
    pub fn ask_first(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        conjectures: &[Conjecture],
    ) -> Result<bool, Interruption> {
        let accepts = questioner.inquiry.accepts;
        let mut seen_groups = FxHashSet::default();
        for (position, conjecture) in conjectures.iter().enumerate() {
            if let Some(family) = theory.evidence.candidate(conjecture.candidate).family {
                if accepts.bounds && !self.families.contains_key(&family) {
                    self.ask_family(questioner, theory, family)?;
                    return Ok(true);
                }
            } else if accepts.rules
                && conjecture.estimate.group.is_none_or(|group| seen_groups.insert(group))
            {
                let list = self.list(theory, &conjectures[position..]);
                let members = proposal::members(&list);
                if members.len() > 1 && !self.rules.contains_key(&members) {
                    self.ask_rule(questioner, theory, &list)?;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Asks about what most likely explains a rejection, and says whether there was such a question.
    pub fn explain(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        suspects: &[Suspect],
    ) -> Result<bool, Interruption> {
        let accepts = questioner.inquiry.accepts;
        // A teacher who makes slips may have forgotten the rule the first time.
        let most_times = questioner.inquiry.slips.margin(TWICE);
        if accepts.bounds
            && let Some(family) = self.guilty_family(&theory.evidence, suspects, most_times)
        {
            self.ask_family(questioner, theory, family)?;
        } else if accepts.rules
            && let Some(proposal) = self.guilty_rule(&theory.evidence, suspects, most_times)
        {
            self.ask_rule(questioner, theory, &[proposal])?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn guilty_family(
        &self,
        evidence: &Evidence,
        suspects: &[Suspect],
        most_times: u32,
    ) -> Option<FamilyId> {
        let mut weights = BTreeMap::<FamilyId, f32>::new();
        for suspect in suspects {
            if let Some(family) = evidence.candidate(suspect.candidate()).family {
                *weights.entry(family).or_default() += suspect.weight;
            }
        }
        weights
            .retain(|family, _| self.families.get(family).is_none_or(|&times| times < most_times));
        let (family, weight) =
            weights.into_iter().max_by(|(_, one), (_, other)| one.total_cmp(other))?;
        (weight >= GUILT_OF_LIMITS * mass(suspects)).then_some(family)
    }

    fn guilty_rule(
        &self,
        evidence: &Evidence,
        suspects: &[Suspect],
        most_times: u32,
    ) -> Option<Proposal> {
        let is_whole_rule = |suspect: &&Suspect| {
            suspect.estimate.is_shared && evidence.candidate(suspect.candidate()).family.is_none()
        };
        let &Suspect { excess, estimate, .. } = suspects.iter().find(is_whole_rule)?;
        let conjecture = Conjecture { candidate: excess.candidate, estimate };
        let proposal = Proposal::new(evidence, conjecture, excess.reading - 1);
        let may_ask = self.rules.get(&proposal.members).is_none_or(|&times| times < most_times);
        let is_guilty = cost(estimate.chance) >= GUILT * mass(suspects);
        (may_ask && is_guilty).then_some(proposal)
    }

    /// The proposal of the first conjecture, and further ones that are worded alike.
    fn list(&self, theory: &Theory, conjectures: &[Conjecture]) -> Vec<Proposal> {
        let evidence = &theory.evidence;
        let wording = Wording::of(evidence, conjectures[0].candidate);
        let shortened = wording.as_ref().and_then(|wording| self.list_lengths.get(wording));
        let longest = shortened.copied().unwrap_or(LONGEST_LIST);

        let mut list: Vec<Proposal> = Vec::new();
        let mut listed = FxHashSet::default();
        let mut joint_chance = 1.0;
        for &conjecture in conjectures {
            if listed.contains(&conjecture.candidate)
                || Wording::of(evidence, conjecture.candidate) != wording
            {
                continue;
            }
            let mut proposal =
                Proposal::new(evidence, conjecture, theory.aim(conjecture).reading - 1);
            if self.rules.contains_key(&proposal.members) {
                proposal =
                    Proposal { group: None, members: vec![conjecture.candidate], ..proposal };
            }
            if list.first().is_some_and(|first| !first.is_like(&proposal, evidence)) {
                continue;
            }
            joint_chance *= proposal.chance;
            if list.len() >= longest || !list.is_empty() && joint_chance < LEAST_JOINT_CHANCE {
                break;
            }
            proposal.members.retain(|&member| listed.insert(member));
            list.push(proposal);
        }
        list
    }

    fn ask_family(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        family: FamilyId,
    ) -> Result<(), Interruption> {
        let quantities = theory.evidence.catalogue().families[family].quantities.clone();
        let times = self.families.entry(family).or_default();
        *times += 1;
        if *times > 1 {
            return retake_limits(questioner, theory, &quantities);
        }
        let limits = questioner.inquiry.ask_limits(&quantities, false)?;
        take_limits(questioner, theory, &GivenLimits { quantities, limits })
    }

    fn ask_rule(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        list: &[Proposal],
    ) -> Result<(), Interruption> {
        let members = proposal::members(list);
        let mut simpler = Proposal::simpler_than(&theory.evidence, &members).into_iter();
        if let Some(simpler) = simpler.find(|simpler| !self.rules.contains_key(&simpler.members)) {
            return self.ask_rule(questioner, theory, &[simpler]);
        }

        let limit = list[0].limit;
        let rule = proposal::rule(&theory.evidence, &members, limit);
        let times = self.rules.entry(members.clone()).or_default();
        *times += 1;
        if confirm(questioner, theory, &rule, list, *times > 1)? {
            let statements =
                members.into_iter().map(|candidate| Statement { candidate, limit }).collect_vec();
            return take_rule(questioner, theory, &rule, &statements);
        }

        if let [only] = list {
            if let Some(group) = only.group {
                theory.beliefs.deny_group(group);
            }
        } else if let Some(wording) = Wording::of(&theory.evidence, members[0]) {
            self.list_lengths.insert(wording, list.len() / 2);
        }
        Ok(())
    }
}

/// Asks a rule, with a second opinion if the teacher makes slips. A person would repeat a slip if asked
/// again now, so they are shown an assignment that breaks it, and the [`review`] asks again.
fn confirm(
    questioner: &mut Questioner,
    theory: &mut Theory,
    rule: &Rule,
    list: &[Proposal],
    again: bool,
) -> Result<bool, Halt> {
    let needs_example = questioner.makes_slips() && questioner.settings.is_person;
    let margin = if needs_example { 1 } else { questioner.inquiry.slips.margin(TWICE) };
    if !questioner.inquiry.confirm_rule(rule, margin, again)? {
        return Ok(false);
    }
    if needs_example && accepts_a_breach(questioner, theory, list)? {
        questioner.inquiry.answers.overrule(rule);
        return Ok(false);
    }
    Ok(true)
}

/// Tries the least likely of the proposals at one place.
fn accepts_a_breach(
    questioner: &mut Questioner,
    theory: &mut Theory,
    list: &[Proposal],
) -> Result<bool, Halt> {
    let inquiry = &mut *questioner.inquiry;
    let Some(weakest) = list.iter().min_by(|one, other| one.chance.total_cmp(&other.chance)) else {
        return Ok(false);
    };
    let open =
        weakest.members.iter().filter(|&&member| theory.evidence.highest(member) > weakest.limit);
    let Some(&candidate) = open.choose(&mut inquiry.random) else { return Ok(false) };

    let aim = Excess { candidate, reading: weakest.limit + 1 };
    let isolation =
        Isolation { aim, is_partial: inquiry.accepts.partial, rival: None, start: None };
    let Some(breach) = isolation.find(theory, |_| true, &mut inquiry.random) else {
        return Ok(false);
    };
    Ok(questioner.ask_firmly(theory, &breach.assignment, CHANCE_THAT_A_RULE_STANDS)? == Answer::Yes)
}
