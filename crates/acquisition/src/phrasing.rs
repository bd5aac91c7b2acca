//! Builds a question about given cells, with no generator.

use std::sync::Arc;

use itertools::Itertools;
use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::{Assignment, BitSet, Restriction, ScopeId, VarId, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::knowledge::{CellId, InnerScope, Knowledge, Layer, State, Surroundings};
use crate::problem::Problem;

/// A question with more variables than this is large.
const LARGE: usize = 8;
/// The search for a tuple that touches no other open cell is short, since any tuple will do.
const CLEAN_TUPLE_NODES: u64 = 200;
/// The searches for another phrasing. Those for a large question cost more, so they are fewer.
const ATTEMPTS: usize = 24;
const ATTEMPTS_IF_LARGE: usize = 6;
/// After the first attempt a variable is added, and then one more after each so many.
const ATTEMPTS_PER_PADDING: usize = 12;
/// About so many variables of a large question start from another value.
const NUDGED: u32 = 3;

/// A random tuple of one cell that breaks nothing known on its variables. `None` is a proof.
///
/// It keeps clear of open and doubted cells on smaller scopes if it can, since they would make the
/// answer ambiguous. Only a cell that may get a plain "no" is worth touching a doubted one for.
pub fn isolate(knowledge: &Knowledge, cell: CellId, random: &mut Random) -> Option<Assignment> {
    let search = TupleSearch::new(knowledge, cell);
    let not_allowed = |state: &State| state.unsafe_cells.clone();
    let rejected = |state: &State| state.layer(Layer::Wary).rejected.clone();
    let forbidden = |state: &State| state.layer(Layer::Sure).rejected.clone();

    if search.inner_states().any(|state| state.is_open)
        && let Some(clean) = search.avoiding(not_allowed, CLEAN_TUPLE_NODES, random)
    {
        return Some(clean);
    }
    if let Some(tuple) = search.avoiding(rejected, u64::MAX, random) {
        return Some(tuple);
    }
    let has_doubts = search.inner_states().any(|state| rejected(state) != forbidden(state));
    if has_doubts && knowledge.may_reject(Layer::Sure, cell) {
        return search.avoiding(forbidden, u64::MAX, random);
    }
    None
}

/// The same question in other words, if one that `is_new` can be found.
///
/// It touches the same cells, apart from allowed ones: with other values, or else with further
/// variables, up to `size` in all.
pub fn rephrase(
    knowledge: &Knowledge,
    question: &Assignment,
    size: usize,
    is_new: impl Fn(&Assignment) -> bool,
    random: &mut Random,
) -> Option<Assignment> {
    let vocabulary = &knowledge.problem.vocabulary;
    let touched = knowledge.touched(question);
    let is_large = question.len() > LARGE;
    let attempts = if is_large { ATTEMPTS_IF_LARGE } else { ATTEMPTS };
    let room = size.saturating_sub(question.len());
    for attempt in 0..attempts {
        let mut variables = question.variables().collect_vec();
        for _ in 0..attempt.div_ceil(ATTEMPTS_PER_PADDING).min(room) {
            variables.push(VarId(random.random_range(0..vocabulary.len() as u32)));
        }
        let task = touching_just(knowledge, &variables, &touched);
        // A random start is fine for a few variables. Many stay as they are, but for a few.
        let start = if is_large { Some(nudged(vocabulary, question, random)) } else { None };
        if let Some(other) = task.search(task.short_search(), start.as_ref(), random).found()
            && is_new(&other)
        {
            return Some(other);
        }
    }
    None
}

/// Nearly the same as a large question, which seldom has other values to offer: one variable less.
pub fn shorten(
    knowledge: &Knowledge,
    question: &Assignment,
    is_new: impl Fn(&Assignment) -> bool,
    random: &mut Random,
) -> Option<Assignment> {
    let attempts = if question.len() > LARGE { LARGE } else { 0 };
    question
        .pairs()
        .sample(random, attempts)
        .map(|&(dropped, _)| question.without(&[dropped]))
        .find(|shorter| is_new(shorter) && !knowledge.open_in(shorter).is_empty())
}

/// Forbids every other cell of the scope.
pub fn exactly(knowledge: &Knowledge, cell: CellId) -> Restriction {
    let mut others = BitSet::with_capacity(knowledge.state(cell.scope).status.len());
    others.insert_range(..);
    others.remove(cell.index);
    knowledge.bias().restriction(cell.scope, others.into())
}

/// Looks for tuples of one cell.
struct TupleSearch<'k, 'a> {
    knowledge: &'k Knowledge<'a>,
    cell: CellId,
    /// The scopes on some of its variables.
    inner: Vec<ScopeId>,
}

impl<'k, 'a> TupleSearch<'k, 'a> {
    fn new(knowledge: &'k Knowledge<'a>, cell: CellId) -> Self {
        let bias = knowledge.bias();
        let scope = bias.scope(cell.scope);
        let parts = scope.subsets().filter(|subset| subset != scope);
        Self { knowledge, cell, inner: parts.filter_map(|part| bias.find(part)).collect() }
    }

    fn inner_states(&self) -> impl Iterator<Item = &State> {
        self.inner.iter().map(|&scope| self.knowledge.state(scope))
    }

    /// A tuple that touches none of the `avoided` cells of the inner scopes.
    fn avoiding(
        &self,
        avoided: impl Fn(&State) -> Arc<BitSet>,
        nodes: u64,
        random: &mut Random,
    ) -> Option<Assignment> {
        let knowledge = self.knowledge;
        let Problem { vocabulary, known, bias, .. } = knowledge.problem;
        let surroundings = self.surroundings(&avoided);
        if let Some(surroundings) = &surroundings
            && knowledge.impossible.borrow().contains(surroundings)
        {
            return None;
        }

        let mut task =
            Task::new(vocabulary, bias.scope(self.cell.scope).iter().copied()).under(known);
        task.require(&exactly(knowledge, self.cell));
        for &inner in &self.inner {
            task.require(&bias.restriction(inner, avoided(knowledge.state(inner))));
        }
        let outcome = task.search(nodes, None, random);
        if outcome == Outcome::Impossible {
            knowledge.impossible.borrow_mut().extend(surroundings);
        }
        outcome.found()
    }

    /// `None` if a proof is not worth sharing, or would rest on background knowledge.
    fn surroundings(&self, avoided: impl Fn(&State) -> Arc<BitSet>) -> Option<Surroundings> {
        let Problem { known, bias, .. } = self.knowledge.problem;
        let outer = bias.scope(self.cell.scope);
        if self.inner.is_empty() || outer.iter().any(|&variable| known.involves(variable)) {
            return None;
        }
        let bit = |variable: &VarId| 1 << outer.partition_point(|other| other < variable);
        let describe = |&inner: &ScopeId| InnerScope {
            places: bias.scope(inner).iter().map(bit).sum(),
            kind: bias.kind_index(inner),
            avoided: avoided(self.knowledge.state(inner)),
        };
        Some(Surroundings {
            kind: bias.kind_index(self.cell.scope),
            cell: self.cell.index,
            inner: self.inner.iter().map(describe).collect(),
        })
    }
}

/// The search for values of `variables` that touch `cells`, and otherwise only allowed ones.
fn touching_just<'a>(knowledge: &Knowledge<'a>, variables: &[VarId], cells: &[CellId]) -> Task<'a> {
    let Problem { vocabulary, known, bias, .. } = knowledge.problem;
    let mut task = Task::new(vocabulary, variables.iter().copied()).under(known);
    let with_any_value = |&variable: &VarId| (variable, vocabulary.domain(variable).values()[0]);
    let any_assignment = variables.iter().map(with_any_value).collect();
    let matters = |scope| !knowledge.state(scope).is_free;
    for (scope, _) in bias.touched(vocabulary, &any_assignment, matters) {
        let restriction = match cells.binary_search_by_key(&scope, |cell| cell.scope) {
            Ok(position) => exactly(knowledge, cells[position]),
            Err(_) => bias.restriction(scope, knowledge.state(scope).unsafe_cells.clone()),
        };
        task.require(&restriction);
    }
    task
}

/// `question` with a few random values.
fn nudged(vocabulary: &Vocabulary, question: &Assignment, random: &mut Random) -> Assignment {
    let mut pairs = question.pairs().to_vec();
    for (variable, value) in &mut pairs {
        if random.random_ratio(NUDGED, question.len() as u32) {
            let values = vocabulary.domain(*variable).values();
            *value = values[random.random_range(0..values.len())];
        }
    }
    pairs.into_iter().collect()
}
