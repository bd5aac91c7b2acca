//! Compares a result with what a simulated teacher had in mind.

use std::time::{Duration, Instant};

use querent_acquisition::Problem;
use querent_plugin::Reference;
use querent_solver::{Outcome, Random, Task, escape};
use querent_vocabulary::Network;
use rand::SeedableRng;
use serde::Serialize;

use crate::{Example, Model};

/// How long the comparison may take. It has no bearing on the run, so the clock can limit it.
const PATIENCE: Duration = Duration::from_secs(10);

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

type Fault = fn(Example) -> Verdict;

pub fn verify(learned: &Model, reference: &Reference) -> Verdict {
    let Problem { vocabulary, known, .. } = &*learned.problem;
    let read = |statements: &[String]| {
        let mut network = Network::new(vocabulary);
        statements
            .iter()
            .try_for_each(|statement| network.add(vocabulary, statement))
            .map(|()| network)
    };
    let Reference::Network { sure, unsure } = reference else { return Verdict::Undecided };
    let (Ok(sure), Ok(unsure)) = (read(sure), read(unsure)) else {
        return Verdict::Undecided;
    };
    let background = Task::new(vocabulary, vocabulary.variables()).under(known);
    let target = background.clone().under(&sure);
    let wary_target = target.clone().under(&unsure);
    let finished = learned.is_complete();
    let mut model = background.under(&learned.confirmed.network);
    if finished {
        model = model.under(&learned.presumed.network);
    }
    let wary_model = model.clone().under(&learned.uncertain.network);

    let (too_strict, too_lax): (Fault, Fault) = (Verdict::TooStrict, Verdict::TooLax);
    let checks = [
        (true, &target, &model, too_strict),
        (finished && !learned.uncertain.network.is_empty(), &wary_target, &wary_model, too_strict),
        (finished, &wary_model, &wary_target, too_lax),
        (finished && !unsure.is_empty(), &model, &target, too_lax),
    ];
    // Whoever stops a run is waiting for it.
    let deadline = Instant::now() + if finished { PATIENCE } else { PATIENCE / 10 };
    let random = &mut Random::seed_from_u64(0);
    let fault =
        checks.into_iter().filter(|check| check.0).find_map(|(_, premises, conclusions, fault)| {
            match escape(premises, conclusions, || Instant::now() < deadline, random) {
                Outcome::Found(witness) => Some(fault(Example::new(vocabulary, &witness))),
                Outcome::GaveUp => Some(Verdict::Undecided),
                Outcome::Impossible => None,
            }
        });
    fault.unwrap_or(if finished { Verdict::Equivalent } else { Verdict::Sound })
}
