//! The sets of candidates that a scope may have, which the predictor spreads its belief over.

use std::ops::Range;

use itertools::Itertools;
use querent_vocabulary::{Bias, BitSet, Cell, Kind, RelationId, Value};

use super::numbered::Numbered;
use crate::knowledge::{Layer, State};

/// Pairs of candidates are listed from the start if they are no more than this. Larger sets, and
/// other pairs, are added when a scope needs them.
const MOST_PAIRS: usize = 300;

// The prior odds that each batch of hypotheses shares, against no constraint. They are judgements:
// most scopes are free, and few have several constraints.
const SINGLES: f64 = 0.25;
const PAIRS: f64 = 0.02;
const NEEDED_COVER: f64 = 0.01;
const COVER_AND_ONE_MORE: f64 = 0.002;
/// Within a batch, a hypothesis weighs the square of the share of tuples that it allows, plus this.
const LEAST_WEIGHT: f64 = 0.2;

/// What a hypothesis is scored by. Kinds share them, so what is learned on one carries over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    /// A scope of this arity has some constraint.
    Any(usize),
    /// It has more than one.
    Several,
    Candidate(RelationId, Vec<usize>),
}

#[derive(Debug)]
pub struct Hypothesis {
    pub candidates: Vec<usize>,
    pub forbids: BitSet,
    /// Its odds against no constraint, before any answer.
    pub prior: f64,
}

/// The hypotheses of one kind of scope. No two forbid the same cells, and the first is empty.
#[derive(Debug)]
pub struct Hypotheses {
    pub list: Vec<Hypothesis>,
    /// The numbers of the outputs: each candidate's, then `Any`, then `Several`.
    pub outputs: Vec<u32>,
    /// The numbers that occur in each candidate's relation.
    pub constants: Vec<Vec<Value>>,
}

impl Hypotheses {
    pub fn new(bias: &Bias, kind: &Kind, outputs: &mut Numbered<Output>) -> Self {
        let candidates = &kind.candidates;
        let own = candidates
            .iter()
            .map(|candidate| Output::Candidate(candidate.relation, candidate.order.clone()));
        let counting = [Output::Any(candidates[0].order.len()), Output::Several];
        let free =
            Hypothesis { candidates: Vec::new(), forbids: kind.forbidden_by([]), prior: 1.0 };
        let mut hypotheses = Self {
            list: vec![free],
            outputs: own.chain(counting).map(|output| outputs.number(&output)).collect(),
            constants: candidates
                .iter()
                .map(|candidate| bias.relation(candidate.relation).constants())
                .collect(),
        };

        let count = candidates.len();
        hypotheses.add(kind, (0..count).map(|candidate| vec![candidate]), SINGLES);
        if count * (count - 1) / 2 <= MOST_PAIRS {
            let is_satisfiable =
                |pair: &Vec<usize>| !kind.forbidden_by(pair.iter().copied()).is_full();
            hypotheses.add(kind, (0..count).combinations(2).filter(is_satisfiable), PAIRS);
        }
        hypotheses
    }

    /// The positions in [`Self::outputs`] of those that a hypothesis has.
    #[inline]
    pub fn outputs_of<'a>(
        &self,
        hypothesis: &'a Hypothesis,
    ) -> impl Iterator<Item = usize> + use<'a> {
        hypothesis.candidates.iter().copied().chain(self.counting_outputs_of(hypothesis))
    }

    /// The same for just `Any` and `Several`.
    #[inline]
    pub fn counting_outputs_of(&self, hypothesis: &Hypothesis) -> Range<usize> {
        let any = self.constants.len();
        any..self.outputs.len().min(any + hypothesis.candidates.len())
    }

    /// Those that agree with `state`, and forbid `supposed`. There is at least one.
    pub fn consistent(&mut self, kind: &Kind, state: &State, supposed: Option<Cell>) -> Vec<u32> {
        let versions = state.layer(Layer::Wary);
        let mut rejected = BitSet::clone(&versions.rejected);
        rejected.extend(supposed);
        let agrees = |hypothesis: &Hypothesis| {
            rejected.is_subset(&hypothesis.forbids)
                && hypothesis.forbids.is_subset(&state.unsafe_cells)
        };
        if !self.list.iter().any(agrees) {
            let cover = greedy_cover(kind, &versions.alive, rejected.clone());
            let with_one_more = |extra| cover.iter().copied().chain([extra]).unique().collect();
            self.add(kind, std::iter::once(cover.clone()), NEEDED_COVER);
            self.add(kind, versions.alive.ones().map(with_one_more), COVER_AND_ONE_MORE);
        }
        self.list.iter().positions(agrees).map(|position| position as u32).collect()
    }

    /// Shares `odds` among the new ones of `sets`. Loose constraints are more common than tight ones.
    fn add(&mut self, kind: &Kind, sets: impl Iterator<Item = Vec<usize>>, odds: f64) {
        let first = self.list.len();
        for candidates in sets {
            let forbids = kind.forbidden_by(candidates.iter().copied());
            if self.list.iter().all(|other| other.forbids != forbids) {
                let allowed = 1.0 - forbids.ones().map(|cell| kind.table.share(cell)).sum::<f64>();
                self.list.push(Hypothesis {
                    candidates,
                    forbids,
                    prior: LEAST_WEIGHT + allowed * allowed,
                });
            }
        }
        let batch = &mut self.list[first..];
        let total: f64 = batch.iter().map(|hypothesis| hypothesis.prior).sum();
        for hypothesis in batch {
            hypothesis.prior *= odds / total;
        }
    }
}

/// Few of the `alive` candidates that forbid all of `cells` between them.
fn greedy_cover(kind: &Kind, alive: &BitSet, mut cells: BitSet) -> Vec<usize> {
    let mut cover = Vec::new();
    while let Some(cell) = cells.minimum() {
        let best = alive
            .intersection(&kind.violated[cell])
            .max_by_key(|&candidate| kind.candidates[candidate].forbids.intersection_count(&cells))
            .expect("a cell that may be rejected violates a candidate");
        cover.push(best);
        cells.difference_with(&kind.candidates[best].forbids);
    }
    cover
}
