//! The limits as a model that a person would write: no rule that others imply, and none with holes.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_oracle::Stated;
use querent_solver::{Outcome, Random};
use querent_vocabulary::{Binary, Bound, Network, Scope};
use rand::seq::{IndexedRandom, IteratorRandom};

use super::beliefs::LIKELY;
use super::evidence::{Basis, Evidence, Excess, Limit};
use super::proof::Proof;
use super::requirement::{Within, repair};
use super::theory::Theory;
use crate::catalogue::{CandidateId, Form, Measure, comparison};
use crate::{Claims, Untested};

/// The limits that are `wanted`, as constraints. Two limits on the same thing are said as one.
pub fn claims(evidence: &Evidence, wanted: impl Fn(CandidateId, &Limit) -> bool) -> Claims {
    let mut claims = Claims::default();
    let mut by_scope = BTreeMap::<Scope, Vec<(Form, i64)>>::new();
    for (id, limit) in evidence.limits().filter(|(id, limit)| wanted(*id, limit)) {
        match &evidence.candidate(id).measure {
            Measure::Relation(form, scope) => {
                by_scope.entry(*scope).or_default().push((*form, limit.at))
            }
            measure => measure.claim(evidence.vocabulary, limit.at, &mut claims),
        }
    }
    for (scope, mut forms) in by_scope {
        claims
            .relations
            .extend(joined(&mut forms).into_iter().map(|relation| Stated { relation, scope }));
        for (form, limit) in forms {
            Measure::Relation(form, scope).claim(evidence.vocabulary, limit, &mut claims);
        }
    }
    let both = |one: Bound, other: Bound| {
        if one.quantity == other.quantity {
            Ok(Bound { limits: one.limits.and(other.limits), ..one })
        } else {
            Err((one, other))
        }
    };
    claims.bounds = claims.bounds.into_iter().coalesce(both).collect();
    claims
}

pub fn network(theory: &Theory, wanted: impl Fn(CandidateId, &Limit) -> bool) -> Network {
    claims(&theory.evidence, wanted).network(theory.evidence.vocabulary, None)
}

/// Takes out the limits on one scope that one relation says better, and gives those relations.
fn joined(forms: &mut Vec<(Form, i64)>) -> Vec<String> {
    let mut relations = Vec::new();
    let limit_of =
        |forms: &[(Form, i64)], form| forms.iter().find(|it| it.0 == form).map(|it| it.1);
    for (form, limit) in forms.clone() {
        if let Form::Linear(signs) = form
            && signs[0] > 0
            && let opposite = Form::Linear(signs.map(|sign| -sign))
            && limit_of(forms, opposite) == Some(-limit)
        {
            forms.retain(|it| it.0 != form && it.0 != opposite);
            relations.push(comparison(signs, Binary::Equal, limit));
        }
    }
    let gaps = [true, false].map(|is_swapped| limit_of(forms, Form::Closeness { is_swapped }));
    if limit_of(forms, Form::Equal).is_some() && gaps != [None, None] {
        forms.retain(|it| !matches!(it.0, Form::Equal | Form::Closeness { .. }));
        relations.push(match gaps.map(|limit| limit.map_or(1, |limit| -limit)) {
            [after, before] if after == before => format!("abs(a - b) >= {after}"),
            [after, before] => format!("a + {after} <= b || b + {before} <= a"),
        });
    }
    relations
}

/// Adds the members of a rule that could not be tested because they follow from the rest.
pub fn fill_holes(theory: &mut Theory) {
    /// No more are looked at, since each takes a proof.
    const MOST: usize = 300;
    let leads = theory
        .leads(LIKELY)
        .into_iter()
        .filter(|lead| !lead.estimate.is_shared && lead.estimate.group.is_some());
    let aims = leads.take(MOST).map(|lead| theory.aim(lead)).collect_vec();
    if aims.is_empty() {
        return;
    }
    let model = network(theory, |_, limit| is_sure(limit));
    let mut proof = Proof::new(theory.evidence.vocabulary, &[theory.given, &model]);
    let implied =
        aims.into_iter().filter(|&aim| proof.reach(theory, aim, &[]) == Outcome::Impossible);
    for Excess { candidate, reading } in implied.collect_vec() {
        theory.evidence.note_implied(candidate, reading - 1);
    }
}

/// Drops each rule that the others imply, unless the teacher gave it. The least plausible go first.
pub fn drop_implied(theory: &mut Theory, random: &mut Random) {
    /// The members of a rule that the local search tries to break, before SAT is asked.
    const TRIES: usize = 3;
    const STEPS: usize = 100;
    let rules = rules(&theory.evidence);
    let evidence = &theory.evidence;
    let excess = |id: CandidateId| Excess { candidate: id, reading: evidence.highest(id) + 1 };
    let mut is_needed = |members: &[CandidateId]| {
        let mut repair = repair(evidence, theory.given, |id, limit| {
            is_sure(limit) && members.binary_search(&id).is_err()
        });
        let Some(solution) = evidence.solutions().choose(random) else { return false };
        repair.start_from(solution);
        let tried = members.sample(random, TRIES).map(|&id| excess(id)).collect_vec();
        tried.into_iter().any(|it| {
            repair.attempt(
                Within::at_least(evidence.candidate(it.candidate), it.reading),
                STEPS,
                random,
            )
        })
    };
    let doubtful = rules.iter().filter(|members| !is_needed(members)).collect_vec();
    if doubtful.is_empty() {
        return;
    }
    let is_doubtful =
        |id: CandidateId| doubtful.iter().any(|members| members.binary_search(&id).is_ok());
    let needed = network(theory, |id, limit| is_sure(limit) && !is_doubtful(id));
    let mut proof = Proof::new(evidence.vocabulary, &[theory.given, &needed]);
    let literal = |members: &&Vec<CandidateId>| {
        proof.optional(&network(theory, |id, _| members.binary_search(&id).is_ok()))
    };
    let mut kept = doubtful.iter().map(literal).map(Some).collect_vec();
    let mut dropped = Vec::new();
    for (position, members) in doubtful.iter().enumerate() {
        let own = kept[position].take();
        let others = kept.iter().flatten().copied().collect_vec();
        if members.iter().all(|&id| proof.reach(theory, excess(id), &others) == Outcome::Impossible)
        {
            dropped.extend(members.iter().copied());
        } else {
            kept[position] = own;
        }
    }
    dropped.into_iter().for_each(|id| theory.evidence.lift(id));
}

/// The limits that were not given, by the rule that they make up. The least plausible come first.
fn rules(evidence: &Evidence) -> Vec<Vec<CandidateId>> {
    let groups = &evidence.catalogue().groups;
    let is_whole = |&group: &usize| {
        let members = &groups[group].members;
        groups[group].prior > 0.0 && members.iter().all(|&it| evidence.standing(it).limit.is_some())
    };
    let whole = (0..groups.len()).filter(is_whole).collect_vec();
    let mut rules = BTreeMap::<_, Vec<CandidateId>>::new();
    for (id, _) in
        evidence.limits().filter(|(_, limit)| is_sure(limit) && limit.basis != Basis::Given)
    {
        let candidate = evidence.candidate(id);
        let own =
            candidate.groups.iter().copied().filter(|group| whole.binary_search(group).is_ok());
        let key = match own.max_by_key(|&group| groups[group].members.len()) {
            Some(group) => (groups[group].prior.to_bits(), group, 0),
            None => (candidate.prior.to_bits(), usize::MAX, id),
        };
        rules.entry(key).or_default().push(id);
    }
    rules.into_values().collect()
}

/// Whether the teacher stands behind it.
pub fn is_sure(limit: &Limit) -> bool {
    !matches!(limit.basis, Basis::Presumed | Basis::Doubted)
}

/// The kinds of rule that were neither asked about nor ruled out.
pub fn untested(
    theory: &Theory,
    is_settled: impl Fn(CandidateId) -> bool,
    size: usize,
) -> Vec<Untested> {
    let evidence = &theory.evidence;
    let kind = |id: CandidateId| {
        let measure = &evidence.candidate(id).measure;
        match measure.quantity() {
            Some(quantity) => Untested::Limits(quantity.of),
            None => Untested::Relations(measure.variables().len()),
        }
    };
    let open =
        evidence.open().filter(|&id| evidence.standing(id).limit.is_none() && !is_settled(id));
    let mut untested = open.map(kind).unique().sorted().collect_vec();
    untested.extend((size < evidence.vocabulary.len()).then_some(Untested::WiderThan(size)));
    untested.extend(evidence.catalogue().is_abridged.then_some(Untested::RareKinds));
    untested.push(Untested::OtherKinds);
    untested
}
