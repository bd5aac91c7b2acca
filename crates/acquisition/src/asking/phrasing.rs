//! Builds a question about given cells.

use std::sync::Arc;

use querent_solver::{Random, Task};
use querent_vocabulary::{Assignment, BitSet, Restriction, VarId};
use rand::RngExt;

use crate::knowledge::{Knowledge, Layer, Spot, State, Status};

/// A random tuple of one cell that breaks nothing known on its variables. `None` is a proof.
///
/// It keeps clear of open and doubted cells on smaller scopes if it can, since they would make the
/// answer ambiguous. Only a cell that may get a plain "no" is worth touching a doubted one for.
pub fn isolate(knowledge: &Knowledge, spot: Spot, random: &mut Random) -> Option<Assignment> {
    let (bias, scope) = (knowledge.bias(), *knowledge.bias().scope(spot.0));
    let smaller =
        scope.subsets().filter(|subset| *subset != scope).filter_map(|subset| bias.find(subset));
    let smaller: Vec<_> = smaller.map(|id| (id, knowledge.state(id))).collect();
    let mut attempt = |avoided: &dyn Fn(&State) -> Arc<BitSet>, nodes| {
        let mut task = Task::new(&knowledge.problem.vocabulary, scope.iter().copied())
            .under(&knowledge.problem.known);
        task.require(&exactly(knowledge, spot));
        smaller.iter().for_each(|(id, state)| task.require(&bias.restriction(*id, avoided(state))));
        task.search(nodes, None, random).found()
    };
    let any = |status| smaller.iter().any(|(_, state)| state.status.contains(&status));
    let clean =
        any(Status::Open).then(|| attempt(&|state| state.unsafe_cells.clone(), 200)).flatten();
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
    const TRIES: usize = 24;
    let (vocabulary, bias) = (&knowledge.problem.vocabulary, knowledge.bias());
    let touched = knowledge.touched(question);
    (0..TRIES).find_map(|attempt| {
        let mut any_variable = || VarId(random.random_range(0..vocabulary.len() as u32));
        let padding: Vec<_> = (0..attempt.div_ceil(8).min(size.saturating_sub(question.len())))
            .map(|_| any_variable())
            .collect();
        let variables = question.variables().chain(padding);
        let mut task = Task::new(vocabulary, variables.clone()).under(&knowledge.problem.known);
        let any_values =
            variables.map(|variable| (variable, vocabulary.domain(variable).values()[0])).collect();
        for (scope, _) in bias.touched(vocabulary, &any_values, |_| true) {
            let state = knowledge.state(scope);
            task.require(&match touched.iter().find(|spot| spot.0 == scope) {
                Some(&spot) => exactly(knowledge, spot),
                None if attempt < TRIES / 2 => bias.restriction(scope, state.unsafe_cells.clone()),
                None => bias.restriction(scope, state.layer(Layer::Wary).rejected.clone()),
            });
        }
        // A random start is fine for a few variables. Many stay as they are, but for a few.
        let nudged = |&(variable, value): &(VarId, _)| {
            let values = vocabulary.domain(variable).values();
            (
                variable,
                if random.random_ratio(2, question.len() as u32) {
                    values[random.random_range(0..values.len())]
                } else {
                    value
                },
            )
        };
        let near: Option<Assignment> =
            (question.len() > 4).then(|| question.pairs().iter().map(nudged).collect());
        task.search(task.short_search(), near.as_ref(), random).found().filter(&is_new)
    })
}

/// Forbids every other cell of the scope.
pub fn exactly(knowledge: &Knowledge, (scope, cell): Spot) -> Restriction {
    let mut others = BitSet::with_capacity(knowledge.state(scope).status.len());
    others.insert_range(..);
    others.remove(cell);
    knowledge.bias().restriction(scope, others.into())
}
