//! What to report when nothing in the language agrees with the answers.
//!
//! Such a conflict always comes down to one "no" whose violated candidates were all ruled out by a
//! "yes". That "no" is made as small as possible, and since the model may rest on others like it,
//! each constraint is confirmed on its own scope.

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_vocabulary::{Assignment, BitSet, Constraint, VarId};

use crate::asking::isolate;
use crate::inquiry::{Fact, Inquiry, with_answer};
use crate::knowledge::{Knowledge, Layer, Spot};
use crate::{Claims, Ending, Learned, Problem};

/// A smallest set of answers that no model in the language agrees with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collapse {
    /// It got a "no", and no smaller part of it was found to.
    pub rejected: Assignment,
    /// These got a "yes" or are known solutions. Between them they violate every candidate that
    /// `rejected` violates. If there are none, it violates no candidate at all.
    pub accepted: Vec<Assignment>,
    /// If there is one, `rejected` got no answer of its own, but breaks this confirmed rule.
    pub rule: Option<Claims>,
}

/// A confirmed rule, and an accepted assignment with a tuple that breaks it.
#[derive(Debug)]
pub struct Disputed {
    pub rule: Claims,
    pub tuple: Assignment,
    pub accepted: Assignment,
}

/// Ends a run whose knowledge met a contradiction. If the oracle halts, what there is will do.
/// What a confirmed rule has `vouched` for is not asked again.
pub fn investigate(
    inquiry: &mut Inquiry,
    disputed: Option<Disputed>,
    vouched: Vec<Constraint>,
) -> Learned {
    let problem = inquiry.knowledge.problem;
    let collapse = if let Some(Disputed { rule, tuple, accepted }) = disputed {
        Collapse { rejected: tuple, accepted: vec![accepted], rule: Some(rule) }
    } else if let Some(mut rejected) = unexplained(problem, &inquiry.believed()) {
        if inquiry.partial {
            shrink(&rejected, |part| Ok(inquiry.ask(part)? == Answer::No)).ok();
            rejected = unexplained(problem, &inquiry.believed()).unwrap_or(rejected);
        }
        Collapse {
            accepted: contradicting(problem, &inquiry.believed(), &rejected),
            rejected,
            rule: None,
        }
    } else {
        let reason = "the \"I don't know\" answers do not come from a gap in knowledge, as \
                      `mquacq2-om2` assumes; `guided` and `mquacq2-om1` take random ones";
        let ending = Ending::Halted(Halt::Stopped(reason.into()));
        return Learned {
            uncertain: Claims::default(),
            ..Learned::new(ending, &inquiry.knowledge)
        };
    };
    let believed = inquiry.knowledge.constraints(Layer::Sure);
    let mut learned = Learned::empty(Ending::Collapsed(collapse));
    // Complete assignments cannot confirm a constraint on its own.
    if inquiry.partial {
        learned.confirmed = Claims::of(&problem.bias, &sound_part(inquiry, &believed, vouched));
    } else {
        learned.presumed = Claims::of(&problem.bias, &believed);
    }
    learned
}

/// The smallest of the `facts` that is a "no" which no remaining candidate explains.
fn unexplained(problem: &Problem, facts: &[Fact]) -> Option<Assignment> {
    let mut knowledge = Knowledge::new(problem);
    for yes in with_answer(facts, Answer::Yes) {
        knowledge.record(yes, Answer::Yes).expect("nothing is rejected");
    }
    with_answer(facts, Answer::No)
        .filter(|no| knowledge.touched(no).is_empty())
        .min_by_key(|no| no.len())
        .cloned()
}

/// A part of `rejected` from which no variable can go. `is_rejected` asks the teacher.
pub fn shrink(
    rejected: &Assignment,
    mut is_rejected: impl FnMut(&Assignment) -> Result<bool, Halt>,
) -> Result<Assignment, Halt> {
    let mut test = |variables: &[VarId]| is_rejected(&rejected.project(variables));
    Ok(rejected.project(&crate::halving::minimal(&rejected.variables().collect_vec(), &mut test)?))
}

/// The fewest accepted assignments that rule out every candidate that `rejected` violates.
pub fn contradicting(problem: &Problem, facts: &[Fact], rejected: &Assignment) -> Vec<Assignment> {
    /// The most sets of answers to try for an exact minimum.
    const EXACT: usize = 5_000;
    let Problem { vocabulary, bias, solutions, .. } = problem;
    let violated = bias.touched(vocabulary, rejected, |_| true).into_iter();
    let violated = violated
        .flat_map(|(scope, cell)| {
            bias.kind(scope).violated[cell]
                .ones()
                .map(move |candidate| bias.enforce(scope, candidate))
        })
        .collect_vec();
    let ruled_out = |accepted: &Assignment| {
        let positions = accepted.positions(vocabulary);
        let mut set = BitSet::with_capacity(violated.len());
        set.extend(violated.iter().positions(|candidate| candidate.rejects(&positions)));
        set
    };
    let accepted =
        with_answer(facts, Answer::Yes).chain(solutions).sorted_by_key(|accepted| accepted.len());
    let options = accepted
        .map(|accepted| (accepted, ruled_out(accepted)))
        .unique_by(|(_, set)| set.clone())
        .collect_vec();
    let covered = |chosen: &[&(&Assignment, BitSet)]| {
        chosen.iter().fold(BitSet::with_capacity(violated.len()), |all, (_, set)| &all | set)
    };
    let mut greedy = Vec::new();
    while let left = covered(&greedy)
        && let Some(best) = options.iter().rev().max_by_key(|(_, set)| set.difference_count(&left))
        && !best.1.is_subset(&left)
    {
        greedy.push(best);
    }
    let fewer = (1..greedy.len()).flat_map(|count| options.iter().combinations(count));
    let best = fewer.take(EXACT).find(|chosen| covered(chosen).is_full()).unwrap_or(greedy);
    best.into_iter().map(|(accepted, _)| (*accepted).clone()).collect()
}

/// Those of the learned constraints that the teacher confirms directly, until it halts.
fn sound_part(
    inquiry: &mut Inquiry,
    constraints: &[Constraint],
    vouched: Vec<Constraint>,
) -> Vec<Constraint> {
    let mut sound = std::collections::BTreeSet::from_iter(vouched);
    for &constraint in constraints.iter().filter(|it| !sound.contains(it)).collect_vec() {
        match confirm(inquiry, constraint) {
            Ok(holds) => sound.extend(holds.then_some(constraint)),
            Err(_) => break,
        }
    }
    let Problem { vocabulary, bias, solutions, .. } = inquiry.knowledge.problem;
    for positions in with_answer(&inquiry.believed(), Answer::Yes)
        .chain(solutions)
        .map(|yes| yes.positions(vocabulary))
    {
        sound.retain(|&constraint| {
            bias.locate(constraint)
                .is_some_and(|(scope, at)| !bias.enforce(scope, at).rejects(&positions))
        });
    }
    sound.into_iter().collect()
}

/// Two tuples of each cell, since a rule beyond the language may reject just one.
fn confirm(inquiry: &mut Inquiry, constraint: Constraint) -> Result<bool, Halt> {
    let bias = inquiry.knowledge.bias();
    let Some((scope, candidate)) = bias.locate(constraint) else { return Ok(false) };
    for cell in bias.kind(scope).candidates[candidate].forbids.ones() {
        for tuple in tuples(inquiry, (scope, cell)) {
            if inquiry.ask(&tuple)? == Answer::Yes {
                return Ok(false);
            }
            for part in tuple
                .variables()
                .map(|variable| tuple.without(&[variable]))
                .filter(|part| !part.is_empty())
            {
                let contains = |yes: &Assignment| {
                    part.pairs().iter().all(|&(variable, value)| yes.get(variable) == Some(value))
                };
                if !with_answer(&inquiry.facts, Answer::Yes).any(contains)
                    && inquiry.ask(&part)? == Answer::No
                {
                    return Ok(false);
                }
            }
        }
        if !tuples(inquiry, (scope, cell)).is_empty()
            && answered_alone(inquiry, (scope, cell)).is_empty()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Up to two tuples of a cell, those that have been rejected first.
fn tuples(inquiry: &mut Inquiry, spot: Spot) -> Vec<Assignment> {
    let earlier = answered_alone(inquiry, spot);
    let fresh = (0..6).map_while(|_| isolate(&inquiry.knowledge, spot, &mut inquiry.random));
    earlier.into_iter().chain(fresh).unique().take(2).collect()
}

/// The tuples of a cell that got a "no" on just their own variables.
fn answered_alone(inquiry: &Inquiry, (scope, cell): Spot) -> Vec<Assignment> {
    let Problem { vocabulary, bias, .. } = inquiry.knowledge.problem;
    let on_scope = with_answer(&inquiry.facts, Answer::No)
        .filter(|no| no.variables().eq(bias.scope(scope).iter().copied()));
    on_scope
        .filter(|no| {
            bias.kind(scope).table.cell(bias.scope(scope), &no.positions(vocabulary)) == Some(cell)
        })
        .cloned()
        .collect()
}
