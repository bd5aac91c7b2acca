//! A pattern is one relation, on all the scopes that share a feature.

use itertools::Itertools;
use querent_oracle::Rule;
use querent_vocabulary::{Cell, RelationId, ScopeId, Vocabulary};
use rustc_hash::FxHashMap;

use crate::guided::adopted::{Adoption, Member};
use crate::guided::predictor::{Classes, Feature, Predictor};
use crate::knowledge::{CellId, Knowledge, Layer, Status};

/// The most exceptions that a sentence lists.
const MOST_EXCEPTIONS: usize = 3;
/// A pattern has at least so many scopes for each exception, or it is no pattern.
const SCOPES_PER_EXCEPTION: usize = 10;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub claim: Claim,
    pub members: Vec<Member>,
    pub unproved: Vec<Unproved>,
}

/// Where a pattern holds, and what it says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Claim {
    pub feature: u32,
    pub relation: RelationId,
    /// For each letter of the relation, a place in the scope.
    pub order: Vec<usize>,
    pub slice: Option<Slice>,
    /// The scopes on which it is known not to hold.
    pub exceptions: Vec<ScopeId>,
}

/// The scopes whose first variable has this index on this axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slice {
    pub axis: usize,
    pub index: usize,
}

/// A member that is not yet proved.
#[derive(Clone, Copy, Debug)]
pub struct Unproved {
    /// Its least likely cell.
    pub cell: CellId,
    /// The chance that it holds.
    pub chance: f64,
}

/// How one candidate stands on a scope.
#[derive(Clone, Copy)]
pub enum Standing {
    Refuted,
    Proved,
    Open { chance: f64, least_likely: Cell, open_cells: usize },
}

impl Pattern {
    /// How `claim` stands on `scopes`. `None` if it has too many exceptions.
    pub fn examine(
        knowledge: &Knowledge,
        predictor: &mut Predictor,
        claim: Claim,
        scopes: &[ScopeId],
    ) -> Option<Self> {
        let most_exceptions = MOST_EXCEPTIONS.min(scopes.len() / SCOPES_PER_EXCEPTION);
        let mut pattern = Self { claim, members: Vec::new(), unproved: Vec::new() };
        let mut by_class_and_state = FxHashMap::default();
        for &scope in scopes {
            let key = (predictor.classes().of(scope), knowledge.state_id(scope));
            let found = *by_class_and_state.entry(key).or_insert_with(|| {
                let candidate = pattern.claim.candidate_on(knowledge, scope)?;
                Some((candidate, Standing::of(knowledge, predictor, scope, candidate)))
            });
            match found {
                None | Some((_, Standing::Refuted)) => {
                    if pattern.claim.exceptions.len() >= most_exceptions {
                        return None;
                    }
                    pattern.claim.exceptions.push(scope);
                }
                Some((candidate, Standing::Proved)) => {
                    pattern.members.push(Member { scope, candidate })
                }
                Some((candidate, Standing::Open { chance, least_likely, .. })) => {
                    pattern.members.push(Member { scope, candidate });
                    pattern
                        .unproved
                        .push(Unproved { cell: CellId { scope, index: least_likely }, chance });
                }
            }
        }
        Some(pattern)
    }

    /// The mean chance of the members that are not yet proved.
    pub fn confidence(&self) -> f64 {
        self.unproved.iter().map(|member| member.chance).sum::<f64>() / self.unproved.len() as f64
    }

    /// Without a confirmed `rule`, it is presumed.
    pub fn adopted_by(self, rule: Option<Rule>) -> Adoption {
        let unproved = self.unproved.iter().map(|member| member.cell).collect();
        Adoption { members: self.members, unproved, rule, is_sampled: false }
    }
}

impl Claim {
    /// On all the scopes with `feature`.
    pub fn whole(feature: u32, relation: RelationId, order: &[usize]) -> Self {
        Self { feature, relation, order: order.to_vec(), slice: None, exceptions: Vec::new() }
    }

    pub fn is_whole(&self) -> bool {
        self.slice.is_none() && self.exceptions.is_empty()
    }

    /// The scopes with its feature, ascending. `None` if no sentence says just those.
    pub fn scopes(&self, vocabulary: &Vocabulary, classes: &Classes) -> Option<Vec<ScopeId>> {
        let Feature::Shape { arrays, .. } = classes.feature(self.feature) else { return None };
        if !has_all_tuples(vocabulary, classes, arrays) {
            return None;
        }
        Some(classes.scopes_with(self.feature).sorted_unstable().collect())
    }

    fn candidate_on(&self, knowledge: &Knowledge, scope: ScopeId) -> Option<usize> {
        let mut candidates = knowledge.bias().kind(scope).candidates.iter();
        candidates.position(|candidate| {
            candidate.relation == self.relation && candidate.order == self.order
        })
    }
}

impl Standing {
    pub fn of(
        knowledge: &Knowledge,
        predictor: &mut Predictor,
        scope: ScopeId,
        candidate: usize,
    ) -> Self {
        let state = knowledge.state(scope);
        if !state.layer(Layer::Sure).alive.contains(candidate) {
            return Self::Refuted;
        }
        let forbids = &knowledge.bias().kind(scope).candidates[candidate].forbids;
        let open = state.cells(Status::Open).filter(|&cell| forbids.contains(cell)).collect_vec();
        let chances = predictor.chances(knowledge, scope, None);
        match open.iter().min_by_key(|&&cell| chances[cell].to_bits()) {
            Some(&least_likely) => Self::Open {
                chance: chances[least_likely].into(),
                least_likely,
                open_cells: open.len(),
            },
            None => Self::Proved,
        }
    }
}

/// A sentence speaks of all tuples of its arrays, so it is faithful only if the bias has them all.
fn has_all_tuples(vocabulary: &Vocabulary, classes: &Classes, arrays: &[usize]) -> bool {
    let any_of_these_arrays = Feature::Shape { arrays: arrays.to_vec(), traits: Vec::new() };
    let Some(feature) = classes.number_of(&any_of_these_arrays) else { return false };
    let choices = arrays.iter().dedup_with_count().map(|(count, &array)| {
        let size = vocabulary.arrays().get(array).map_or(0, |array| array.variables().len());
        binomial(size, count)
    });
    classes.size_of(feature) == choices.product::<usize>()
}

fn binomial(size: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * size.saturating_sub(taken) / (taken + 1))
}
