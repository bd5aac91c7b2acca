//! Deals with a rejection that has next to no suspects: it is a slip, a contradiction, or a rule that
//! the catalogue lacks.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::limits::ARITY;
use querent_vocabulary::{Assignment, Scope};

use crate::answers::extends;
use crate::catalogue::Growth;
use crate::explore::evidence::Evidence;
use crate::explore::questioner::{Interruption, Questioner};
use crate::explore::theory::Theory;
use crate::halving;
use crate::learned::Collapse;
use crate::slips::{THRICE, TWICE};

/// The chance that an assignment is rejected for something that is not in the catalogue.
pub const UNLISTED: f32 = 0.001;
/// Where parts cannot be asked, the catalogue grows by at most this many scopes at a time, so that a wait has a bound.
const MOST_SCOPES: usize = 5_000;

/// How far the catalogue has grown for one rejection.
pub struct Widening {
    is_partial: bool,
    /// How often it has. Where parts cannot be asked, that is the size of the scopes that were added.
    rounds: usize,
    /// The "yes" answers that cleared suspects, and have been given only once.
    clearings: Vec<Assignment>,
}

impl Widening {
    pub fn new(is_partial: bool) -> Self {
        Self { is_partial, rounds: 0, clearings: Vec::new() }
    }

    pub fn note_clearing(&mut self, accepted: Assignment) {
        self.clearings.push(accepted);
    }

    /// Whether the catalogue has all that it can get. A smallest part gives it all at once.
    pub fn is_exhausted(&self) -> bool {
        self.rounds >= if self.is_partial { 1 } else { ARITY }
    }

    /// One step towards a suspect. It gives the rejection to go on with.
    pub fn step(
        &mut self,
        questioner: &mut Questioner,
        theory: &mut Theory,
        mut rejected: Assignment,
    ) -> Result<Assignment, Interruption> {
        if questioner.makes_slips() {
            if questioner.ask_until(theory, &rejected, TWICE)? != Answer::No {
                return Ok(rejected);
            }
            if let Some(accepted) = self.clearings.pop() {
                questioner.ask_until(theory, &accepted, TWICE)?;
                return Ok(rejected);
            }
        }
        let mut accepted = theory.evidence.accepted().iter();
        if let Some(whole) = accepted.find(|accepted| extends(accepted, &rejected)).cloned() {
            if has_slipped(questioner, theory, &whole, &rejected)? {
                return Ok(rejected);
            }
            return Err(Interruption::Collapse(Collapse {
                rejected,
                accepted: vec![whole],
                rule: None,
            }));
        }

        let vocabulary = theory.evidence.vocabulary;
        if self.is_exhausted() {
            let cause = format!(
                "this was rejected by a rule on more than {ARITY} variables that is of no kind that is looked for; \
                 if it depends on numbers such as hours, give them as `data`, or else add that rule to `known`: {}",
                rejected.show(vocabulary)
            );
            return Err(Halt::Stopped(cause).into());
        }
        self.rounds += 1;
        if self.is_partial {
            rejected = shrink(questioner, theory, rejected)?;
            theory.evidence.extend(|catalogue| Growth { catalogue, vocabulary }.explain(&rejected));
        } else {
            let scopes = scopes_of_changes(&theory.evidence, &rejected, self.rounds);
            theory.evidence.extend(|catalogue| {
                Growth { catalogue, vocabulary }.explain_on(&rejected, &scopes)
            });
        }
        theory.update();
        Ok(rejected)
    }
}

/// Whether one of two answers that contradict each other gives way. The "no" has been given twice.
fn has_slipped(
    questioner: &mut Questioner,
    theory: &mut Theory,
    accepted: &Assignment,
    rejected: &Assignment,
) -> Result<bool, Halt> {
    if !questioner.makes_slips() {
        return Ok(false);
    }
    let can_give_way = !theory.evidence.known_solutions().contains(accepted);
    if can_give_way && questioner.ask_until(theory, accepted, TWICE)? != Answer::Yes {
        return Ok(true);
    }
    if questioner.ask_until(theory, rejected, THRICE)? != Answer::No {
        return Ok(true);
    }
    Ok(can_give_way && questioner.ask_until(theory, accepted, THRICE)? != Answer::Yes)
}

/// A part from which no variable can go.
fn shrink(
    questioner: &mut Questioner,
    theory: &mut Theory,
    rejected: Assignment,
) -> Result<Assignment, Halt> {
    // A wrong "no" would send the search astray, so each is asked twice.
    let margin = questioner.inquiry.slips.margin(TWICE);
    let part = halving::shrink(&rejected, |part| -> Result<bool, Halt> {
        Ok(!part.is_empty()
            && questioner.ask(theory, part)? == Answer::No
            && questioner.ask_until(theory, part, margin)? == Answer::No)
    })?;
    let is_rejected = questioner.ask(theory, &part)? == Answer::No;
    Ok(if is_rejected { part } else { rejected })
}

/// The scopes of this size with a variable in which `rejected` differs from the nearest solution.
fn scopes_of_changes(evidence: &Evidence, rejected: &Assignment, arity: usize) -> Vec<Scope> {
    let changes = |solution: &Assignment| {
        rejected
            .variables()
            .filter(|&variable| solution.get(variable) != rejected.get(variable))
            .collect_vec()
    };
    let fewest = evidence.solutions().map(changes).min_by_key(Vec::len);
    let changed = fewest.unwrap_or_else(|| rejected.variables().collect());
    let scopes = changed.iter().flat_map(|&variable| {
        let others = rejected.variables().filter(move |&other| other != variable);
        let with_it =
            move |others: Vec<_>| Scope::from_iter(others.into_iter().chain([variable])).sorted();
        others.combinations(arity - 1).map(with_it)
    });
    scopes.unique().take(MOST_SCOPES).collect()
}
