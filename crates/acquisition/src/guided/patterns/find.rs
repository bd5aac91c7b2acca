//! Finds the patterns that the answers have begun to show.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use querent_vocabulary::ScopeId;
use rustc_hash::FxHashMap;

use super::pattern::{Claim, Pattern, Slice, Standing};
use crate::guided::predictor::{Feature, Peers, Predictor, Trait};
use crate::knowledge::Knowledge;

/// So many of the most promising claims are looked at closely, which takes a pass over their scopes.
const SHORTLIST: usize = 6;
/// A candidate with no more chance than this adds nothing to a claim.
const NEGLIGIBLE: f64 = 0.2;
/// One constraint is no pattern yet, and one open cell is as well asked alone.
const FEWEST_PROVED: f64 = 2.0;
const FEWEST_OPEN_CELLS: f64 = 2.0;
/// The share of its scopes on which a claim has to be expected. It is low, since a slice may hold.
const LEAST_SHARE: f64 = 0.4;
/// Claims are ranked by their open cells times this power of that share, so that one which holds
/// throughout beats a wider one which only has it as a part.
const SHARE_POWER: i32 = 8;

/// The first pattern that is `wanted`, trying those first that would settle the most. Each whole
/// pattern is followed by its slices.
pub fn by_answers(
    knowledge: &Knowledge,
    predictor: &mut Predictor,
    wanted: impl Fn(&Pattern) -> bool,
) -> Option<Pattern> {
    for claim in shortlist(knowledge, predictor) {
        let Some(scopes) = claim.scopes(&knowledge.problem.vocabulary, predictor.classes()) else {
            continue;
        };
        let whole = Pattern::examine(knowledge, predictor, claim.clone(), &scopes);
        if let Some(pattern) = whole.filter(&wanted) {
            return Some(pattern);
        }
        for (slice, scopes) in
            slices(knowledge, predictor.classes().feature(claim.feature), &scopes)
        {
            let claim = Claim { slice: Some(slice), ..claim.clone() };
            if let Some(pattern) =
                Pattern::examine(knowledge, predictor, claim, &scopes).filter(&wanted)
            {
                return Some(pattern);
            }
        }
    }
    None
}

/// Cuts `scopes` along the first axis on which their `feature` keeps the variables in step.
fn slices(
    knowledge: &Knowledge,
    feature: &Feature,
    scopes: &[ScopeId],
) -> BTreeMap<Slice, Vec<ScopeId>> {
    let mut slices = BTreeMap::<_, Vec<_>>::new();
    let Feature::Shape { traits, .. } = feature else { return slices };
    let axis = traits.iter().find_map(|&shared| match shared {
        Trait::Same { axis } | Trait::Apart { axis, .. } => Some(axis),
        _ => None,
    });
    let Some(axis) = axis else { return slices };
    for &scope in scopes {
        let first = knowledge.bias().scope(scope)[0];
        let index = knowledge.problem.vocabulary.indices(first)[axis];
        slices.entry(Slice { axis, index }).or_default().push(scope);
    }
    slices
}

/// What speaks for a claim.
#[derive(Default)]
struct Tally {
    /// The scopes on which it is expected to hold, and those on which it is proved.
    expected: f64,
    proved: f64,
    /// The cells that it is expected to settle.
    open_cells: f64,
}

/// The claims that are proved on some scopes, and are expected on a good part of the rest.
fn shortlist(knowledge: &Knowledge, predictor: &mut Predictor) -> Vec<Claim> {
    let mut tallies = FxHashMap::<_, Tally>::default();
    for Peers { scope, count } in predictor.peers().to_vec() {
        for (number, candidate) in knowledge.bias().kind(scope).candidates.iter().enumerate() {
            let (chance, open_cells) = match Standing::of(knowledge, predictor, scope, number) {
                Standing::Proved => (1.0, 0),
                Standing::Open { chance, open_cells, .. } if chance > NEGLIGIBLE => {
                    (chance, open_cells)
                }
                _ => continue,
            };
            for &feature in predictor.classes().features_of_scope(scope) {
                let tally =
                    tallies.entry((feature, candidate.relation, &candidate.order)).or_default();
                tally.expected += chance * count;
                tally.open_cells += chance * count * open_cells as f64;
                if open_cells == 0 && knowledge.state(scope).is_restricted {
                    tally.proved += count;
                }
            }
        }
    }

    let mut ranked = Vec::new();
    for ((feature, relation, order), tally) in tallies {
        let share = tally.expected / predictor.classes().size_of(feature) as f64;
        if tally.proved >= FEWEST_PROVED
            && tally.open_cells >= FEWEST_OPEN_CELLS
            && share >= LEAST_SHARE
        {
            let promise = tally.open_cells * share.powi(SHARE_POWER);
            ranked.push((Reverse(promise.to_bits()), Claim::whole(feature, relation, order)));
        }
    }
    ranked.into_iter().k_smallest(SHORTLIST).map(|(_, claim)| claim).collect()
}
