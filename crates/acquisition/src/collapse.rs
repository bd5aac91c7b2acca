//! What to report when nothing in the language agrees with the answers.
//!
//! Such a conflict always comes down to one "no" whose violated candidates were all ruled out by a
//! "yes". That "no" is made as small as possible, and since the model may rest on others like it,
//! each constraint is confirmed on its own scope.

use std::collections::BTreeSet;

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::{Assignment, BitSet, Constraint, Restriction};

use crate::answers::{Fact, extends, with_answer};
use crate::claims::Claims;
use crate::halving;
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Knowledge, Layer};
use crate::learned::{Collapse, Ending, Learned};
use crate::problem::Problem;

/// The most sets of answers to try for an exact minimum, since there are exponentially many.
const MOST_COVERS: usize = 5_000;
/// The tuples that confirm a cell. One is not enough, since a rule beyond the language may reject just that.
const TUPLES_PER_CELL: usize = 2;
/// The random tuples that are drawn to get those, since a small cell gives the same ones again.
const DRAWS_PER_CELL: usize = 6;

/// Ends a run whose knowledge met a contradiction. If the oracle halts, what there is will do.
///
/// `disputed` is the conflict if it is known already, as that of a confirmed rule is. What such a rule
/// has `vouched` for is not asked again.
pub fn investigate(
    inquiry: &mut Inquiry,
    disputed: Option<Collapse>,
    vouched: Vec<Constraint>,
) -> Learned {
    let Some(collapse) = disputed.or_else(|| smallest_conflict(inquiry)) else {
        let reason = "the \"I don't know\" answers do not come from a gap in knowledge, as \
                      `mquacq2-om2` assumes; `guided` and `mquacq2-om1` take random ones";
        let ending = Ending::Halted(Halt::Stopped(reason.into()));
        return Learned {
            uncertain: Claims::default(),
            ..Learned::new(ending, &inquiry.knowledge)
        };
    };

    let bias = &inquiry.problem.bias;
    let believed = inquiry.knowledge.constraints(Layer::Sure);
    let mut learned = Learned::empty(Ending::Collapsed(collapse));
    // Complete assignments cannot confirm a constraint on its own.
    if inquiry.accepts.partial {
        learned.confirmed = Claims::of(bias, &sound_part(inquiry, &believed, vouched));
    } else {
        learned.presumed = Claims::of(bias, &believed);
    }
    learned
}

/// The fewest accepted assignments that rule out every candidate that `rejected` violates.
pub fn contradicting(problem: &Problem, facts: &[Fact], rejected: &Assignment) -> Vec<Assignment> {
    let violated = violated_candidates(problem, rejected);
    let refutation = |accepted| {
        let positions = Assignment::positions(accepted, &problem.vocabulary);
        let mut refuted = BitSet::with_capacity(violated.len());
        refuted.extend(violated.iter().positions(|candidate| candidate.rejects(&positions)));
        Refutation { accepted, refuted }
    };
    let refutations = with_answer(facts, Answer::Yes)
        .chain(&problem.solutions)
        .sorted_by_key(|accepted| accepted.len())
        .map(refutation)
        .unique_by(|refutation| refutation.refuted.clone())
        .collect_vec();
    let cover = smallest_cover(&refutations, violated.len());
    cover.into_iter().map(|refutation| refutation.accepted.clone()).collect()
}

/// An accepted assignment, and which of some candidates it rules out.
struct Refutation<'a> {
    accepted: &'a Assignment,
    refuted: BitSet,
}

fn violated_candidates(problem: &Problem, assignment: &Assignment) -> Vec<Restriction> {
    let bias = &problem.bias;
    let mut violated = Vec::new();
    for (scope, cell) in bias.touched(&problem.vocabulary, assignment, |_| true) {
        let candidates = bias.kind(scope).violated[cell].ones();
        violated.extend(candidates.map(|candidate| bias.enforce(scope, candidate)));
    }
    violated
}

/// Set cover: greedily, and then by trying the smaller sets.
fn smallest_cover<'r, 'a>(
    options: &'r [Refutation<'a>],
    candidates: usize,
) -> Vec<&'r Refutation<'a>> {
    let covered_by = |chosen: &[&Refutation]| {
        chosen.iter().fold(BitSet::with_capacity(candidates), |all, one| &all | &one.refuted)
    };
    let mut greedy = Vec::new();
    while let covered = covered_by(&greedy)
        && let Some(best) =
            options.iter().rev().max_by_key(|option| option.refuted.difference_count(&covered))
        && !best.refuted.is_subset(&covered)
    {
        greedy.push(best);
    }
    let smaller = (1..greedy.len()).flat_map(|count| options.iter().combinations(count));
    smaller.take(MOST_COVERS).find(|chosen| covered_by(chosen).is_full()).unwrap_or(greedy)
}

/// `None` if each "no" has an explanation, so that the omissions are to blame.
fn smallest_conflict(inquiry: &mut Inquiry) -> Option<Collapse> {
    let mut rejected = smallest_unexplained(inquiry)?;
    if inquiry.accepts.partial {
        // The parts that get a "no" are on record, even if the oracle halts on the way.
        halving::shrink(&rejected, |part| inquiry.ask(part).map(|answer| answer == Answer::No))
            .ok();
        rejected = smallest_unexplained(inquiry).unwrap_or(rejected);
    }
    let accepted = contradicting(inquiry.problem, &inquiry.answers.believed(), &rejected);
    Some(Collapse { rejected, accepted, rule: None })
}

/// The smallest "no" that no remaining candidate explains.
fn smallest_unexplained(inquiry: &Inquiry) -> Option<Assignment> {
    let facts = inquiry.answers.believed();
    let knowledge = Knowledge::accepting(inquiry.problem, with_answer(&facts, Answer::Yes));
    with_answer(&facts, Answer::No)
        .filter(|rejected| knowledge.touched(rejected).is_empty())
        .min_by_key(|rejected| rejected.len())
        .cloned()
}

/// Those of the learned constraints that the teacher confirms directly, until it halts.
fn sound_part(
    inquiry: &mut Inquiry,
    constraints: &[Constraint],
    vouched: Vec<Constraint>,
) -> Vec<Constraint> {
    let mut sound = BTreeSet::from_iter(vouched);
    let doubtful =
        constraints.iter().filter(|constraint| !sound.contains(constraint)).collect_vec();
    for &constraint in doubtful {
        let Ok(holds) = confirm(inquiry, constraint) else { break };
        if holds {
            sound.insert(constraint);
        }
    }

    let Problem { vocabulary, bias, solutions, .. } = inquiry.problem;
    for accepted in with_answer(&inquiry.answers.believed(), Answer::Yes).chain(solutions) {
        let positions = accepted.positions(vocabulary);
        let is_kept = |(scope, candidate)| !bias.enforce(scope, candidate).rejects(&positions);
        sound.retain(|&constraint| bias.locate(constraint).is_some_and(is_kept));
    }
    sound.into_iter().collect()
}

/// Whether each cell that the constraint forbids is rejected on its own scope, and not for a part of it.
fn confirm(inquiry: &mut Inquiry, constraint: Constraint) -> Result<bool, Halt> {
    let bias = &inquiry.problem.bias;
    let Some((scope, candidate)) = bias.locate(constraint) else { return Ok(false) };
    for cell in CellId::forbidden_by(bias, scope, candidate) {
        for tuple in tuples(inquiry, cell) {
            if inquiry.ask(&tuple)? == Answer::Yes || has_rejected_part(inquiry, &tuple)? {
                return Ok(false);
            }
        }
        let can_be_asked = !tuples(inquiry, cell).is_empty();
        if can_be_asked && rejected_alone(inquiry, cell).is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `tuple` is rejected without one of its variables.
fn has_rejected_part(inquiry: &mut Inquiry, tuple: &Assignment) -> Result<bool, Halt> {
    for variable in tuple.variables() {
        let part = tuple.without(&[variable]);
        let is_cleared = part.is_empty()
            || inquiry.answers.that_got(Answer::Yes).any(|accepted| extends(accepted, &part));
        if !is_cleared && inquiry.ask(&part)? == Answer::No {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A few tuples of a cell, those that have been rejected first.
fn tuples(inquiry: &mut Inquiry, cell: CellId) -> Vec<Assignment> {
    let earlier = rejected_alone(inquiry, cell);
    let fresh = (0..DRAWS_PER_CELL).map_while(|_| inquiry.isolate(cell));
    earlier.into_iter().chain(fresh).unique().take(TUPLES_PER_CELL).collect()
}

/// The tuples of a cell that got a "no" on just their own variables.
fn rejected_alone(inquiry: &Inquiry, cell: CellId) -> Vec<Assignment> {
    let Problem { vocabulary, bias, .. } = inquiry.problem;
    let scope = bias.scope(cell.scope);
    let table = &bias.kind(cell.scope).table;
    let is_in_cell = |tuple: &&Assignment| {
        tuple.variables().eq(scope.iter().copied())
            && table.cell(scope, &tuple.positions(vocabulary)) == Some(cell.index)
    };
    inquiry.answers.that_got(Answer::No).filter(is_in_cell).cloned().collect()
}
