//! Patterns that the known solutions suggest before any question: those that all of them keep,
//! though chance would have broken them.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::find::{Claim, Pattern, examine, is_exhaustive};
use crate::guided::model::{Feature, Model};
use crate::knowledge::{Knowledge, Layer, Status};

/// A pattern is worth a question if random solutions keep it with a chance below e to the minus this.
const SURPRISE: f64 = 5.0;

/// The most surprising pattern that is `wanted`. The model has just been refitted.
pub fn hunch(
    knowledge: &Knowledge,
    model: &mut Model,
    wanted: impl Fn(&Pattern) -> bool,
) -> Option<Pattern> {
    let (bias, solutions) =
        (knowledge.bias(), knowledge.problem.solutions.iter().unique().count() as f64);
    // By feature and relation: on how many scopes it may hold, and how surprising the unproved part is.
    let mut tallies = FxHashMap::<_, (f64, f64)>::default();
    for &(scope, count) in &model.groups {
        let (state, kind) = (knowledge.state(scope), bias.kind(scope));
        for candidate in state.layer(Layer::Sure).alive.ones().map(|alive| &kind.candidates[alive])
        {
            let open = state.cells(Status::Open).filter(|&cell| candidate.forbids.contains(cell));
            let surprise =
                -solutions * libm::log1p(-open.map(|cell| kind.table.share(cell)).sum::<f64>());
            for &feature in &model.classes.family(model.classes.of(scope)).features {
                let tally =
                    tallies.entry((feature, candidate.relation, &candidate.order)).or_default();
                *tally = (tally.0 + count, tally.1 + count * surprise);
            }
        }
    }
    let whole = tallies.into_iter().filter(|&((feature, ..), (scopes, surprise))| {
        scopes == model.classes.sizes[feature as usize] as f64
            && scopes >= 3.0
            && surprise >= SURPRISE
    });
    let claims = whole.map(|((feature, relation, order), (_, surprise))| {
        (
            std::cmp::Reverse(surprise.to_bits()),
            Claim { feature, relation, order: order.clone(), slice: None, exceptions: Vec::new() },
        )
    });
    claims.sorted().find_map(|(_, claim)| {
        let Feature::Shape { arrays, .. } = &model.classes.features.values[claim.feature as usize]
        else {
            return None;
        };
        is_exhaustive(knowledge, model, arrays).then_some(())?;
        let scopes = model.classes.scopes_with(claim.feature).sorted_unstable().collect_vec();
        examine(knowledge, model, claim, &scopes).filter(&wanted)
    })
}
