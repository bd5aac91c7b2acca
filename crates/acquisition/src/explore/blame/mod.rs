//! Finds the reason for a "no".
//!
//! Its suspects are halved until one stands out. That one then stands [`trial`] without its rivals.
//! If no suspect is left, the rejection is [`unlisted`]: it is shrunk, and the catalogue grows.

mod trial;
mod unlisted;

use querent_oracle::{Answer, Halt};
use querent_vocabulary::Assignment;
use rand::seq::IteratorRandom;

use super::beliefs::{LIKELY, Suspect, mass};
use super::interview::Interview;
use super::isolate::Draft;
use super::part::weightiest_part;
use super::questioner::{Interruption, Questioner};
use super::requirement::Within;
use super::theory::Theory;
use crate::answers::Fact;
use crate::chance::half_of;
use crate::inquiry::Inquiry;
use unlisted::{UNLISTED, Widening};

/// A suspect that has this share of the weight is tried alone, since halving would do no better.
const STANDS_OUT: f32 = 0.4;
/// Where parts cannot be asked: the suspects that a half is built from, and the steps to reach each. They bound the wait.
const MOST_TRIED: usize = 200;
const STEPS: usize = 30;
/// Such a half is worth asking if it has less than this share of the weight.
const CLEARER: f32 = 0.8;

/// Asks until `rejected` is explained or taken back, or a clearer rejection is found.
pub fn investigate(
    questioner: &mut Questioner,
    theory: &mut Theory,
    interview: &mut Interview,
    rejected: &Assignment,
) -> Result<(), Interruption> {
    let is_partial = questioner.inquiry.accepts.partial;
    let mut rejected = marked_part(questioner, theory, rejected)?;
    let mut widening = Widening::new(is_partial);
    while questioner.inquiry.answers.verdict(&rejected) == Some(Answer::No)
        && theory.evidence.explanation(&rejected).is_none()
    {
        let mut suspects = theory.suspects(&rejected);
        if suspects.is_empty() || !widening.is_exhausted() && mass(&suspects) < UNLISTED {
            rejected = widening.step(questioner, theory, rejected)?;
            continue;
        }
        if interview.explain(questioner, theory, &suspects)? {
            continue;
        }

        let has_plainest = !is_partial && put_the_plainest_first(theory, &mut suspects);
        let stands_out = has_plainest || suspects[0].weight >= STANDS_OUT * mass(&suspects);
        let news = if !stands_out
            && let Some(half) = halve(questioner.inquiry, theory, &rejected, &suspects)
        {
            Some(Fact { answer: questioner.ask(theory, &half)?, assignment: half })
        } else {
            trial::hold(questioner, theory, Draft { assignment: rejected.clone(), suspects })?
        };
        match news {
            Some(Fact { answer: Answer::No, assignment }) => {
                rejected = marked_part(questioner, theory, &assignment)?
            }
            Some(Fact { answer: Answer::Yes, assignment }) => widening.note_clearing(assignment),
            _ => {}
        }
    }
    Ok(())
}

/// The part that the teacher pointed at, if it is rejected on its own; or else all. Marks are only hints.
fn marked_part(
    questioner: &mut Questioner,
    theory: &mut Theory,
    rejected: &Assignment,
) -> Result<Assignment, Halt> {
    if let Some(marked) = questioner.inquiry.answers.marked(rejected).cloned()
        && questioner.ask(theory, &marked)? == Answer::No
    {
        return Ok(marked);
    }
    Ok(rejected.clone())
}

/// In a whole assignment, a rule can hardly be broken without those that follow from it. So of the
/// likely suspects, the most plausible is tried first. Says whether there is one.
fn put_the_plainest_first(theory: &Theory, suspects: &mut [Suspect]) -> bool {
    let merit = |position: usize| {
        theory.beliefs.merit(suspects[position].candidate(), suspects[position].estimate)
    };
    let likely =
        (0..suspects.len()).filter(|&position| suspects[position].estimate.chance >= LIKELY);
    let Some(plainest) = likely.rev().max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
    else {
        return false;
    };
    suspects[..=plainest].rotate_right(1);
    true
}

/// A new question with about half the chance of a "no". With much weight that is far less than half
/// of it, since there may be several reasons, and one is enough.
fn halve(
    inquiry: &mut Inquiry,
    theory: &Theory,
    rejected: &Assignment,
    suspects: &[Suspect],
) -> Option<Assignment> {
    let target = half_of(mass(suspects));
    let half = if inquiry.accepts.partial {
        weightiest_part(&theory.evidence, rejected, suspects, target, inquiry.search_size)
    } else {
        solution_with_some(inquiry, theory, suspects, target)?
    };
    (!half.is_empty() && inquiry.answers.is_new(&half)).then_some(half)
}

/// Changes a solution to have the weightiest of `suspects`, up to a total weight of `target`.
fn solution_with_some(
    inquiry: &mut Inquiry,
    theory: &Theory,
    suspects: &[Suspect],
    target: f32,
) -> Option<Assignment> {
    let evidence = &theory.evidence;
    let mut repair = theory.repair();
    repair.start_from(evidence.solutions().choose(&mut inquiry.random)?);
    let mut total = 0.0;
    for Suspect { excess, weight, .. } in suspects.iter().take(MOST_TRIED) {
        let fits = total == 0.0 || total + weight / 2.0 <= target;
        if fits && repair.attempt(Within::reaching(evidence, *excess), STEPS, &mut inquiry.random) {
            total += weight;
        }
    }
    let draft = Draft::new(theory, repair.assignment());
    let is_clearer = total > 0.0 && mass(&draft.suspects) < CLEARER * mass(suspects);
    is_clearer.then_some(draft.assignment)
}
