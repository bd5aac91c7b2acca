//! Asks outright: for the limits of a family of quantities, or whether a rule holds.
//!
//! A "no" to either refutes nothing, since a teacher states only their own rules and not what follows
//! from them. It only keeps the same thing from being asked again.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::{Answer, Rule, Stated};
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::{Interval, Network, Quantity};
use rustc_hash::{FxHashMap, FxHashSet};

use super::beliefs::{LIKELY, Suspect, mass};
use super::evidence::{Basis, Excess, Limit};
use super::isolate::Isolation;
use super::teacher::{Interruption, Teacher};
use super::theory::{Lead, Theory};
use crate::catalogue::{CandidateId, FamilyId, Form, GroupId, Measure};
use crate::{Claims, Collapse};

/// A question is put about a rejection if it has this chance to explain it.
const GUILT: f32 = 0.35;
/// The same for limits. They are worth asking sooner, since halving an assignment hardly helps to find one.
const GUILT_OF_LIMITS: f32 = 0.1;
/// Separate hypotheses are asked as one rule while the chance that all hold stays above this.
const JOINT: f32 = 0.4;
/// A rule lists no more separate hypotheses than this, so that a person can take it in.
const LONGEST_LIST: usize = 10;

#[derive(Default)]
pub struct Interview {
    /// How often each was asked.
    families: FxHashMap<FamilyId, u32>,
    rules: FxHashMap<Vec<CandidateId>, u32>,
    /// After a list got a "no", the next of that form is half as long.
    list_lengths: FxHashMap<Wording, usize>,
}

/// What relations have in common if one sentence can say them all.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Wording {
    Form(Form),
    Spelled(String),
}

/// Candidates with one limit, that stand or fall together.
struct Hypothesis {
    group: Option<GroupId>,
    members: Vec<CandidateId>,
    limit: i64,
    chance: f32,
}

impl Interview {
    /// Asks about the first of `leads` that a question suits, and says whether there was one.
    pub fn follow(
        &mut self,
        teacher: &mut Teacher,
        theory: &mut Theory,
        leads: &[Lead],
    ) -> Result<bool, Interruption> {
        let mut seen = FxHashSet::default();
        for (position, &lead) in leads.iter().enumerate() {
            if let Some(family) = theory.evidence.candidate(lead.candidate).family {
                if teacher.inquiry.bounds && !self.families.contains_key(&family) {
                    return self.ask_family(teacher, theory, family).map(|()| true);
                }
            } else if teacher.inquiry.rules && lead.estimate.group.is_none_or(|it| seen.insert(it))
            {
                let list = self.list(theory, &leads[position..]);
                if list.iter().map(|it| it.members.len()).sum::<usize>() > 1 {
                    return self.ask_rule(teacher, theory, &list).map(|()| true);
                }
            }
        }
        Ok(false)
    }

    /// Asks about what most likely explains a rejection, and says whether there was such a question.
    pub fn explain(
        &mut self,
        teacher: &mut Teacher,
        theory: &mut Theory,
        suspects: &[Suspect],
    ) -> Result<bool, Interruption> {
        // A teacher who makes slips may have forgotten the rule the first time.
        let most_times = 1 + u32::from(teacher.makes_slips());
        let enough = GUILT * mass(suspects);
        let family_of =
            |suspect: &Suspect| theory.evidence.candidate(suspect.excess.candidate).family;
        let by_family = suspects.iter().filter_map(|it| Some((family_of(it)?, it.weight)));
        let by_family = by_family.into_grouping_map().sum().into_iter().sorted_by_key(|it| it.0);
        let open = by_family
            .filter(|(family, _)| self.families.get(family).is_none_or(|&it| it < most_times));
        if teacher.inquiry.bounds
            && let Some((family, weight)) = open.max_by(|one, other| one.1.total_cmp(&other.1))
            && weight >= GUILT_OF_LIMITS * mass(suspects)
        {
            return self.ask_family(teacher, theory, family).map(|()| true);
        }
        let is_hunch =
            |suspect: &&Suspect| suspect.estimate.is_shared && family_of(suspect).is_none();
        let Some(suspect) = suspects.iter().find(is_hunch).filter(|_| teacher.inquiry.rules) else {
            return Ok(false);
        };
        let lead = Lead { candidate: suspect.excess.candidate, estimate: suspect.estimate };
        let hypothesis = Hypothesis::new(theory, lead, suspect.excess.reading - 1);
        let is_new = self.rules.get(&hypothesis.members).is_none_or(|&times| times < most_times);
        if is_new && -libm::log1pf(-suspect.estimate.chance) >= enough {
            return self.ask_rule(teacher, theory, &[hypothesis]).map(|()| true);
        }
        Ok(false)
    }

    /// Takes in the rules and the limits that the teacher gave before exploring began.
    pub fn recall(
        &mut self,
        teacher: &mut Teacher,
        theory: &mut Theory,
    ) -> Result<(), Interruption> {
        for (quantities, limits) in teacher.inquiry.limits.clone() {
            let vocabulary = theory.evidence.vocabulary;
            theory.evidence.extend(|catalogue| {
                quantities.iter().for_each(|quantity| {
                    _ = catalogue.add_quantity(vocabulary, quantity, f32::MIN_POSITIVE)
                })
            });
            theory.update();
            let [side, _] = theory.evidence.catalogue().sides(&quantities[0]);
            self.families.extend(theory.evidence.candidate(side).family.map(|family| (family, 1)));
            take_limits(teacher, theory, &quantities, &limits)?;
        }
        for rule in teacher.inquiry.confirmed.clone() {
            let members =
                rule.constraints.iter().filter_map(|stated| find(theory, stated)).collect_vec();
            theory.update();
            take_rule(teacher, theory, &rule, &members)?;
        }
        Ok(())
    }

    /// The hypothesis of the first lead, and further ones that are worded alike. It is empty if that was asked.
    fn list(&self, theory: &Theory, leads: &[Lead]) -> Vec<Hypothesis> {
        let kind = wording(theory, leads[0].candidate);
        let longest =
            kind.as_ref().and_then(|it| self.list_lengths.get(it)).copied().unwrap_or(LONGEST_LIST);
        let mut list: Vec<Hypothesis> = Vec::new();
        let mut listed = FxHashSet::default();
        let mut joint = 1.0;
        for &lead in leads.iter().filter(|lead| wording(theory, lead.candidate) == kind) {
            if listed.contains(&lead.candidate) {
                continue;
            }
            let mut hypothesis = Hypothesis::new(theory, lead, theory.aim(lead).reading - 1);
            if self.rules.contains_key(&hypothesis.members) {
                hypothesis =
                    Hypothesis { group: None, members: vec![lead.candidate], ..hypothesis };
            }
            if list.first().is_some_and(|first| !first.is_like(&hypothesis, theory)) {
                continue;
            }
            joint *= hypothesis.chance;
            if list.len() >= longest || !list.is_empty() && joint < JOINT {
                break;
            }
            hypothesis.members.retain(|&member| listed.insert(member));
            list.push(hypothesis);
        }
        if self.rules.contains_key(&members(&list)) { Vec::new() } else { list }
    }

    fn ask_family(
        &mut self,
        teacher: &mut Teacher,
        theory: &mut Theory,
        family: FamilyId,
    ) -> Result<(), Interruption> {
        let quantities = theory.evidence.catalogue().families[family].quantities.clone();
        let times = self.families.entry(family).or_default();
        *times += 1;
        let limits = teacher.inquiry.ask_limits(&quantities, *times > 1)?;
        take_limits(teacher, theory, &quantities, &limits)
    }

    fn ask_rule(
        &mut self,
        teacher: &mut Teacher,
        theory: &mut Theory,
        list: &[Hypothesis],
    ) -> Result<(), Interruption> {
        let members = members(list);
        let simpler = unseen_values(theory, &members).find(|it| !self.rules.contains_key(it));
        if let Some(values) = simpler {
            let simpler = Hypothesis { group: None, members: values, limit: 0, chance: LIKELY };
            return self.ask_rule(teacher, theory, &[simpler]);
        }
        let limit = list[0].limit;
        let times = self.rules.entry(members.clone()).or_default();
        *times += 1;
        let mut claims = Claims::default();
        for &member in &members {
            theory.evidence.candidate(member).measure.claim(
                theory.evidence.vocabulary,
                limit,
                &mut claims,
            );
        }
        let rule = Rule { text: String::new(), constraints: claims.relations };
        let lead = 1 + u32::from(teacher.makes_slips() && !teacher.settings.is_person);
        let is_confirmed = teacher.inquiry.confirm_rule(&rule, lead, *times > 1)?
            && (lead > 1 || passes_example(teacher, theory, &rule, list)?);
        if is_confirmed {
            teacher.risk += teacher.slip_odds().powi(2);
            let members = members.into_iter().map(|member| (member, limit)).collect_vec();
            return take_rule(teacher, theory, &rule, &members);
        }
        match list {
            [Hypothesis { group: Some(group), .. }] => theory.beliefs.deny_group(*group),
            [_] => {}
            _ => {
                self.list_lengths.extend(wording(theory, members[0]).map(|it| (it, list.len() / 2)))
            }
        }
        Ok(())
    }
}

impl Hypothesis {
    /// Whether both say the same of like places, such as the days of two people.
    fn is_like(&self, other: &Self, theory: &Theory) -> bool {
        let kind = |it: &Self| {
            let prior = it.group.map(|group| theory.evidence.catalogue().groups[group].prior);
            let arity = it
                .members
                .first()
                .map(|&id| theory.evidence.candidate(id).measure.variables().len());
            (it.limit, prior, arity)
        };
        kind(self) == kind(other)
    }

    fn new(theory: &Theory, Lead { candidate, estimate }: Lead, limit: i64) -> Self {
        let evidence = &theory.evidence;
        let is_unsettled = |id: &CandidateId| {
            evidence.standing(*id).accepted <= limit && evidence.highest(*id) > limit
        };
        // A group that only tells how common rules are has no sentence.
        let group = estimate.group.filter(|&it| evidence.catalogue().groups[it].prior > 0.0);
        let members = match group {
            Some(group) => {
                // Members that are settled stay in, or the sentence would list the others.
                let all = evidence.catalogue().groups[group].members.iter().copied();
                let holds = |id: &CandidateId| {
                    is_unsettled(id)
                        || evidence.highest(*id) == limit && evidence.candidate(*id).ceiling > limit
                };
                all.filter(holds).sorted().collect()
            }
            None => vec![candidate],
        };
        Self { group, members, limit, chance: estimate.chance.max(LIKELY) }
    }
}

fn members(list: &[Hypothesis]) -> Vec<CandidateId> {
    list.iter().flat_map(|hypothesis| &hypothesis.members).copied().sorted().collect()
}

/// For combinations of values: the candidates against each one's first value, if none of those was ever
/// accepted, and likewise for the next. Barring that value would say the same and more.
fn unseen_values<'t>(
    theory: &'t Theory,
    members: &'t [CandidateId],
) -> impl Iterator<Item = Vec<CandidateId>> + 't {
    let evidence = &theory.evidence;
    let against = move |member: CandidateId, place: usize| {
        let Measure::Relation(Form::Tuple(values), scope) = evidence.candidate(member).measure
        else {
            return None;
        };
        let variable = *scope.get(place).filter(|_| scope.len() > 1)?;
        let single = evidence
            .catalogue()
            .relation(Form::tuple([values[place]]), [variable].into_iter().collect());
        single.filter(|&it| evidence.is_open(it))
    };
    let places = if evidence.has_solution() { 0..ARITY } else { 0..0 };
    places.filter_map(move |place| {
        let all: Option<Vec<_>> = members.iter().map(|&member| against(member, place)).collect();
        Some(all?.into_iter().sorted().dedup().collect())
    })
}

fn wording(theory: &Theory, id: CandidateId) -> Option<Wording> {
    match &theory.evidence.candidate(id).measure {
        Measure::Relation(form, _) => Some(Wording::Form(*form)),
        Measure::Spelled(spelled) => Some(Wording::Spelled(spelled.0.relation.clone())),
        Measure::Most(_) | Measure::Least(_) => None,
    }
}

/// A person would only repeat a slip about a rule, so they are shown an assignment that breaks it.
fn passes_example(
    teacher: &mut Teacher,
    theory: &mut Theory,
    rule: &Rule,
    list: &[Hypothesis],
) -> Result<bool, Interruption> {
    let weakest = list.iter().min_by(|one, other| one.chance.total_cmp(&other.chance));
    let Some(weakest) = weakest.filter(|_| teacher.makes_slips()) else { return Ok(true) };
    let evidence = &theory.evidence;
    let open = weakest.members.iter().copied().filter(|&it| evidence.highest(it) > weakest.limit);
    let Some(candidate) = rand::seq::IteratorRandom::choose(open, &mut teacher.inquiry.random)
    else {
        return Ok(true);
    };
    let aim = Excess { candidate, reading: weakest.limit + 1 };
    let isolation =
        Isolation { aim, is_partial: teacher.inquiry.partial, rival: None, start: None };
    let Some(draft) = isolation.find(theory, |_| true, &mut teacher.inquiry.random) else {
        return Ok(true);
    };
    let stands = teacher.ask_firmly(theory, &draft.assignment, 0.9)? != Answer::Yes;
    if !stands {
        teacher.inquiry.overrule(rule);
    }
    Ok(stands)
}

/// The candidate and the limit that say what `stated` says. One is added if there is none.
fn find(theory: &mut Theory, stated: &Stated) -> Option<(CandidateId, i64)> {
    let evidence = &mut theory.evidence;
    let vocabulary = evidence.vocabulary;
    let says_it = |&id: &CandidateId| {
        let candidate = evidence.candidate(id);
        let mut claims = Claims::default();
        if candidate.measure.variables() == &*stated.scope && candidate.is_plain() {
            candidate.measure.claim(vocabulary, candidate.floor, &mut claims);
        }
        claims.relations.first() == Some(stated)
    };
    let touched = evidence.catalogue().touched_by(stated.scope.iter().copied());
    if let Some(id) = touched.into_iter().rfind(says_it) {
        return Some((id, evidence.candidate(id).floor));
    }
    let mut network = Network::new(vocabulary);
    network.add_relation(vocabulary, &stated.relation, stated.scope).ok()?;
    let measure = Measure::Spelled((stated.clone(), network.restrictions().next()?.clone()).into());
    Some((evidence.extend(|catalogue| catalogue.add(vocabulary, measure, f32::MIN_POSITIVE)), 0))
}

fn take_rule(
    teacher: &mut Teacher,
    theory: &mut Theory,
    rule: &Rule,
    members: &[(CandidateId, i64)],
) -> Result<(), Interruption> {
    match dispute(teacher, theory, members)? {
        None => {
            for &(id, at) in members {
                theory.evidence.limit(id, Limit { at, basis: Basis::Confirmed });
            }
            theory.update();
        }
        Some(collapse) if collapse.is_about_a_known_solution(theory) || !teacher.makes_slips() => {
            return Err(Interruption::Collapse(Collapse {
                rule: Some(Claims::from(rule)),
                ..collapse
            }));
        }
        Some(_) => teacher.inquiry.overrule(rule),
    }
    Ok(())
}

fn take_limits(
    teacher: &mut Teacher,
    theory: &mut Theory,
    quantities: &[Arc<Quantity>],
    limits: &[Interval],
) -> Result<(), Interruption> {
    let mut given = Vec::new();
    for (quantity, limits) in quantities.iter().zip(limits) {
        let sides = theory.evidence.catalogue().sides(quantity);
        for (side, limit) in
            sides.into_iter().zip([limits.least.map(i64::saturating_neg), limits.most])
        {
            given.extend(limit.map(|limit| (side, limit)));
            theory.beliefs.deny(&theory.evidence, side);
        }
    }
    if let Some(collapse) = dispute(teacher, theory, &given)? {
        return Err(Interruption::Collapse(collapse));
    }
    for (id, at) in given {
        theory.evidence.limit(id, Limit { at, basis: Basis::Given });
    }
    theory.update();
    Ok(())
}

/// An accepted assignment that breaks one of some limits, and that the teacher stands by.
fn dispute(
    teacher: &mut Teacher,
    theory: &mut Theory,
    limits: &[(CandidateId, i64)],
) -> Result<Option<Collapse>, Interruption> {
    for &(id, limit) in limits {
        while let Some(accepted) = theory.evidence.counterexample(id, limit).cloned() {
            let may_be_a_slip =
                teacher.makes_slips() && !theory.evidence.known_solutions().contains(&accepted);
            if may_be_a_slip && teacher.ask_until(theory, &accepted, 2)? != Answer::Yes {
                continue;
            }
            let measure = &theory.evidence.candidate(id).measure;
            let mut rule = Claims::default();
            measure.claim(theory.evidence.vocabulary, limit, &mut rule);
            let rejected = accepted.project(measure.variables());
            return Ok(Some(Collapse { rejected, accepted: vec![accepted], rule: Some(rule) }));
        }
    }
    Ok(None)
}

impl Collapse {
    fn is_about_a_known_solution(&self, theory: &Theory) -> bool {
        self.accepted.iter().any(|accepted| theory.evidence.known_solutions().contains(accepted))
    }
}
