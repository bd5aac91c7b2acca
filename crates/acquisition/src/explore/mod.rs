//! Learns rules that no language lists: counts, sums, runs and small relations.
//!
//! The [`catalogue`](crate::catalogue) has the candidates, [`evidence`] what the answers say about
//! them, and [`beliefs`] how likely each limit is. An [`Explorer`] does the first of these that applies:
//!
//! 1. After a "no", it finds the reason ([`blame`]).
//! 2. It asks outright about what is likely ([`interview`]), if the teacher takes such questions.
//! 3. It tests a likely candidate alone ([`isolate`]).
//! 4. It tests many unlikely ones at once ([`probe`]), until a number of those have passed.
//! 5. It has SAT look for what the probes could not reach ([`sleepers`]).
//! 6. It tries the rules that rest on few answers once more ([`audit`]).

mod audit;
mod beliefs;
mod blame;
mod closing;
mod evidence;
mod explorer;
mod interview;
mod isolate;
mod patience;
mod presume;
mod probe;
mod proof;
mod requirement;
mod result;
mod samples;
mod sleepers;
mod teacher;
mod theory;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::{Constraint, Network};
use rustc_hash::FxHashSet;

use crate::catalogue::{Catalogue, Extent, Growth};
use crate::inquiry::Inquiry;
use crate::knowledge::{Knowledge, Layer};
use crate::{Claims, Ending, Learned, Problem, Settings, stated};
use beliefs::Beliefs;
pub use closing::close;
use evidence::{Basis, Evidence};
use explorer::{Explorer, Goal};
use teacher::{Interruption, Teacher};
use theory::Theory;

/// It keeps a wait short, and has room for a month's roster with all its windows.
const FULL: Extent = Extent { quantities: 30_000, relations: 12_000 };
/// For closing checks, which have a few questions in any case.
const BRIEF: Extent = Extent { quantities: 3_000, relations: 1_500 };
/// The most candidates of a language that are taken along when the search goes beyond it.
const MOST_OF_A_LANGUAGE: usize = 200_000;

/// Learns with no language.
pub fn learn(inquiry: &mut Inquiry, settings: &Settings) -> Learned {
    let problem = inquiry.knowledge.problem;
    let catalogue = Catalogue::new(&problem.vocabulary, FULL);
    explore(inquiry, settings, catalogue, &problem.known, Goal::Everything)
}

/// Goes beyond a language that has not been enough. What was learned in it may rest on a rule that it
/// lacks, so that is only `believed`, and has to be shown anew.
pub fn grow(inquiry: &mut Inquiry, settings: &Settings, believed: &Learned) -> Learned {
    let problem = inquiry.knowledge.problem;
    let vocabulary = &problem.vocabulary;
    let mut catalogue = Catalogue::new(vocabulary, FULL);
    Growth { catalogue: &mut catalogue, vocabulary }
        .add_spelled(language(inquiry, &believed.confirmed));
    let mut given = problem.known.clone();
    believed.uncertain.add_to(&mut given, vocabulary, Some(&problem.bias));
    let mut learned = explore(inquiry, settings, catalogue, &given, Goal::Everything);
    learned.uncertain.extend(&believed.uncertain);
    learned
}

/// The best model from the known solutions alone.
pub fn presume(inquiry: &mut Inquiry, settings: &Settings) -> Claims {
    let Problem { vocabulary, known, solutions, .. } = inquiry.knowledge.problem;
    let evidence = Evidence::new(vocabulary, Catalogue::new(vocabulary, FULL), solutions);
    let mut theory = Theory { given: known, evidence, beliefs: Beliefs::new(settings.error_rate) };
    presume::from_the_past(&mut theory, &mut inquiry.random);
    result::claims(&theory.evidence, |_, _| true)
}

fn explore(
    inquiry: &mut Inquiry,
    settings: &Settings,
    catalogue: Catalogue,
    given: &Network,
    goal: Goal,
) -> Learned {
    let problem = inquiry.knowledge.problem;
    let mut evidence = Evidence::new(&problem.vocabulary, catalogue, &problem.solutions);
    let (accepted, rejected): (Vec<_>, Vec<_>) =
        inquiry.believed().into_iter().partition(|it| it.answer == Answer::Yes);
    // The small ones clear little that the large ones do not.
    let most = if goal == Goal::Closing { 30 } else { usize::MAX };
    for fact in
        accepted.iter().sorted_by_key(|it| std::cmp::Reverse(it.assignment.len())).take(most)
    {
        evidence.accept(&fact.assignment);
    }
    for fact in rejected.iter().filter(|_| goal == Goal::Everything) {
        evidence.reject(&fact.assignment);
    }
    let theory = Theory { given, evidence, beliefs: Beliefs::new(settings.error_rate) };
    inquiry.is_exploring = true;
    let mut explorer = Explorer::new(Teacher::new(inquiry, settings), theory, goal);
    let outcome = explorer.run();
    let is_proved = matches!(outcome, Ok(true)) && goal == Goal::Closing;
    let ending = match outcome {
        Ok(_) => Ending::Complete,
        Err(Interruption::Halt(halt)) => Ending::Halted(halt),
        Err(Interruption::Collapse(collapse)) => Ending::Collapsed(collapse),
    };
    let untested = explorer.finish(&ending);
    let evidence = &explorer.theory.evidence;
    Learned {
        confirmed: result::claims(evidence, |_, limit| result::is_sure(limit)),
        presumed: result::claims(evidence, |_, limit| limit.basis == Basis::Presumed),
        uncertain: result::claims(evidence, |_, limit| limit.basis == Basis::Doubted),
        risk: (ending == Ending::Complete && settings.error_rate > 0.0)
            .then_some(explorer.teacher.risk),
        untested,
        is_proved,
        ..Learned::empty(ending)
    }
}

/// The candidates of the language that no "yes" has ruled out, each with its prior.
fn language(
    inquiry: &Inquiry,
    believed: &Claims,
) -> Vec<(querent_oracle::Stated, querent_vocabulary::Restriction, f32)> {
    const BELIEVED: f32 = 0.6;
    const OTHER: f32 = 0.02;
    let problem = inquiry.knowledge.problem;
    let bias = &problem.bias;
    let mut knowledge = Knowledge::new(problem);
    for fact in inquiry.believed().iter().filter(|fact| fact.answer == Answer::Yes) {
        knowledge.record(&fact.assignment, Answer::Yes).expect("nothing is rejected");
    }
    let believed: FxHashSet<_> = believed.relations.iter().collect();
    let alive = bias.scope_ids().flat_map(|scope| {
        knowledge
            .state(scope)
            .layer(Layer::Sure)
            .alive
            .ones()
            .map(move |candidate| (scope, candidate))
    });
    let mut room = MOST_OF_A_LANGUAGE;
    let spelled = alive.filter_map(|(scope, candidate)| {
        let constraint: Constraint = bias.constraint(scope, candidate);
        let stated = stated(bias, constraint);
        let is_believed = believed.contains(&stated);
        room = if is_believed { room } else { room.checked_sub(1)? };
        Some((stated, bias.enforce(scope, candidate), if is_believed { BELIEVED } else { OTHER }))
    });
    spelled.collect()
}
