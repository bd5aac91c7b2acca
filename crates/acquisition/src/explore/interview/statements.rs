//! Takes in the rules and the limits that the teacher states, and holds them against what was accepted.
//! Those that turn out to be slips are taken back.

use std::sync::Arc;

use itertools::Itertools;
use querent_oracle::{Answer, Halt, Rule, Stated};
use querent_vocabulary::{Interval, Network, Quantity};
use rustc_hash::FxHashSet;

use crate::answers::GivenLimits;
use crate::catalogue::priors::language::STATED;
use crate::catalogue::{CandidateId, Measure, Spelled};
use crate::claims::Claims;
use crate::explore::evidence::Evidence;
use crate::explore::limit::{Basis, Limit};
use crate::explore::questioner::{Interruption, Questioner};
use crate::explore::theory::Theory;
use crate::learned::Collapse;
use crate::second_opinion;
use crate::slips::TWICE;

/// That a candidate's reading is at most `limit`.
#[derive(Clone, Copy)]
pub struct Statement {
    pub candidate: CandidateId,
    pub limit: i64,
}

impl Statement {
    /// The one that says what `stated` says. A candidate is added if there is none.
    pub fn of(evidence: &mut Evidence, stated: &Stated) -> Option<Self> {
        let vocabulary = evidence.vocabulary;
        let says_it = |&id: &CandidateId| {
            let candidate = evidence.candidate(id);
            candidate.measure.variables() == &*stated.scope
                && candidate.is_plain()
                && candidate.measure.claims(vocabulary, candidate.floor).relations.first()
                    == Some(stated)
        };
        let touched = evidence.catalogue().touched_by(stated.scope.iter().copied());
        if let Some(candidate) = touched.into_iter().rfind(says_it) {
            return Some(Self { candidate, limit: evidence.candidate(candidate).floor });
        }

        let mut network = Network::new(vocabulary);
        network.add_relation(vocabulary, &stated.relation, stated.scope).ok()?;
        let restriction = network.restrictions().next()?.clone();
        let measure = Measure::Spelled(Box::new(Spelled { stated: stated.clone(), restriction }));
        let candidate = evidence.extend(|catalogue| catalogue.add(vocabulary, measure, STATED));
        Some(Self { candidate, limit: 0 })
    }
}

/// Takes in a confirmed rule, which makes these `statements`. One that an answer outvotes is overruled.
pub fn take_rule(
    questioner: &mut Questioner,
    theory: &mut Theory,
    rule: &Rule,
    statements: &[Statement],
) -> Result<(), Interruption> {
    let Some(collapse) = dispute(questioner, theory, statements)? else {
        adopt(theory, statements, &Basis::Confirmed);
        return Ok(());
    };
    let known = theory.evidence.known_solutions();
    let breaks_a_known_solution = collapse.accepted.iter().any(|accepted| known.contains(accepted));
    if breaks_a_known_solution || !questioner.makes_slips() {
        return Err(Interruption::Collapse(Collapse {
            rule: Some(Claims::from(rule)),
            ..collapse
        }));
    }
    questioner.inquiry.answers.overrule(rule);
    Ok(())
}

/// Takes in the answer to a question about limits. Its quantities are in the catalogue.
pub fn take_limits(
    questioner: &mut Questioner,
    theory: &mut Theory,
    given: &GivenLimits,
) -> Result<(), Interruption> {
    let mut statements = Vec::new();
    for (quantity, limits) in given.quantities.iter().zip(&given.limits) {
        let sides = theory.evidence.catalogue().sides(quantity);
        for (candidate, highest) in sides.into_iter().zip(highest_readings(*limits)) {
            statements.extend(highest.map(|limit| Statement { candidate, limit }));
            // The teacher has said all there is to say about it.
            theory.beliefs.deny(&theory.evidence, candidate);
        }
    }
    if let Some(collapse) = dispute(questioner, theory, &statements)? {
        if second_opinion::is_due_on_limits(questioner.inquiry, &given.quantities) {
            return retake_limits(questioner, theory, &given.quantities);
        }
        return Err(Interruption::Collapse(collapse));
    }
    adopt(theory, &statements, &Basis::Given);
    Ok(())
}

/// Asks for limits again. The answer takes the place of the earlier one.
pub fn retake_limits(
    questioner: &mut Questioner,
    theory: &mut Theory,
    quantities: &[Arc<Quantity>],
) -> Result<(), Interruption> {
    let limits = questioner.inquiry.ask_limits(quantities, true)?;
    for (quantity, limits) in quantities.iter().zip(&limits) {
        let sides = theory.evidence.catalogue().sides(quantity);
        for (side, now) in sides.into_iter().zip(highest_readings(*limits)) {
            let is_outdated = |old: &Limit| old.basis == Basis::Given && Some(old.at) != now;
            if theory.evidence.standing(side).limit.as_ref().is_some_and(is_outdated) {
                theory.evidence.lift(side);
            }
        }
    }
    theory.update();
    take_limits(questioner, theory, &GivenLimits { quantities: quantities.to_vec(), limits })
}

/// Gets the next second opinion that is due, and says whether there was one.
pub fn review(questioner: &mut Questioner, theory: &mut Theory) -> Result<bool, Interruption> {
    let inquiry = &mut *questioner.inquiry;
    let rule = second_opinion::rules_due(inquiry).next().cloned();
    if let Some(rule) = rule {
        if !second_opinion::upholds(inquiry, &rule)? {
            keep_only(theory, inquiry.answers.rules());
        }
        return Ok(true);
    }

    let Some(quantities) = second_opinion::limits_due(inquiry).next().map(<[_]>::to_vec) else {
        return Ok(false);
    };
    while second_opinion::is_due_on_limits(questioner.inquiry, &quantities) {
        retake_limits(questioner, theory, &quantities)?;
    }
    Ok(true)
}

/// Lifts the confirmed limits that none of `rules` has.
fn keep_only(theory: &mut Theory, rules: &[Rule]) {
    let evidence = &theory.evidence;
    let vouched: FxHashSet<_> = rules.iter().flat_map(|rule| &rule.constraints).collect();
    let is_vouched = |id: CandidateId, limit: &Limit| {
        let claims = evidence.candidate(id).measure.claims(evidence.vocabulary, limit.at);
        claims.relations.iter().all(|stated| vouched.contains(stated))
    };
    let baseless = evidence
        .limits()
        .filter(|&(id, limit)| limit.basis == Basis::Confirmed && !is_vouched(id, limit))
        .map(|(id, _)| id)
        .collect_vec();
    for id in baseless {
        theory.evidence.lift(id);
    }
    theory.update();
}

/// What `limits` allow the lower and the upper side of a quantity to read.
fn highest_readings(limits: Interval) -> [Option<i64>; 2] {
    [limits.least.map(i64::saturating_neg), limits.most]
}

fn adopt(theory: &mut Theory, statements: &[Statement], basis: &Basis) {
    for &Statement { candidate, limit } in statements {
        theory.evidence.limit(candidate, Limit { at: limit, basis: basis.clone() });
    }
    theory.update();
}

/// An accepted assignment that breaks one of the statements, and that the teacher stands by.
fn dispute(
    questioner: &mut Questioner,
    theory: &mut Theory,
    statements: &[Statement],
) -> Result<Option<Collapse>, Halt> {
    for &Statement { candidate, limit } in statements {
        while let Some(accepted) = theory.evidence.counterexample(candidate, limit).cloned() {
            let may_be_a_slip =
                questioner.makes_slips() && !theory.evidence.known_solutions().contains(&accepted);
            if may_be_a_slip && questioner.ask_until(theory, &accepted, TWICE)? != Answer::Yes {
                continue;
            }
            let measure = &theory.evidence.candidate(candidate).measure;
            return Ok(Some(Collapse {
                rejected: accepted.project(measure.variables()),
                accepted: vec![accepted],
                rule: Some(measure.claims(theory.evidence.vocabulary, limit)),
            }));
        }
    }
    Ok(None)
}
