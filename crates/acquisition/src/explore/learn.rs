//! The ways into the search with no language, and the result that it gives.

use querent_oracle::Answer;
use querent_vocabulary::Network;
use rustc_hash::FxHashSet;

use super::evidence::Evidence;
use super::explorer::Explorer;
use super::limit::Basis;
use super::presume::from_the_past;
use super::questioner::{Interruption, Questioner};
use super::result;
use super::theory::Theory;
use crate::answers::with_answer;
use crate::catalogue::priors::language as prior;
use crate::catalogue::{self, Catalogue, Extent, Growth, Spelled};
use crate::claims::{Claims, stated};
use crate::inquiry::Inquiry;
use crate::knowledge::{Knowledge, Layer};
use crate::learned::{Ending, Learned};
use crate::problem::Problem;
use crate::second_opinion;
use crate::settings::Settings;

/// The most candidates of a language that are taken along besides those that were learned, so that a wait has a bound.
const MOST_OF_A_LANGUAGE: usize = 200_000;

/// Learns with no language.
pub fn learn(inquiry: &mut Inquiry, settings: &Settings) -> Learned {
    let Problem { vocabulary, known, .. } = inquiry.problem;
    explore(inquiry, settings, catalogue::suggested_by(vocabulary, Extent::FULL), known)
}

/// Goes beyond a language that has not been enough. What was learned in it may rest on a rule that it
/// lacks, so that is only `believed`, and has to be shown anew.
pub fn grow(inquiry: &mut Inquiry, settings: &Settings, believed: &Learned) -> Learned {
    let Problem { vocabulary, known, bias, .. } = inquiry.problem;
    let mut catalogue = catalogue::suggested_by(vocabulary, Extent::FULL);
    Growth { catalogue: &mut catalogue, vocabulary }
        .add_spelled(language(inquiry, &believed.confirmed));
    let mut given = known.clone();
    believed.uncertain.add_to(&mut given, vocabulary, Some(bias));

    let mut learned = explore(inquiry, settings, catalogue, &given);
    learned.uncertain.extend(&believed.uncertain);
    learned
}

/// The best model from the known solutions alone.
pub fn presume(inquiry: &mut Inquiry) -> Claims {
    let Problem { vocabulary, known, solutions, .. } = inquiry.problem;
    let evidence =
        Evidence::new(vocabulary, catalogue::suggested_by(vocabulary, Extent::FULL), solutions);
    let mut theory = Theory::new(known, evidence, inquiry.slips);
    from_the_past(&mut theory, &mut inquiry.random);
    result::claims(&theory.evidence, |_, _| true)
}

fn explore(
    inquiry: &mut Inquiry,
    settings: &Settings,
    mut catalogue: Catalogue,
    given: &Network,
) -> Learned {
    let Problem { vocabulary, solutions, earlier, .. } = inquiry.problem;
    let mut growth = Growth { catalogue: &mut catalogue, vocabulary };
    for family in &earlier.families {
        growth.add_limited(family);
    }
    for rule in earlier.rules.iter().filter(|_| !inquiry.accepts.rules) {
        growth.add_believed(rule);
    }

    let slips = inquiry.slips;
    let facts = inquiry.answers.believed();
    let mut evidence = Evidence::new(vocabulary, catalogue, solutions);
    evidence.accept_largest(with_answer(&facts, Answer::Yes), usize::MAX);
    for rejected in with_answer(&facts, Answer::No) {
        evidence.reject(rejected);
    }

    let mut explorer =
        Explorer::new(Questioner::new(inquiry, settings), Theory::new(given, evidence, slips));
    let ending = match explorer.run() {
        Ok(()) => Ending::Complete,
        Err(Interruption::Halt(halt)) => Ending::Halted(halt),
        Err(Interruption::Collapse(collapse)) => Ending::Collapsed(collapse),
    };
    let untested = explorer.finish(&ending);

    let evidence = &explorer.theory.evidence;
    let risk = explorer.questioner.risk + second_opinion::risk(explorer.questioner.inquiry);
    let has_risk = ending == Ending::Complete && slips.are_possible();
    Learned {
        confirmed: result::claims(evidence, |_, limit| limit.is_sure()),
        presumed: result::claims(evidence, |_, limit| limit.basis == Basis::Presumed),
        uncertain: result::claims(evidence, |_, limit| limit.basis == Basis::Doubted),
        risk: has_risk.then_some(risk),
        untested,
        is_proved: false,
        ..Learned::empty(ending)
    }
}

/// The candidates of the language that no "yes" has ruled out, each with its prior.
fn language(inquiry: &Inquiry, believed: &Claims) -> Vec<(Spelled, f32)> {
    let bias = &inquiry.problem.bias;
    let facts = inquiry.answers.believed();
    let knowledge = Knowledge::accepting(inquiry.problem, with_answer(&facts, Answer::Yes));
    let believed: FxHashSet<_> = believed.relations.iter().collect();

    let mut candidates = Vec::new();
    let mut room = MOST_OF_A_LANGUAGE;
    for scope in bias.scope_ids() {
        for candidate in knowledge.state(scope).layer(Layer::Sure).alive.ones() {
            let stated = stated(bias, bias.constraint(scope, candidate));
            let prior = if believed.contains(&stated) {
                prior::BELIEVED
            } else if room > 0 {
                room -= 1;
                prior::OTHER
            } else {
                continue;
            };
            candidates
                .push((Spelled { stated, restriction: bias.enforce(scope, candidate) }, prior));
        }
    }
    candidates
}
