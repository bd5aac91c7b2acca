//! Makes a model of what a run has learned.

use std::sync::Arc;

use querent_acquisition::{Ending, Learned, Problem};
use querent_model::Model;
use querent_vocabulary::Vocabulary;

use super::answered::Answered;
use super::caveats;
use super::start::Start;

/// `learned` has what the `start` adds to it.
pub fn of(
    vocabulary: &Arc<Vocabulary>,
    problem: &Arc<Problem>,
    start: &Arc<Start>,
    learned: &Learned,
) -> Model {
    let is_finished = learned.ending == Ending::Complete;
    let has_answers =
        !(learned.answers.is_empty() && learned.rules.is_empty() && learned.limits.is_empty());
    let bias = Some(&problem.bias);
    Model {
        vocabulary: vocabulary.clone(),
        known: start.known.clone(),
        confirmed: learned.confirmed.network(vocabulary, bias),
        presumed: learned.presumed.network(vocabulary, bias),
        uncertain: learned.uncertain.network(vocabulary, bias),
        wishes: start.wishes.clone(),
        is_finished,
        // What the known solutions alone suggest is enforced, since there is nothing else.
        trusts_presumed: is_finished || !has_answers,
        caveats: caveats::all(problem, learned, &start.caveats),
        basis: Some(Arc::new(Answered::new(problem.clone(), learned.clone(), start.clone()))),
    }
}
