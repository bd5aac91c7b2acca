//! The last dozen questions, which test whether the language was strong enough.
//!
//! Every inference assumes that the language can express the target. If it cannot, a "no" is blamed
//! on an innocent cell, or a rule is never met at all. Asking an inferred cell on its own scope
//! exposes the first, and solutions of the learned model expose the second.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Score, Task};
use querent_vocabulary::{Assignment, ScopeId, Value, VarId};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Problem;
use crate::asking::{Terrain, isolate};
use crate::inquiry::{Fact, Inquiry, with_answer};
use crate::knowledge::{Layer, Spot, Status};

const SPOT_CHECKS: usize = 6;

/// Each stage gives questions whose answers the model predicts, once those before are answered.
pub const STAGES: [fn(&mut Inquiry) -> Vec<Assignment>; 3] = [spot_checks, solutions, common_value];

/// A rule beyond the language tends to need many variables, so the cells whose smallest "no" is
/// largest come first.
fn spot_checks(inquiry: &mut Inquiry) -> Vec<Assignment> {
    let Inquiry { knowledge, facts, random, partial: true, .. } = inquiry else {
        return Vec::new();
    };
    let mut smallest = FxHashMap::<ScopeId, (usize, Spot)>::default();
    for fact in facts.iter().filter(|fact| fact.answer == Answer::No) {
        let touched = knowledge.touched(&fact.assignment).into_iter();
        if let Ok(spot) =
            touched.filter(|&spot| knowledge.status(spot) == Status::Forbidden).exactly_one()
        {
            let witness = (fact.assignment.len() - knowledge.bias().scope(spot.0).len(), spot);
            smallest
                .entry(spot.0)
                .and_modify(|least| *least = witness.min(*least))
                .or_insert(witness);
        }
    }
    let mut inferred =
        smallest.into_values().filter(|&(extra, _)| extra > 0).sorted().collect_vec();
    inferred.shuffle(random);
    inferred.sort_by_key(|&(extra, _)| std::cmp::Reverse(extra));
    inferred
        .into_iter()
        .take(SPOT_CHECKS)
        .filter_map(|(_, spot)| isolate(knowledge, spot, random))
        .collect()
}

/// The value that was never accepted and most often rejected, alone. It may be to blame itself.
fn common_value(inquiry: &mut Inquiry) -> Vec<Assignment> {
    if !inquiry.partial {
        return Vec::new();
    }
    let accepted: FxHashSet<_> = values(&inquiry.facts, Answer::Yes).collect();
    let rejections =
        values(&inquiry.facts, Answer::No).filter(|pair| !accepted.contains(pair)).counts();
    let alone = |&(pair, _): &(_, usize)| Assignment::from_iter([pair]);
    let unexplained = rejections
        .into_iter()
        .filter(|entry| entry.1 >= 2 && inquiry.knowledge.touched(&alone(entry)).is_empty());
    unexplained.max_by_key(|&(pair, count)| (count, pair)).iter().map(alone).collect()
}

fn values(facts: &[Fact], answer: Answer) -> impl Iterator<Item = (VarId, Value)> {
    with_answer(facts, answer).flat_map(Assignment::pairs).copied()
}

/// Solutions that lean to low values, to high ones, to one value, and to values that were never
/// accepted. Counts and sums break at such extremes. Failing a solution, the largest partial assignment that is found.
fn solutions(inquiry: &mut Inquiry) -> Vec<Assignment> {
    const NODES: u64 = 3_000;
    let Inquiry { knowledge, random, search_size: size, partial, facts, .. } = inquiry;
    let Problem { vocabulary, known, bias, .. } = knowledge.problem;
    let domain = |variable| vocabulary.domain(variable).values();
    let all = vocabulary.variables().collect_vec();
    let favourite = all
        .choose(random)
        .and_then(|&variable| domain(variable).choose(random))
        .map_or(0, |&value| value);
    let accepted: FxHashSet<_> = values(facts, Answer::Yes).collect();
    let unseen = |&variable: &VarId| {
        let values = domain(variable).iter().map(|&value| (variable, value));
        values.filter(|pair| !accepted.contains(pair)).choose(random)
    };
    let towards = |value| all.iter().map(|&variable| (variable, value)).collect();
    let leanings: [Assignment; 4] = [
        towards(i64::MIN),
        towards(i64::MAX),
        towards(favourite),
        all.iter().filter_map(unseen).collect(),
    ];
    let mut questions = Vec::new();
    for (near, left) in leanings.iter().zip((0..leanings.len()).rev()) {
        let mut variables = vocabulary.variables().collect_vec();
        variables.shuffle(random);
        variables.truncate(*size);
        let mut task = Task::new(vocabulary, variables.iter().copied()).under(known);
        knowledge.restrictions(Layer::Wary).for_each(|restriction| task.require(&restriction));
        let is_last_chance = left == 0 && questions.is_empty();
        let found = task.search(NODES, Some(near), random).found();
        questions.extend(found.or_else(|| is_last_chance.then(|| task.decide(random).found())?));
    }
    if questions.is_empty() && *partial {
        let score = |status: &Status| {
            if *status == Status::Allowed { Score::default() } else { Score::BARRED }
        };
        let restricted = bias.scope_ids().filter(|&scope| knowledge.state(scope).is_restricted);
        let by_state = restricted.map(|scope| knowledge.state_id(scope)).unique();
        let scores: FxHashMap<_, Vec<_>> = by_state
            .map(|id| (id, knowledge.state_with_id(id).status.iter().map(score).collect()))
            .collect();
        let climb = Climb {
            vocabulary,
            known,
            landscape: &Terrain(bias, |scope| {
                scores.get(&knowledge.state_id(scope)).map(Vec::as_slice)
            }),
            variables: &vocabulary.variables().collect_vec(),
            budget: f32::INFINITY,
            size: *size,
            complete: true,
            rounds: 0,
        };
        questions.extend(
            (0..2)
                .map(|_| climb.run(&Assignment::default(), &[], random))
                .filter(|found| !found.is_empty()),
        );
    }
    questions
}
