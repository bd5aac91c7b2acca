//! The sets of candidates that a scope may have, which the model spreads its belief over.

use itertools::Itertools;
use querent_vocabulary::{Bias, BitSet, Cell, Kind, RelationId, Value};

use super::classes::Numbered;
use crate::knowledge::{Layer, State};

/// Pairs of candidates are listed from the start if they are no more than this. Larger sets, and
/// other pairs, are added when a scope needs them.
const PAIRS: usize = 300;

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
        let count = kind.candidates.len();
        let own = kind.candidates.iter().map(|it| Output::Candidate(it.relation, it.order.clone()));
        let all = own.chain([Output::Any(kind.candidates[0].order.len()), Output::Several]);
        let mut hypotheses = Self {
            list: vec![Hypothesis {
                candidates: Vec::new(),
                forbids: kind.forbidden_by([]),
                prior: 1.0,
            }],
            outputs: all.map(|output| outputs.number(&output)).collect(),
            constants: kind
                .candidates
                .iter()
                .map(|it| bias.relation(it.relation).constants())
                .collect(),
        };
        hypotheses.add(kind, (0..count).map(|candidate| vec![candidate]), 0.25);
        if count * (count - 1) / 2 <= PAIRS {
            let pairs = (0..count)
                .combinations(2)
                .filter(|pair| !kind.forbidden_by(pair.iter().copied()).is_full());
            hypotheses.add(kind, pairs, 0.02);
        }
        hypotheses
    }

    /// Those that agree with `state`, and forbid `supposed`. There is at least one.
    pub fn consistent(&mut self, kind: &Kind, state: &State, supposed: Option<Cell>) -> Vec<u32> {
        let versions = state.layer(Layer::Wary);
        let mut rejected = BitSet::clone(&versions.rejected);
        rejected.extend(supposed);
        let agreeing = |list: &[Hypothesis]| {
            let agrees = |it: &Hypothesis| {
                rejected.is_subset(&it.forbids) && it.forbids.is_subset(&state.unsafe_cells)
            };
            list.iter().positions(agrees).map(|at| at as u32).collect_vec()
        };
        if agreeing(&self.list).is_empty() {
            let (mut left, mut cover) = (rejected.clone(), Vec::new());
            while let Some(cell) = left.minimum() {
                let culprits = versions.alive.intersection(&kind.violated[cell]);
                let best = culprits.max_by_key(|&candidate| {
                    kind.candidates[candidate].forbids.intersection_count(&left)
                });
                cover.push(best.expect("a cell that may be rejected violates a candidate"));
                left.difference_with(&kind.forbidden_by(best));
            }
            let with_one_more = versions
                .alive
                .ones()
                .map(|extra| cover.iter().copied().chain([extra]).unique().collect());
            self.add(kind, [cover.clone()].into_iter(), 0.01);
            self.add(kind, with_one_more, 0.002);
        }
        agreeing(&self.list)
    }

    /// Shares `odds` among the new ones of `sets`. Loose constraints are more common than tight ones.
    fn add(&mut self, kind: &Kind, sets: impl Iterator<Item = Vec<usize>>, odds: f64) {
        let first = self.list.len();
        for candidates in sets {
            let forbids = kind.forbidden_by(candidates.iter().copied());
            if self.list.iter().all(|other| other.forbids != forbids) {
                let allowed = 1.0 - forbids.ones().map(|cell| kind.table.share(cell)).sum::<f64>();
                self.list.push(Hypothesis { candidates, forbids, prior: 0.2 + allowed * allowed });
            }
        }
        let total: f64 = self.list[first..].iter().map(|it| it.prior).sum();
        self.list[first..].iter_mut().for_each(|it| it.prior *= odds / total);
    }
}
