//! The best model that the known solutions suggest, with no question asked.

use querent_solver::Random;

use super::limit::{Basis, Limit};
use super::theory::{Conjecture, Theory};

/// A rule is presumed if it is likelier than not.
const PRESUMABLE: f32 = 0.5;
/// The most rules to presume, since each takes fresh samples.
const MOST_RULES: usize = 60;

/// Presumes the most surprising rule, with the limit that the solutions reach, until none is left.
pub fn from_the_past(theory: &mut Theory, random: &mut Random) {
    for _ in 0..MOST_RULES {
        theory.sample(random);
        let mut conjectures = theory.conjectures(PRESUMABLE).into_iter();
        let is_new_rule =
            |conjecture: &Conjecture| conjecture.estimate.established_group().is_none();
        let Some(conjecture) = conjectures.find(is_new_rule) else { return };
        let at = match conjecture.estimate.group {
            Some(group) => theory.beliefs.top(group),
            None => theory.evidence.standing(conjecture.candidate).accepted,
        };
        presume(theory, conjecture, at);
    }
}

/// Takes on trust that the candidate, and the others of its group, have a limit `at`.
pub fn presume(theory: &mut Theory, conjecture: Conjecture, at: i64) {
    let evidence = &mut theory.evidence;
    let members = match conjecture.estimate.group {
        Some(group) => evidence.catalogue().groups[group].members.clone(),
        None => vec![conjecture.candidate],
    };
    for member in members {
        let standing = evidence.standing(member);
        if standing.limit.is_none() && standing.accepted <= at {
            evidence.limit(member, Limit { at, basis: Basis::Presumed });
        }
    }
    theory.update();
}
