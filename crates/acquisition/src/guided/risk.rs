//! Weighs the answers as evidence, for the chance that slips have spoiled the model.
//!
//! Another hypothesis for a scope differs from the learned one on some cells, and has to call every
//! answer that supports those cells a slip. Its odds are its prior odds, times the odds of a slip
//! for each such answer. The risk is the sum of those odds, over all scopes.

use std::borrow::Cow;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, BitSet, ScopeId};

use super::Guided;
use crate::inquiry::Fact;
use crate::knowledge::{Knowledge, Layer, Spot, Status};

/// The model is fitted to these same answers, so it is not trusted when it all but rules a
/// hypothesis out. Each gets the odds at which this many would hold in the whole bias.
const SURPRISES: f64 = 3.0;

/// A number for each cell of each scope.
pub struct ByCell<T> {
    pub starts: Vec<usize>,
    pub values: Vec<T>,
}

/// The odds of other hypotheses, by the kind of question that would tell.
pub struct Risks {
    pub by_cell: ByCell<f64>,
    /// Of those that forbid an allowed cell. One "yes" checks many of these.
    pub lax: f64,
    /// Of the rest, which take a "no" each.
    pub strict: f64,
}

impl Guided<'_, '_> {
    pub(super) fn risks(&mut self, support: &ByCell<i32>, unaskable: &ByCell<bool>) -> Risks {
        let (knowledge, slip) = (&self.inquiry.knowledge, self.slip_odds());
        let mut risks = Risks { by_cell: ByCell::new(knowledge), lax: 0.0, strict: 0.0 };
        let bias = knowledge.bias();
        let peers = bias
            .scope_ids()
            .map(|scope| &knowledge.state(scope).layer(Layer::Wary).rejected)
            .filter(|cells| !cells.is_clear())
            .counts();
        let least = SURPRISES / bias.size() as f64;
        for scope in bias.scope_ids() {
            let (state, kind) = (knowledge.state(scope), bias.kind(scope));
            let (status, rejected) = (&state.status, &*state.layer(Layer::Wary).rejected);
            // A constraint with few peers has taught the model little but itself.
            let lonely = peers
                .get(&state.layer(Layer::Wary).rejected)
                .map(|&peers| (1.0 + 30.0 / peers as f64) / peers as f64);
            let least = lonely.map_or(least, |lonely| lonely.max(least));
            let held = self.beliefs.model.remaining_odds(knowledge, scope);
            let (hypotheses, odds) = self.beliefs.model.prior(scope);
            let listed = hypotheses
                .iter()
                .zip(odds)
                .map(|(it, odds)| (Cow::Borrowed(&it.forbids), odds / held));
            // The model lists few conjunctions, so a candidate more or less is also considered.
            let candidates =
                kind.candidates.iter().filter(|_| state.is_restricted).map(|it| &*it.forbids);
            let changed = candidates.map(|forbids| {
                (
                    Cow::Owned(if forbids.is_subset(rejected) {
                        rejected ^ forbids
                    } else {
                        rejected | forbids
                    }),
                    0.0,
                )
            });
            let changed = changed.filter(|(forbids, _): &(Cow<BitSet>, _)| {
                hypotheses.iter().all(|it| it.forbids != **forbids)
            });
            for (forbids, odds) in listed.chain(changed) {
                let differs = |&cell: &usize| {
                    status[cell]
                        == if forbids.contains(cell) { Status::Allowed } else { Status::Forbidden }
                };
                let cells =
                    (0..status.len()).filter(differs).filter(|&cell| !unaskable[(scope, cell)]);
                let Some(slips) = cells.clone().map(|cell| support[(scope, cell)]).sum1::<i32>()
                else {
                    continue;
                };
                let is_lax = cells.clone().any(|cell| status[cell] == Status::Allowed);
                let risk = odds.max(least).min(1e4) * slip.powi(slips.max(-4));
                *if is_lax { &mut risks.lax } else { &mut risks.strict } += risk;
                cells
                    .filter(|&cell| is_lax == (status[cell] == Status::Allowed))
                    .for_each(|cell| risks.by_cell[(scope, cell)] += risk);
            }
        }
        risks
    }
}

/// Adds an answer to the support of the cells on which it depends.
pub fn count(knowledge: &Knowledge, Fact { assignment, answer }: &Fact, support: &mut ByCell<i32>) {
    if *answer != Answer::Unknown {
        let (spots, predicted) = grounds(knowledge, assignment);
        spots
            .into_iter()
            .for_each(|spot| support[spot] += if *answer == predicted { 1 } else { -1 });
    }
}

/// Whether the answer to `question` would count for `spot`.
pub fn bears_on(knowledge: &Knowledge, question: &Assignment, spot: Spot) -> bool {
    grounds(knowledge, question).0.contains(&spot)
}

/// The cells on each of which the predicted answer depends, and that answer.
fn grounds(knowledge: &Knowledge, assignment: &Assignment) -> (Vec<Spot>, Answer) {
    let mut touched = knowledge.touched(assignment);
    if touched.is_empty() {
        return (
            knowledge.bias().touched(&knowledge.problem.vocabulary, assignment, |_| true),
            Answer::Yes,
        );
    }
    // A doubted cell is no reason for a "no". A moot one may be, if the forbidden one is wrong.
    touched.retain(|&spot| knowledge.status(spot) != Status::Doubted);
    let is_sole_reason = matches!(*touched, [spot] if knowledge.status(spot) == Status::Forbidden);
    (if is_sole_reason { touched } else { Vec::new() }, Answer::No)
}

impl<T: Clone + Default> ByCell<T> {
    pub fn new(knowledge: &Knowledge) -> Self {
        let mut starts = vec![0];
        knowledge.bias().scope_ids().for_each(|scope| {
            starts.push(starts[scope.index()] + knowledge.state(scope).status.len())
        });
        Self { values: vec![T::default(); starts[starts.len() - 1]], starts }
    }

    pub fn of(&self, scope: ScopeId) -> &[T] {
        &self.values[self.starts[scope.index()]..self.starts[scope.index() + 1]]
    }
}

impl<T> std::ops::Index<Spot> for ByCell<T> {
    type Output = T;

    fn index(&self, (scope, cell): Spot) -> &T {
        &self.values[self.starts[scope.index()] + cell]
    }
}

impl<T> std::ops::IndexMut<Spot> for ByCell<T> {
    fn index_mut(&mut self, (scope, cell): Spot) -> &mut T {
        &mut self.values[self.starts[scope.index()] + cell]
    }
}
