//! The checks of a model that is complete in its language.
//!
//! A rule that the language lacks can spoil it in two ways. The model may allow too much, which whole
//! solutions show. Or a relation of the language may have stood in for the rule, and forbid too much.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_solver::{Outcome, Task, random_assignment};
use querent_vocabulary::{Assignment, Network, Restriction};

use super::explorer::Goal;
use super::patience::Patience;
use super::{BRIEF, explore, grow};
use crate::catalogue::Catalogue;
use crate::inquiry::Inquiry;
use crate::{Claims, Ending, Learned, Problem, Settings};

/// The tuples of a scope that one is chosen from.
const TUPLES: usize = 100;

/// Looks for a rule beyond the language that `learned` is complete in, and learns on if there is one.
pub fn close(inquiry: &mut Inquiry, settings: &Settings, learned: Learned) -> Learned {
    let vocabulary = &inquiry.knowledge.problem.vocabulary;
    let given = model(inquiry, [&learned.confirmed, &learned.presumed, &learned.uncertain]);
    if settings.grow && has_no_solution(inquiry, &given) {
        return seek_a_solution(inquiry, settings, learned);
    }
    let patience = Patience::of(inquiry, settings, Goal::Closing);
    let catalogue = Catalogue::new(vocabulary, BRIEF);
    let mut checked = explore(inquiry, settings, catalogue, &given, Goal::Closing);
    if checked.is_proved {
        match forbids_too_much(inquiry, settings, &learned.confirmed, patience.audits) {
            Ok(is_too_strict) => checked.is_proved = !is_too_strict,
            Err(halt) => checked.ending = Ending::Halted(halt),
        }
    }
    let is_seen_whole = inquiry.size >= vocabulary.len();
    match checked.ending {
        Ending::Complete if checked.is_proved => {
            Learned { untested: checked.untested, is_proved: is_seen_whole, ..learned }
        }
        Ending::Halted(Halt::Stopped(_)) if settings.may_skip_closing => {
            Learned { untested: checked.untested, is_proved: false, ..learned }
        }
        Ending::Halted(_) => Learned { ending: checked.ending, risk: None, ..learned },
        _ if settings.grow => grow(inquiry, settings, &learned),
        _ => crate::collapse::investigate(inquiry, None, Vec::new()),
    }
}

/// No whole solution can put a model without one to the test, so each of its rules has to be shown anew.
/// Where parts cannot be asked, that takes a first "yes", which can only be guessed at.
fn seek_a_solution(inquiry: &mut Inquiry, settings: &Settings, learned: Learned) -> Learned {
    if !inquiry.partial {
        match guess_a_solution(inquiry, settings) {
            Ok(true) => {}
            Ok(false) => return learned,
            Err(halt) => return Learned { ending: Ending::Halted(halt), risk: None, ..learned },
        }
    }
    let grown = grow(inquiry, settings, &learned);
    let network = model(inquiry, [&grown.confirmed, &grown.uncertain]);
    let agrees = grown.ending == Ending::Complete && has_no_solution(inquiry, &network);
    if agrees { learned } else { grown }
}

fn guess_a_solution(inquiry: &mut Inquiry, settings: &Settings) -> Result<bool, Halt> {
    let Problem { vocabulary, known, .. } = inquiry.knowledge.problem;
    let patience = Patience::of(inquiry, settings, Goal::Closing);
    let task = Task::new(vocabulary, vocabulary.variables()).under(known);
    for _ in 0..patience.probes + patience.audits {
        if let Some(guess) = task.decide(&mut inquiry.random).found()
            && is_accepted(inquiry, settings, &guess)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A "yes" would overturn the model, so a teacher who makes slips has to stand by it.
fn is_accepted(
    inquiry: &mut Inquiry,
    settings: &Settings,
    question: &Assignment,
) -> Result<bool, Halt> {
    const LEAD: u32 = 3;
    let lead = if settings.error_rate > 0.0 { LEAD } else { 1 };
    Ok(inquiry.ask(question)? == Answer::Yes && inquiry.ask_until(question, lead)? == Answer::Yes)
}

/// What is known, and `claims`.
fn model<'c>(inquiry: &Inquiry, claims: impl IntoIterator<Item = &'c Claims>) -> Network {
    let Problem { vocabulary, known, bias, .. } = inquiry.knowledge.problem;
    let mut network = known.clone();
    claims.into_iter().for_each(|claims| claims.add_to(&mut network, vocabulary, Some(bias)));
    network
}

fn has_no_solution(inquiry: &mut Inquiry, network: &Network) -> bool {
    let problem = inquiry.knowledge.problem;
    let vocabulary = &problem.vocabulary;
    let is_solution = |fact: &crate::inquiry::Fact| {
        fact.answer == Answer::Yes && fact.assignment.len() == vocabulary.len()
    };
    let task = Task::new(vocabulary, vocabulary.variables()).under(network);
    !inquiry.facts.iter().any(is_solution)
        && task.decide(&mut inquiry.random) == Outcome::Impossible
}

/// Asks up to `most` tuples that the model forbids though nothing like them was rejected, and says
/// whether one was accepted.
fn forbids_too_much(
    inquiry: &mut Inquiry,
    settings: &Settings,
    confirmed: &Claims,
    most: usize,
) -> Result<bool, Halt> {
    if !inquiry.partial {
        return Ok(false);
    }
    let Problem { vocabulary, bias, .. } = inquiry.knowledge.problem;
    let vouched = inquiry.confirmed.iter().flat_map(|rule| &rule.constraints);
    let vouched: rustc_hash::FxHashSet<_> = vouched.collect();
    // A relation that holds at few places is the likeliest to be a stand-in.
    let counts = confirmed.relations.iter().map(|it| &it.relation).counts();
    let doubtful = confirmed.relations.iter().filter(|it| !vouched.contains(it));
    let relations = doubtful.sorted_by_key(|it| counts[&it.relation]).take(most).cloned().collect();
    let doubtful = Claims { relations, bounds: Vec::new() }.network(vocabulary, Some(bias));
    for (asked, restriction) in
        doubtful.restrictions().collect_vec().iter().cycle().take(most).enumerate()
    {
        inquiry.report_closing(most - asked)?;
        if let Some(question) = least_like_the_rejected(inquiry, restriction)
            && is_accepted(inquiry, settings, &question)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A new tuple that breaks `restriction`, as far as can be from those that were rejected.
fn least_like_the_rejected(inquiry: &mut Inquiry, restriction: &Restriction) -> Option<Assignment> {
    let Problem { vocabulary, known, .. } = inquiry.knowledge.problem;
    let scope = &restriction.scope;
    let is_broken =
        |it: &Assignment| restriction.is_broken(vocabulary, |variable| it.get(variable));
    let rejected = inquiry.facts.iter().filter(|fact| fact.answer == Answer::No);
    let rejected = rejected.map(|fact| &fact.assignment).filter(|it| is_broken(it));
    let rejected = rejected.map(|it| it.project(scope)).unique().collect_vec();
    let distance = |one: &Assignment, other: &Assignment| {
        let gaps =
            one.pairs().iter().zip(other.pairs()).map(|(one, other)| one.1.abs_diff(other.1));
        gaps.fold(0, u64::saturating_add)
    };
    let tuples = (0..TUPLES).map(|_| random_assignment(vocabulary, scope, &mut inquiry.random));
    let tuples = tuples.collect_vec().into_iter();
    tuples
        .filter(|it| is_broken(it) && !known.rejects(vocabulary, it) && !inquiry.has_asked(it))
        .max_by_key(|it| rejected.iter().map(|other| distance(it, other)).min())
}
