//! The checks of a model that is complete in its language.
//!
//! A rule that the language lacks can spoil it in two ways. The model may allow too much, which whole
//! solutions show ([`survey`]). Or a relation of the language may have stood in for the rule, and
//! forbid too much ([`forbids_too_much`]).

mod survey;

use querent_oracle::{Answer, Halt};
use querent_solver::{Outcome, Task};
use querent_vocabulary::Network;

use super::learn::grow;
use super::patience::Patience;
use crate::audit::{forbids_too_much, is_firmly_accepted};
use crate::claims::Claims;
use crate::collapse;
use crate::inquiry::Inquiry;
use crate::learned::{Ending, Learned};
use crate::problem::Problem;
use crate::settings::Settings;
use survey::{Survey, Verdict};

/// Looks for a rule beyond the language that `learned` is complete in, and learns on if there is one.
pub fn close(inquiry: &mut Inquiry, settings: &Settings, learned: Learned) -> Learned {
    let patience = Patience::for_closing(inquiry, settings);
    let model =
        network(inquiry.problem, &[&learned.confirmed, &learned.presumed, &learned.uncertain]);
    if settings.grow && has_no_solution(inquiry, &model) {
        return seek_a_solution(inquiry, settings, patience, learned);
    }

    let (mut verdict, untested) = Survey::new(inquiry, settings, patience, &model).run();
    if let Verdict::Passed = verdict {
        verdict = match forbids_too_much(inquiry, &learned.confirmed, patience.audits) {
            Ok(false) => Verdict::Passed,
            Ok(true) => Verdict::Failed,
            Err(halt) => Verdict::Halted(halt),
        };
    }

    match verdict {
        Verdict::Passed => {
            let is_seen_whole = inquiry.question_size >= inquiry.problem.vocabulary.len();
            Learned { untested, is_proved: is_seen_whole, ..learned }
        }
        Verdict::Halted(Halt::Stopped(_)) if settings.may_skip_closing => {
            Learned { untested, is_proved: false, ..learned }
        }
        Verdict::Halted(halt) => learned.halted(halt),
        Verdict::Failed if settings.grow => grow(inquiry, settings, &learned),
        Verdict::Failed => collapse::investigate(inquiry, None, Vec::new()),
    }
}

/// No whole solution can put a model without one to the test, so each of its rules has to be shown anew.
/// Where parts cannot be asked, that takes a first "yes", which can only be guessed at.
fn seek_a_solution(
    inquiry: &mut Inquiry,
    settings: &Settings,
    patience: Patience,
    learned: Learned,
) -> Learned {
    if !inquiry.accepts.partial {
        match guess_a_solution(inquiry, patience.probes + patience.audits) {
            Ok(true) => {}
            Ok(false) => return learned,
            Err(halt) => return learned.halted(halt),
        }
    }
    let grown = grow(inquiry, settings, &learned);
    let model = network(inquiry.problem, &[&grown.confirmed, &grown.uncertain]);
    let agrees = grown.ending == Ending::Complete && has_no_solution(inquiry, &model);
    if agrees { learned } else { grown }
}

/// Says whether one of so many guesses was accepted.
fn guess_a_solution(inquiry: &mut Inquiry, guesses: usize) -> Result<bool, Halt> {
    let Problem { vocabulary, known, .. } = inquiry.problem;
    let task = Task::new(vocabulary, vocabulary.variables()).under(known);
    for _ in 0..guesses {
        if let Some(guess) = task.decide(&mut inquiry.random).found()
            && is_firmly_accepted(inquiry, &guess)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What is known, and all of `claims`.
fn network(problem: &Problem, claims: &[&Claims]) -> Network {
    let mut network = problem.known.clone();
    for claims in claims {
        claims.add_to(&mut network, &problem.vocabulary, Some(&problem.bias));
    }
    network
}

fn has_no_solution(inquiry: &mut Inquiry, model: &Network) -> bool {
    let vocabulary = &inquiry.problem.vocabulary;
    if inquiry.answers.that_got(Answer::Yes).any(|accepted| accepted.len() == vocabulary.len()) {
        return false;
    }
    let task = Task::new(vocabulary, vocabulary.variables()).under(model);
    task.decide(&mut inquiry.random) == Outcome::Impossible
}
