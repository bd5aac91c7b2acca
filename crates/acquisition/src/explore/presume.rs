//! The best model that the known solutions suggest, with no question asked.

use querent_solver::Random;

use super::evidence::{Basis, Limit};
use super::theory::{Lead, Theory};

/// A rule is presumed if it has this chance.
const PRESUMABLE: f32 = 0.5;
/// The most rules to presume, since each takes fresh samples.
const MOST_RULES: usize = 60;

/// Presumes the most surprising rule, with the limit that the solutions reach, until none is left.
pub fn from_the_past(theory: &mut Theory, random: &mut Random) {
    for _ in 0..MOST_RULES {
        theory.reconsider(random);
        let leads = theory.leads(PRESUMABLE);
        let is_new = |lead: &&Lead| lead.estimate.is_shared || lead.estimate.group.is_none();
        let Some(&lead) = leads.iter().find(is_new) else { return };
        let at = match lead.estimate.group {
            Some(group) => theory.beliefs.top(group),
            None => theory.evidence.standing(lead.candidate).accepted,
        };
        presume(theory, lead, at);
    }
}

/// Takes on trust that the lead, and the others of its group, have a limit `at`.
pub fn presume(theory: &mut Theory, lead: Lead, at: i64) {
    let evidence = &mut theory.evidence;
    let members =
        lead.estimate.group.map(|group| evidence.catalogue().groups[group].members.clone());
    for member in members.unwrap_or(vec![lead.candidate]) {
        let standing = evidence.standing(member);
        if standing.limit.is_none() && standing.accepted <= at {
            evidence.limit(member, Limit { at, basis: Basis::Presumed });
        }
    }
    theory.update();
}
