//! Questions that the learned model accepts, in case it allows too much.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_solver::{Climb, Task};
use querent_vocabulary::{Assignment, Value, VarId};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::answers::Answers;
use crate::inquiry::Inquiry;
use crate::knowledge::Layer;
use crate::landscape::{CellScores, only_allowed};
use crate::problem::Problem;

/// The search for each solution is kept short, since a check can be done without.
const NODES: u64 = 3_000;
/// The partial assignments that stand in for the solutions of a model that has none.
const PARTIAL_SOLUTIONS: usize = 2;
/// A value that was rejected just once was probably a bystander.
const LEAST_REJECTIONS: usize = 2;

/// Solutions that lean to extremes, where counts and sums break. Failing a solution, the largest
/// partial assignments that are found.
pub fn at_extremes(inquiry: &mut Inquiry) -> Vec<Assignment> {
    let Problem { vocabulary, known, .. } = inquiry.problem;
    let extremes = extremes(inquiry);
    let random = &mut inquiry.random;
    let mut questions = Vec::new();
    for (number, extreme) in extremes.iter().enumerate() {
        let mut variables = vocabulary.variables().collect_vec();
        variables.shuffle(random);
        variables.truncate(inquiry.search_size);
        let mut task = Task::new(vocabulary, variables.iter().copied()).under(known);
        inquiry.knowledge.restrict(&mut task, Layer::Wary);

        let mut found = task.search(NODES, Some(extreme), random).found();
        let is_last_chance = number + 1 == extremes.len() && questions.is_empty();
        if found.is_none() && is_last_chance {
            found = task.decide(random).found();
        }
        questions.extend(found);
    }
    if questions.is_empty() && inquiry.accepts.partial {
        return partial_solutions(inquiry);
    }
    questions
}

/// The value that was never accepted and most often rejected, alone. It may be to blame itself.
pub fn suspect_value(inquiry: &mut Inquiry) -> Vec<Assignment> {
    if !inquiry.accepts.partial {
        return Vec::new();
    }
    let accepted: FxHashSet<_> = values(&inquiry.answers, Answer::Yes).collect();
    let rejections =
        values(&inquiry.answers, Answer::No).filter(|pair| !accepted.contains(pair)).counts();
    let alone = |pair| Assignment::from_iter([pair]);
    let is_unexplained = |pair| inquiry.knowledge.touched(&alone(pair)).is_empty();
    let most_rejected = rejections
        .into_iter()
        .filter(|&(pair, count)| count >= LEAST_REJECTIONS && is_unexplained(pair))
        .max_by_key(|&(pair, count)| (count, pair));
    most_rejected.into_iter().map(|(pair, _)| alone(pair)).collect()
}

/// What to lean to: low values, high ones, one value, and values that were never accepted.
fn extremes(inquiry: &mut Inquiry) -> [Assignment; 4] {
    let vocabulary = &inquiry.problem.vocabulary;
    let random = &mut inquiry.random;
    let variables = vocabulary.variables().collect_vec();
    let domain = |variable| vocabulary.domain(variable).values();
    let one_value = variables.choose(random).and_then(|&variable| domain(variable).choose(random));
    let one_value = one_value.copied().unwrap_or(0);

    let accepted: FxHashSet<_> = values(&inquiry.answers, Answer::Yes).collect();
    let never_accepted = |&variable: &VarId| {
        let pairs = domain(variable).iter().map(|&value| (variable, value));
        pairs.filter(|pair| !accepted.contains(pair)).choose(random)
    };
    let all_at = |value| variables.iter().map(|&variable| (variable, value)).collect();
    [
        all_at(Value::MIN),
        all_at(Value::MAX),
        all_at(one_value),
        variables.iter().filter_map(never_accepted).collect(),
    ]
}

fn partial_solutions(inquiry: &mut Inquiry) -> Vec<Assignment> {
    let Problem { vocabulary, known, bias, .. } = inquiry.problem;
    let knowledge = &inquiry.knowledge;
    let mut by_state = FxHashMap::default();
    for scope in knowledge.restricted_scopes() {
        by_state
            .entry(knowledge.state_id(scope))
            .or_insert_with(|| only_allowed(knowledge.state(scope)));
    }
    let of_scope = |scope| by_state.get(&knowledge.state_id(scope)).map(Vec::as_slice);
    let climb = Climb {
        vocabulary,
        known,
        landscape: &CellScores { bias, of_scope },
        variables: &vocabulary.variables().collect_vec(),
        budget: f32::INFINITY,
        size: inquiry.search_size,
        complete: true,
        rounds: 0,
    };
    (0..PARTIAL_SOLUTIONS)
        .map(|_| climb.run(&Assignment::default(), &[], &mut inquiry.random))
        .filter(|found| !found.is_empty())
        .collect()
}

fn values(answers: &Answers, answer: Answer) -> impl Iterator<Item = (VarId, Value)> {
    answers.that_got(answer).flat_map(Assignment::pairs).copied()
}
