//! Builds a question about given cells.

use std::sync::Arc;

use querent_solver::{Outcome, Random, Task};
use querent_vocabulary::{Assignment, BitSet, Restriction, VarId};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::knowledge::{Knowledge, Layer, Spot, State};

/// A question with more variables than this is large.
const LARGE: usize = 8;

/// A random tuple of one cell that breaks nothing known on its variables. `None` is a proof.
///
/// It keeps clear of open and doubted cells on smaller scopes if it can, since they would make the
/// answer ambiguous. Only a cell that may get a plain "no" is worth touching a doubted one for.
pub fn isolate(knowledge: &Knowledge, spot: Spot, random: &mut Random) -> Option<Assignment> {
    let (bias, scope) = (knowledge.bias(), *knowledge.bias().scope(spot.0));
    let smaller =
        scope.subsets().filter(|subset| *subset != scope).filter_map(|subset| bias.find(subset));
    let smaller: Vec<_> = smaller.map(|id| (id, knowledge.state(id))).collect();
    // Scopes that are alike, with like scopes inside, share a proof that there is no such tuple.
    let known = &knowledge.problem.known;
    let is_plain = scope.iter().all(|&variable| !known.involves(variable));
    let mut attempt = |avoided: &dyn Fn(&State) -> Arc<BitSet>, nodes| {
        let mut task = Task::new(&knowledge.problem.vocabulary, scope.iter().copied()).under(known);
        let mut likeness = (bias.kind_index(spot.0), spot.1, Vec::new());
        task.require(&exactly(knowledge, spot));
        for (id, state) in &smaller {
            let places = bias
                .scope(*id)
                .iter()
                .map(|variable| 1 << scope.partition_point(|other| other < variable))
                .sum();
            likeness.2.push((places, bias.kind_index(*id), avoided(state)));
            task.require(&bias.restriction(*id, avoided(state)));
        }
        let is_shared = is_plain && !smaller.is_empty();
        if is_shared && knowledge.impossible.borrow().contains(&likeness) {
            return None;
        }
        let outcome = task.search(nodes, None, random);
        knowledge
            .impossible
            .borrow_mut()
            .extend((is_shared && outcome == Outcome::Impossible).then_some(likeness));
        outcome.found()
    };
    let any_open = smaller.iter().any(|(_, state)| state.is_open);
    let clean = any_open.then(|| attempt(&|state| state.unsafe_cells.clone(), 200)).flatten();
    clean.or_else(|| attempt(&|state| state.layer(Layer::Wary).rejected.clone(), u64::MAX)).or_else(
        || {
            let doubts = smaller.iter().any(|(_, state)| {
                state.layer(Layer::Sure).rejected != state.layer(Layer::Wary).rejected
            });
            let worthwhile = doubts && knowledge.state(spot.0).may_reject(Layer::Sure, spot.1);
            worthwhile
                .then(|| attempt(&|state| state.layer(Layer::Sure).rejected.clone(), u64::MAX))
                .flatten()
        },
    )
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
    let (vocabulary, bias) = (&knowledge.problem.vocabulary, knowledge.bias());
    let (touched, is_large) = (knowledge.touched(question), question.len() > LARGE);
    (0..if is_large { 6 } else { 24usize }).find_map(|attempt| {
        let padding = attempt.div_ceil(12).min(size.saturating_sub(question.len()));
        let padding: Vec<_> =
            (0..padding).map(|_| VarId(random.random_range(0..vocabulary.len() as u32))).collect();
        let variables = question.variables().chain(padding);
        let mut task = Task::new(vocabulary, variables.clone()).under(&knowledge.problem.known);
        let any_values =
            variables.map(|variable| (variable, vocabulary.domain(variable).values()[0])).collect();
        for (scope, _) in
            bias.touched(vocabulary, &any_values, |scope| !knowledge.state(scope).is_free)
        {
            task.require(&match touched.binary_search_by_key(&scope, |spot| spot.0) {
                Ok(at) => exactly(knowledge, touched[at]),
                Err(_) => bias.restriction(scope, knowledge.state(scope).unsafe_cells.clone()),
            });
        }
        // A random start is fine for a few variables. Many stay as they are, but for a few.
        let nudged = |&(variable, value): &(VarId, _)| {
            let values = vocabulary.domain(variable).values();
            (
                variable,
                if random.random_ratio(3, question.len() as u32) {
                    values[random.random_range(0..values.len())]
                } else {
                    value
                },
            )
        };
        let near: Option<Assignment> =
            is_large.then(|| question.pairs().iter().map(nudged).collect());
        task.search(task.short_search(), near.as_ref(), random).found().filter(&is_new)
    })
}

/// Nearly the same as a large question, which seldom has other values to offer: one variable less.
pub fn shorten(
    knowledge: &Knowledge,
    question: &Assignment,
    is_new: impl Fn(&Assignment) -> bool,
    random: &mut Random,
) -> Option<Assignment> {
    let dropped = question.pairs().sample(random, if question.len() > LARGE { LARGE } else { 0 });
    dropped
        .map(|&(variable, _)| question.without(&[variable]))
        .find(|shorter| is_new(shorter) && !knowledge.open_in(shorter).is_empty())
}

/// Forbids every other cell of the scope.
pub fn exactly(knowledge: &Knowledge, (scope, cell): Spot) -> Restriction {
    let mut others = BitSet::with_capacity(knowledge.state(scope).status.len());
    others.insert_range(..);
    others.remove(cell);
    knowledge.bias().restriction(scope, others.into())
}
