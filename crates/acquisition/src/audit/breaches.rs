//! Questions that break one learned constraint on its own scope, in case it forbids too much.
//!
//! The weakest evidence is tried first. Only an oracle that judges partial assignments can be asked.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_oracle::{Answer, Halt};
use querent_solver::random_assignment;
use querent_vocabulary::{Assignment, Network, Restriction, ScopeId};
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::claims::Claims;
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Status};
use crate::problem::Problem;
use crate::slips::THRICE;

/// The inferred cells that are asked. It keeps the whole audit to a dozen questions.
const INFERRED_CELLS: usize = 6;
/// The random tuples of a scope that a breach is chosen from.
const TUPLES: usize = 100;

/// A forbidden cell that is the only explanation of some "no".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Inferred {
    /// How many variables that "no" has besides the cell's own.
    extra_variables: usize,
    cell: CellId,
}

/// A rule beyond the language tends to need many variables, so the cells whose smallest "no" is
/// largest come first.
pub fn of_inferred_cells(inquiry: &mut Inquiry) -> Vec<Assignment> {
    if !inquiry.accepts.partial {
        return Vec::new();
    }
    let knowledge = &inquiry.knowledge;
    let mut best_shown = FxHashMap::<ScopeId, Inferred>::default();
    for rejected in inquiry.answers.that_got(Answer::No) {
        let touched = knowledge.touched(rejected).into_iter();
        let forbidden = touched.filter(|&cell| knowledge.status(cell) == Status::Forbidden);
        let Ok(cell) = forbidden.exactly_one() else { continue };
        let extra_variables = rejected.len() - knowledge.bias().scope(cell.scope).len();
        let inferred = Inferred { extra_variables, cell };
        let best = best_shown.entry(cell.scope).or_insert(inferred);
        *best = inferred.min(*best);
    }

    let never_alone = best_shown.into_values().filter(|inferred| inferred.extra_variables > 0);
    let mut weakest = never_alone.sorted().collect_vec();
    weakest.shuffle(&mut inquiry.random);
    weakest.sort_by_key(|inferred| Reverse(inferred.extra_variables));
    weakest.truncate(INFERRED_CELLS);
    weakest.into_iter().filter_map(|inferred| inquiry.isolate(inferred.cell)).collect()
}

/// Asks up to `most` tuples that the model forbids though nothing like them was rejected, and says
/// whether one was accepted.
pub fn forbids_too_much(
    inquiry: &mut Inquiry,
    confirmed: &Claims,
    most: usize,
) -> Result<bool, Halt> {
    if !inquiry.accepts.partial {
        return Ok(false);
    }
    let doubtful = rarest_relations(inquiry, confirmed, most);
    let restrictions = doubtful.restrictions().collect_vec();
    for (asked, restriction) in restrictions.iter().cycle().take(most).enumerate() {
        inquiry.report_closing(most - asked)?;
        if let Some(question) = least_like_the_rejected(inquiry, restriction)
            && is_firmly_accepted(inquiry, &question)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Asks about a breach of the model. A "yes" would overturn it, so a teacher who makes slips has to stand by that.
pub fn is_firmly_accepted(inquiry: &mut Inquiry, breach: &Assignment) -> Result<bool, Halt> {
    inquiry.stands_by(breach, Answer::Yes, inquiry.slips.margin(THRICE))
}

/// A relation that holds at few places, and that no confirmed rule has, is the likeliest to stand in for another.
fn rarest_relations(inquiry: &Inquiry, confirmed: &Claims, most: usize) -> Network {
    let Problem { vocabulary, bias, .. } = inquiry.problem;
    let vouched: FxHashSet<_> =
        inquiry.answers.rules().iter().flat_map(|rule| &rule.constraints).collect();
    let places = confirmed.relations.iter().map(|stated| &stated.relation).counts();
    let doubtful = confirmed.relations.iter().filter(|stated| !vouched.contains(stated));
    let rarest = doubtful.sorted_by_key(|stated| places[&stated.relation]).take(most);
    Claims { relations: rarest.cloned().collect(), bounds: Vec::new() }
        .network(vocabulary, Some(bias))
}

/// A new tuple that breaks `restriction`, as far as can be from those that were rejected.
fn least_like_the_rejected(inquiry: &mut Inquiry, restriction: &Restriction) -> Option<Assignment> {
    let Problem { vocabulary, known, .. } = inquiry.problem;
    let scope = &restriction.scope;
    let answers = &inquiry.answers;
    let is_breach = |assignment: &Assignment| {
        restriction.is_broken(vocabulary, |variable| assignment.get(variable))
    };
    let rejected = answers
        .that_got(Answer::No)
        .filter(|rejected| is_breach(rejected))
        .map(|rejected| rejected.project(scope))
        .unique()
        .collect_vec();
    (0..TUPLES)
        .map(|_| random_assignment(vocabulary, scope, &mut inquiry.random))
        .filter(|tuple| {
            is_breach(tuple) && !known.rejects(vocabulary, tuple) && answers.is_new(tuple)
        })
        .max_by_key(|tuple| rejected.iter().map(|other| distance(tuple, other)).min())
}

/// The Manhattan distance between two tuples of one scope.
fn distance(one: &Assignment, other: &Assignment) -> u64 {
    let pairs = one.pairs().iter().zip(other.pairs());
    pairs.map(|((_, ours), (_, theirs))| ours.abs_diff(*theirs)).fold(0, u64::saturating_add)
}
