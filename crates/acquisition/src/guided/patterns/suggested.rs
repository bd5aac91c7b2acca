//! Patterns that the known solutions suggest before any question: those that all of them keep,
//! though chance would have broken them.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::pattern::{Claim, Pattern};
use crate::guided::predictor::{Peers, Predictor};
use crate::knowledge::{Knowledge, Layer, Status};

/// A pattern is worth a question if its surprise is this many nats: random solutions would keep it
/// with a chance below 1%.
const LEAST_SURPRISE: f64 = 5.0;
/// Fewer scopes are as well asked one by one.
const FEWEST_SCOPES: f64 = 3.0;

/// The most surprising pattern that is `wanted`.
pub fn by_solutions(
    knowledge: &Knowledge,
    predictor: &mut Predictor,
    wanted: impl Fn(&Pattern) -> bool,
) -> Option<Pattern> {
    surprising_claims(knowledge, predictor).into_iter().find_map(|claim| {
        let scopes = claim.scopes(&knowledge.problem.vocabulary, predictor.classes())?;
        Pattern::examine(knowledge, predictor, claim, &scopes).filter(&wanted)
    })
}

/// What speaks for a claim.
#[derive(Default)]
struct Tally {
    /// The scopes on which it may hold.
    scopes: f64,
    /// How surprising it is that the known solutions keep the unproved part.
    surprise: f64,
}

/// The most surprising first.
fn surprising_claims(knowledge: &Knowledge, predictor: &Predictor) -> Vec<Claim> {
    let solutions = knowledge.problem.solutions.iter().unique().count() as f64;
    let mut tallies = FxHashMap::<_, Tally>::default();
    for &Peers { scope, count } in predictor.peers() {
        let state = knowledge.state(scope);
        let kind = knowledge.bias().kind(scope);
        for alive in state.layer(Layer::Sure).alive.ones() {
            let candidate = &kind.candidates[alive];
            let open = state.cells(Status::Open).filter(|&cell| candidate.forbids.contains(cell));
            let chance_of_breach: f64 = open.map(|cell| kind.table.share(cell)).sum();
            let surprise = -solutions * libm::log1p(-chance_of_breach);
            for &feature in predictor.classes().features_of_scope(scope) {
                let tally =
                    tallies.entry((feature, candidate.relation, &candidate.order)).or_default();
                tally.scopes += count;
                tally.surprise += count * surprise;
            }
        }
    }

    let mut ranked = Vec::new();
    for ((feature, relation, order), Tally { scopes, surprise }) in tallies {
        let may_hold_throughout = scopes == predictor.classes().size_of(feature) as f64;
        if may_hold_throughout && scopes >= FEWEST_SCOPES && surprise >= LEAST_SURPRISE {
            ranked.push((Reverse(surprise.to_bits()), Claim::whole(feature, relation, order)));
        }
    }
    ranked.into_iter().sorted().map(|(_, claim)| claim).collect()
}
