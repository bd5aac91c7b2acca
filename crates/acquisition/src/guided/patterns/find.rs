//! Finds patterns: one relation, on all the scopes that share a feature.

use std::cmp::Reverse;

use itertools::Itertools;
use querent_vocabulary::{RelationId, ScopeId};
use rustc_hash::FxHashMap;

use crate::guided::model::traits::Trait;
use crate::guided::model::{Feature, Model};
use crate::knowledge::{Knowledge, Layer, Spot, Status};

/// The most exceptions that a sentence lists.
const EXCEPTIONS: usize = 3;
/// So many of the most promising features are looked at closely.
const SHORTLIST: usize = 6;

/// Where a pattern holds, and what it says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Claim {
    pub feature: u32,
    pub relation: RelationId,
    /// For each letter of the relation, a place in the scope.
    pub order: Vec<usize>,
    /// Only where the first variable has this index on this axis.
    pub slice: Option<(usize, usize)>,
    /// The scopes on which it is known not to hold.
    pub exceptions: Vec<ScopeId>,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub claim: Claim,
    /// Each scope, and its candidate.
    pub members: Vec<(ScopeId, usize)>,
    /// For each member that is not yet proved: its least likely cell, and the chance that it holds.
    pub unproved: Vec<(Spot, f64)>,
}

/// How one candidate stands on a scope.
#[derive(Clone, Copy)]
enum Standing {
    Refuted,
    Proved,
    /// With the chance that it holds, its least likely open cell, and how many are open.
    Open(f64, usize, usize),
}

impl Pattern {
    /// The mean chance of the members that are not yet proved.
    pub fn confidence(&self) -> f64 {
        self.unproved.iter().map(|(_, chance)| chance).sum::<f64>() / self.unproved.len() as f64
    }
}

/// The first pattern that is `wanted`, trying those first that would settle the most. Each whole
/// pattern is followed by its slices. The model has just been refitted.
pub fn find(
    knowledge: &Knowledge,
    model: &mut Model,
    wanted: impl Fn(&Pattern) -> bool,
) -> Option<Pattern> {
    shortlist(knowledge, model).into_iter().find_map(|claim| {
        let Feature::Shape { arrays, traits } =
            model.classes.features.values[claim.feature as usize].clone()
        else {
            return None;
        };
        if !is_exhaustive(knowledge, model, &arrays) {
            return None;
        }
        let scopes = model.classes.scopes_with(claim.feature).sorted_unstable().collect_vec();
        let sliceable =
            traits.iter().filter(|it| matches!(it, Trait::Same { .. } | Trait::Apart { .. }));
        let slices = sliceable.filter_map(|it| it.axis()).take(1).flat_map(|axis| {
            let index = move |&scope: &ScopeId| {
                knowledge.problem.vocabulary.indices(knowledge.bias().scope(scope)[0])[axis]
            };
            scopes
                .iter()
                .copied()
                .into_group_map_by(index)
                .into_iter()
                .sorted()
                .map(move |(index, scopes)| (Some((axis, index)), scopes))
        });
        let parts = [(None, scopes.clone())].into_iter().chain(slices);
        parts
            .filter_map(|(slice, scopes)| {
                examine(knowledge, model, Claim { slice, ..claim.clone() }, &scopes)
            })
            .find(&wanted)
    })
}

/// The claims that are proved on two scopes, and are expected on a good part of their scopes.
fn shortlist(knowledge: &Knowledge, model: &mut Model) -> Vec<Claim> {
    #[derive(Default)]
    struct Tally {
        expected: f64,
        cells: f64,
        proved: f64,
    }
    let bias = knowledge.bias();
    let mut tallies = FxHashMap::<_, Tally>::default();
    for (scope, count) in model.groups.clone() {
        for (number, candidate) in bias.kind(scope).candidates.iter().enumerate() {
            let (chance, cells) = match standing(knowledge, model, scope, number) {
                Standing::Proved => (1.0, 0),
                Standing::Open(chance, _, cells) if chance > 0.2 => (chance, cells),
                _ => continue,
            };
            for &feature in &model.classes.family(model.classes.of(scope)).features {
                let tally =
                    tallies.entry((feature, candidate.relation, &candidate.order)).or_default();
                tally.expected += chance * count;
                tally.cells += chance * count * cells as f64;
                tally.proved +=
                    if cells == 0 && knowledge.state(scope).is_restricted { count } else { 0.0 };
            }
        }
    }
    let promising = tallies.into_iter().filter_map(|((feature, relation, order), tally)| {
        let share = tally.expected / model.classes.sizes[feature as usize] as f64;
        let claim =
            Claim { feature, relation, order: order.clone(), slice: None, exceptions: Vec::new() };
        (tally.proved >= 2.0 && tally.cells >= 2.0 && share >= 0.4)
            .then(|| (Reverse((tally.cells * share.powi(8)).to_bits()), claim))
    });
    promising.k_smallest(SHORTLIST).map(|(_, claim)| claim).collect()
}

/// A sentence speaks of all tuples of its arrays, so it is faithful only if the bias has them all.
pub fn is_exhaustive(knowledge: &Knowledge, model: &Model, arrays: &[usize]) -> bool {
    let choices = arrays.iter().dedup_with_count().map(|(count, &array)| {
        let size = knowledge
            .problem
            .vocabulary
            .arrays()
            .get(array)
            .map_or(0, |array| array.variables().len());
        (0..count).fold(1, |ways, taken| ways * size.saturating_sub(taken) / (taken + 1))
    });
    let all = Feature::Shape { arrays: arrays.to_vec(), traits: Vec::new() };
    model
        .classes
        .features
        .get(&all)
        .is_some_and(|all| model.classes.sizes[all as usize] == choices.product::<usize>())
}

pub fn examine(
    knowledge: &Knowledge,
    model: &mut Model,
    claim: Claim,
    scopes: &[ScopeId],
) -> Option<Pattern> {
    let mut pattern = Pattern { claim, members: Vec::new(), unproved: Vec::new() };
    let mut standings = FxHashMap::default();
    for &scope in scopes {
        let (candidate, standing) = *standings
            .entry((model.classes.of(scope), knowledge.state_id(scope)))
            .or_insert_with(|| {
                let mut candidates = knowledge.bias().kind(scope).candidates.iter();
                let found = candidates.position(|it| {
                    it.relation == pattern.claim.relation && it.order == pattern.claim.order
                });
                found.map_or((0, Standing::Refuted), |candidate| {
                    (candidate, standing(knowledge, model, scope, candidate))
                })
            });
        match standing {
            Standing::Refuted
                if pattern.claim.exceptions.len() >= EXCEPTIONS.min(scopes.len() / 10) =>
            {
                return None;
            }
            Standing::Refuted => pattern.claim.exceptions.push(scope),
            Standing::Proved => pattern.members.push((scope, candidate)),
            Standing::Open(chance, cell, _) => {
                pattern.members.push((scope, candidate));
                pattern.unproved.push(((scope, cell), chance));
            }
        }
    }
    Some(pattern)
}

fn standing(
    knowledge: &Knowledge,
    model: &mut Model,
    scope: ScopeId,
    candidate: usize,
) -> Standing {
    let (state, forbids) =
        (knowledge.state(scope), &knowledge.bias().kind(scope).candidates[candidate].forbids);
    if !state.layer(Layer::Sure).alive.contains(candidate) {
        return Standing::Refuted;
    }
    let (open, chances) = (
        state.cells(Status::Open).filter(|&cell| forbids.contains(cell)).collect_vec(),
        model.chances(knowledge, scope, None),
    );
    let least_likely = open.iter().min_by_key(|&&cell| chances[cell].to_bits());
    least_likely
        .map_or(Standing::Proved, |&cell| Standing::Open(chances[cell].into(), cell, open.len()))
}
