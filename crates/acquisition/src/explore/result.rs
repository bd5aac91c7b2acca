//! Says the limits as constraints, and what was left untested.

use std::collections::BTreeMap;

use itertools::Itertools;
use querent_oracle::Stated;
use querent_vocabulary::{Binary, Bound, Network, Scope};

use super::evidence::Evidence;
use super::limit::Limit;
use crate::catalogue::{CandidateId, Form, Measure, comparison};
use crate::claims::Claims;
use crate::learned::Untested;

/// The limits that are `wanted`, as constraints. Two limits on the same thing are said as one.
pub fn claims(evidence: &Evidence, wanted: impl Fn(CandidateId, &Limit) -> bool) -> Claims {
    let vocabulary = evidence.vocabulary;
    let mut claims = Claims::default();
    let mut by_scope = BTreeMap::<Scope, OnScope>::new();
    for (id, limit) in evidence.limits().filter(|(id, limit)| wanted(*id, limit)) {
        match &evidence.candidate(id).measure {
            Measure::Relation(form, scope) => {
                by_scope.entry(*scope).or_default().limits.push((*form, limit.at))
            }
            measure => measure.claim(vocabulary, limit.at, &mut claims),
        }
    }

    for (scope, mut on_scope) in by_scope {
        let mut joined = on_scope.take_equations();
        joined.extend(on_scope.take_gap());
        claims.relations.extend(joined.into_iter().map(|relation| Stated { relation, scope }));
        for (form, limit) in on_scope.limits {
            Measure::Relation(form, scope).claim(vocabulary, limit, &mut claims);
        }
    }
    claims.bounds = join_sides(claims.bounds);
    claims
}

/// The same for a solver.
pub fn network(evidence: &Evidence, wanted: impl Fn(CandidateId, &Limit) -> bool) -> Network {
    claims(evidence, wanted).network(evidence.vocabulary, None)
}

/// The kinds of rule that were neither asked about nor ruled out, by questions of up to `size` variables.
pub fn untested(
    evidence: &Evidence,
    is_implied: impl Fn(CandidateId) -> bool,
    size: usize,
) -> Vec<Untested> {
    let kind = |id: CandidateId| match evidence.candidate(id).measure.quantity() {
        Some(quantity) => Untested::Limits(quantity.of),
        None => Untested::Relations(evidence.variables(id).len()),
    };
    let open =
        evidence.open().filter(|&id| evidence.standing(id).limit.is_none() && !is_implied(id));
    let mut untested = open.map(kind).unique().sorted().collect_vec();
    if size < evidence.vocabulary.len() {
        untested.push(Untested::WiderThan(size));
    }
    if evidence.catalogue().is_abridged {
        untested.push(Untested::RareKinds);
    }
    untested.push(Untested::OtherKinds);
    untested
}

/// The least and the most of a quantity follow each other, and become one bound.
fn join_sides(bounds: Vec<Bound>) -> Vec<Bound> {
    let mut joined: Vec<Bound> = Vec::new();
    for bound in bounds {
        match joined.last_mut() {
            Some(last) if last.quantity == bound.quantity => {
                last.limits = last.limits.and(bound.limits)
            }
            _ => joined.push(bound),
        }
    }
    joined
}

/// The limits on one scope, some of which one relation may say better.
#[derive(Default)]
struct OnScope {
    limits: Vec<(Form, i64)>,
}

impl OnScope {
    fn limit_of(&self, wanted: Form) -> Option<i64> {
        self.limits.iter().find(|&&(form, _)| form == wanted).map(|&(_, limit)| limit)
    }

    /// A total with the same least and most is an equation.
    fn take_equations(&mut self) -> Vec<String> {
        let mut equations = Vec::new();
        for (form, limit) in self.limits.clone() {
            let Form::Linear(signs) = form else { continue };
            let opposite = Form::Linear(signs.map(|sign| -sign));
            if signs[0] > 0 && self.limit_of(opposite) == Some(-limit) {
                self.limits.retain(|&(other, _)| other != form && other != opposite);
                equations.push(comparison(signs, Binary::Equal, limit));
            }
        }
        equations
    }

    /// Two values that differ, and by more than 1 in some direction, keep a gap.
    fn take_gap(&mut self) -> Option<String> {
        let after = self.limit_of(Form::Closeness { is_swapped: true });
        let before = self.limit_of(Form::Closeness { is_swapped: false });
        if self.limit_of(Form::Equal).is_none() || after.is_none() && before.is_none() {
            return None;
        }
        self.limits.retain(|(form, _)| !matches!(form, Form::Equal | Form::Closeness { .. }));
        let after = after.map_or(1, |limit| -limit);
        let before = before.map_or(1, |limit| -limit);
        if after == before {
            Some(format!("abs(a - b) >= {after}"))
        } else {
            Some(format!("a + {after} <= b || b + {before} <= a"))
        }
    }
}
