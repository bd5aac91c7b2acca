//! What an interview opens with: the statements that the teacher has made already, and what an earlier model has left open.

use std::sync::Arc;

use querent_oracle::Rule;
use querent_vocabulary::Quantity;

use super::statements::{Statement, take_limits, take_rule};
use crate::answers::GivenLimits;
use crate::catalogue::FamilyId;
use crate::catalogue::priors::language::STATED;
use crate::explore::questioner::{Interruption, Questioner};
use crate::explore::theory::Theory;
use crate::problem::Earlier;

/// Takes in the rules and the limits that the teacher gave before exploring began. Gives the families that those settle.
pub fn recall(
    questioner: &mut Questioner,
    theory: &mut Theory,
) -> Result<Vec<FamilyId>, Interruption> {
    let vocabulary = theory.evidence.vocabulary;
    let mut settled = Vec::new();
    let all_given = questioner.inquiry.answers.limits().to_vec();
    for given in all_given {
        theory.evidence.extend(|catalogue| {
            for quantity in &given.quantities {
                catalogue.add_quantity(vocabulary, quantity, STATED);
            }
        });
        theory.update();
        settled.extend(family_of(theory, &given.quantities));
        take_limits(questioner, theory, &given)?;
    }

    let rules = questioner.inquiry.answers.rules().to_vec();
    for rule in rules {
        take_stated(questioner, theory, &rule)?;
    }
    Ok(settled)
}

/// Asks what an earlier model has left open, unless that has been answered. Its quantities are in the catalogue.
/// Gives the families that this settles.
pub fn ask_what_is_open(
    questioner: &mut Questioner,
    theory: &mut Theory,
) -> Result<Vec<FamilyId>, Interruption> {
    let Earlier { families, rules, .. } = &questioner.inquiry.problem.earlier;
    let accepts = questioner.inquiry.accepts;
    let mut settled = Vec::new();
    for quantities in families.iter().filter(|_| accepts.bounds) {
        let answered = questioner.inquiry.answers.limits();
        if !answered.iter().any(|given| given.quantities == *quantities) {
            let limits = questioner.inquiry.ask_limits(quantities, false)?;
            let given = GivenLimits { quantities: quantities.clone(), limits };
            settled.extend(family_of(theory, quantities));
            take_limits(questioner, theory, &given)?;
        }
    }
    for rule in rules.iter().filter(|_| accepts.rules) {
        let is_confirmed = questioner.inquiry.answers.rules().contains(rule);
        if !is_confirmed && questioner.inquiry.confirm_rule(rule, 1, false)? {
            take_stated(questioner, theory, rule)?;
        }
    }
    Ok(settled)
}

/// The catalogue's family that has these quantities. If it has others too, an earlier model has their limits.
fn family_of(theory: &Theory, quantities: &[Arc<Quantity>]) -> Option<FamilyId> {
    let [side, _] = theory.evidence.catalogue().sides(&quantities[0]);
    theory.evidence.candidate(side).family
}

/// Takes in a confirmed rule that was not made of the catalogue's candidates.
fn take_stated(
    questioner: &mut Questioner,
    theory: &mut Theory,
    rule: &Rule,
) -> Result<(), Interruption> {
    let mut statements = Vec::new();
    for stated in &rule.constraints {
        statements.extend(Statement::of(&mut theory.evidence, stated));
    }
    theory.update();
    take_rule(questioner, theory, rule, &statements)
}
