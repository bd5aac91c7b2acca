//! Takes in the rules and the limits that the teacher states, and holds them against what was accepted.

use querent_oracle::{Answer, Halt, Rule, Stated};
use querent_vocabulary::Network;

use crate::answers::GivenLimits;
use crate::catalogue::priors::language::STATED;
use crate::catalogue::{CandidateId, Measure, Spelled};
use crate::claims::Claims;
use crate::explore::evidence::Evidence;
use crate::explore::limit::{Basis, Limit};
use crate::explore::questioner::{Interruption, Questioner};
use crate::explore::theory::Theory;
use crate::learned::Collapse;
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
        let [lower, upper] = theory.evidence.catalogue().sides(quantity);
        if let Some(least) = limits.least {
            statements.push(Statement { candidate: lower, limit: least.saturating_neg() });
        }
        if let Some(most) = limits.most {
            statements.push(Statement { candidate: upper, limit: most });
        }
        // The teacher has said all there is to say about it.
        theory.beliefs.deny(&theory.evidence, lower);
        theory.beliefs.deny(&theory.evidence, upper);
    }
    if let Some(collapse) = dispute(questioner, theory, &statements)? {
        return Err(Interruption::Collapse(collapse));
    }
    adopt(theory, &statements, &Basis::Given);
    Ok(())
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
