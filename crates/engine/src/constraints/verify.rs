//! Compares a result with what a simulated teacher had in mind.

use std::time::{Duration, Instant};

use querent_model::{Example, Model};
use querent_ontology::Stop;
use querent_plugin::Reference;
use querent_solver::{Outcome, Random, Task, escape};
use querent_vocabulary::{Network, Vocabulary};
use rand::SeedableRng;
use serde::Serialize;

/// How long the comparison may take. It has no bearing on the run, so the clock can limit it.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same after a run that was stopped, since whoever stops a run is waiting for it.
const PATIENCE_IF_STOPPED: Duration = Duration::from_secs(1);

/// How a result compares with the teacher's target.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "verdict", content = "witness", rename_all = "snake_case")]
pub enum Verdict {
    /// The model has the target's solutions, and the uncertain constraints are the teacher's doubts.
    Equivalent,
    /// The run ended early, and all that it learned follows from the target.
    Sound,
    /// The target allows this assignment, and the model does not.
    TooStrict(Example),
    /// The model allows this assignment, and the target does not.
    TooLax(Example),
    /// The solver gave up, or the teacher's target could not be read.
    Undecided,
}

/// That whatever meets the `premises` meets the `conclusions`.
struct Implication<'t, 'a> {
    premises: &'t Task<'a>,
    conclusions: &'t Task<'a>,
    /// What it means if something does not.
    fault: fn(Example) -> Verdict,
}

/// `stop` can end the comparison for a run that has finished.
pub fn verify(learned: &Model, reference: &Reference, stop: &Stop) -> Verdict {
    let Model { vocabulary, known, is_finished, .. } = learned;
    let Reference::Network { sure, unsure } = reference else { return Verdict::Undecided };
    let Some(sure) = network(vocabulary, sure) else { return Verdict::Undecided };
    let Some(unsure) = network(vocabulary, unsure) else { return Verdict::Undecided };
    let is_finished = *is_finished;

    let background = Task::new(vocabulary, vocabulary.variables()).under(known);
    let target = background.clone().under(&sure);
    let wary_target = target.clone().under(&unsure);
    let mut model = background.under(&learned.confirmed);
    if is_finished {
        model = model.under(&learned.presumed);
    }
    let wary_model = model.clone().under(&learned.uncertain);

    let not_too_strict = |target, model| Implication {
        premises: target,
        conclusions: model,
        fault: Verdict::TooStrict,
    };
    let not_too_lax = |target, model| Implication {
        premises: model,
        conclusions: target,
        fault: Verdict::TooLax,
    };
    let mut implications = vec![not_too_strict(&target, &model)];
    if is_finished {
        if !learned.uncertain.is_empty() {
            implications.push(not_too_strict(&wary_target, &wary_model));
        }
        implications.push(not_too_lax(&wary_target, &wary_model));
        if !unsure.is_empty() {
            implications.push(not_too_lax(&target, &model));
        }
    }

    let deadline = Instant::now() + if is_finished { PATIENCE } else { PATIENCE_IF_STOPPED };
    let goes_on = || Instant::now() < deadline && !(is_finished && stop());
    let random = &mut Random::seed_from_u64(0);
    for Implication { premises, conclusions, fault } in implications {
        match escape(premises, conclusions, goes_on, random) {
            Outcome::Found(witness) => return fault(Example::new(vocabulary, &witness)),
            Outcome::GaveUp => return Verdict::Undecided,
            Outcome::Impossible => {}
        }
    }
    if is_finished { Verdict::Equivalent } else { Verdict::Sound }
}

fn network(vocabulary: &Vocabulary, statements: &[String]) -> Option<Network> {
    let mut network = Network::new(vocabulary);
    for statement in statements {
        network.add(vocabulary, statement).ok()?;
    }
    Some(network)
}
