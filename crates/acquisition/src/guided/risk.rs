//! Weighs the answers as evidence, for the chance that slips have spoiled the model.
//!
//! An *alternative* for a scope differs from the learned constraints on some cells, and has to call
//! every answer that supports those cells a slip. Its odds are its prior odds, times the odds of a
//! slip for each such answer. The risk is the sum of those odds, over all scopes.

use std::borrow::Cow;

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, Bias, BitSet, ScopeId};
use rustc_hash::FxHashMap;

use super::by_cell::ByCell;
use super::predictor::Predictor;
use crate::answers::Fact;
use crate::knowledge::{CellId, Knowledge, Layer, StateId, Status};
use crate::slips::Slips;

/// The predictor is fitted to these same answers, so it is not trusted when it all but rules an
/// alternative out. Each gets at least the odds at which this many would hold in the whole bias.
const SURPRISES: f64 = 3.0;
/// A constraint that fewer scopes than this have has taught the predictor little but itself.
const FEW_PEERS: f64 = 30.0;
/// Nor is the predictor trusted when it all but insists on an alternative. A few answers can outweigh this.
const MOST_PRIOR_ODDS: f64 = 1e4;
/// Outvoted answers count against a cell only so far, which keeps the odds finite.
const LEAST_SUPPORT: i32 = -4;
/// More support than any cell needs, for those that a rule or a presumption vouches for.
const VOUCHED: i32 = 1000;

/// How well the answers bear out each cell.
pub struct Support {
    /// The answers that depend on the cell and agree with the model, less those that disagree.
    votes: ByCell<i32>,
    /// The cells about which no answer can be had. They carry no risk.
    is_unaskable: ByCell<bool>,
    /// How many of the facts are counted.
    counted: usize,
    /// The scopes with news that the risks have not taken in.
    changed: BitSet,
}

/// The odds of the alternatives. After an answer, only the scopes that it bears on are weighed again.
pub struct Risks {
    pub by_cell: ByCell<f64>,
    by_scope: Vec<Risk>,
    slips: Slips,
    /// That of the knowledge, as of the last update.
    snapshot: Vec<StateId>,
    /// The least prior odds of an alternative, for a scope in each state.
    least_odds: FxHashMap<StateId, f64>,
}

/// By the kind of question that would tell.
#[derive(Clone, Copy, Default)]
pub struct Risk {
    /// That an allowed cell is forbidden in truth. One "yes" checks many of these.
    pub too_lax: f64,
    /// The rest, which take a "no" each.
    pub too_strict: f64,
}

/// Other constraints for a scope than the learned ones.
struct Alternative<'a> {
    forbids: Cow<'a, BitSet>,
    /// Against the learned ones, apart from the answers about this scope.
    prior_odds: f64,
}

impl Support {
    pub fn new(bias: &Bias, vouched: impl Iterator<Item = CellId>) -> Self {
        let mut votes = ByCell::from_fn(bias, |_| 0);
        for cell in vouched {
            votes[cell] = VOUCHED;
        }
        Self {
            votes,
            is_unaskable: ByCell::from_fn(bias, |_| false),
            counted: 0,
            changed: BitSet::with_capacity(bias.scope_ids().len()),
        }
    }

    /// Counts those of `facts` that have come since the last call.
    pub fn catch_up(&mut self, knowledge: &Knowledge, facts: &[Fact]) {
        for Fact { assignment, answer } in &facts[self.counted..] {
            if *answer == Answer::Unknown {
                continue;
            }
            let prediction = Prediction::of(knowledge, assignment);
            let vote = if *answer == prediction.answer { 1 } else { -1 };
            for cell in prediction.grounds {
                self.votes[cell] += vote;
                self.changed.insert(cell.scope.index());
            }
        }
        self.counted = facts.len();
    }

    pub fn give_up_on(&mut self, cell: CellId) {
        self.is_unaskable[cell] = true;
        self.changed.insert(cell.scope.index());
    }
}

impl Risks {
    /// They mean nothing until the first update.
    pub fn new(bias: &Bias, slips: Slips) -> Self {
        Self {
            by_cell: ByCell::from_fn(bias, |_| 0.0),
            by_scope: vec![Risk::default(); bias.scope_ids().len()],
            slips,
            snapshot: Vec::new(),
            least_odds: FxHashMap::default(),
        }
    }

    /// Catches up with the `support`, and gives the risk of the whole model. The `predictor` is not refitted between calls.
    pub fn update(
        &mut self,
        knowledge: &Knowledge,
        predictor: &mut Predictor,
        support: &mut Support,
    ) -> Risk {
        if knowledge.has_changed_since(&self.snapshot) {
            self.snapshot = knowledge.snapshot();
            self.least_odds = least_odds(knowledge);
            support.changed.insert_range(..);
        }
        let mut disputed = Vec::new();
        for scope in support.changed.ones() {
            self.weigh(ScopeId(scope as u32), knowledge, predictor, support, &mut disputed);
        }
        support.changed.clear();

        let mut whole = Risk::default();
        for own in &self.by_scope {
            whole.too_lax += own.too_lax;
            whole.too_strict += own.too_strict;
        }
        whole
    }

    /// `disputed` is only room to work in.
    fn weigh(
        &mut self,
        scope: ScopeId,
        knowledge: &Knowledge,
        predictor: &mut Predictor,
        support: &Support,
        disputed: &mut Vec<CellId>,
    ) {
        let least_odds = self.least_odds[&knowledge.state_id(scope)];
        let mut own = Risk::default();
        self.by_cell.of_mut(scope).fill(0.0);
        for alternative in alternatives(knowledge, predictor, scope) {
            disputed.clear();
            let cells = alternative.disputed_cells(knowledge, scope);
            disputed.extend(cells.filter(|&cell| !support.is_unaskable[cell]));
            if disputed.is_empty() {
                continue;
            }
            let slips_needed: i32 = disputed.iter().map(|&cell| support.votes[cell]).sum();
            let prior_odds = alternative.prior_odds.max(least_odds).min(MOST_PRIOR_ODDS);
            let risk = prior_odds * self.slips.odds().powi(slips_needed.max(LEAST_SUPPORT));

            // Where it disputes an allowed cell, a "yes" there is the cheaper check.
            let is_allowed = |cell: &CellId| knowledge.status(*cell) == Status::Allowed;
            if disputed.iter().any(is_allowed) {
                disputed.retain(is_allowed);
                own.too_lax += risk;
            } else {
                own.too_strict += risk;
            }
            for &cell in &*disputed {
                self.by_cell[cell] += risk;
            }
        }
        self.by_scope[scope.index()] = own;
    }
}

impl Risk {
    pub fn total(self) -> f64 {
        self.too_lax + self.too_strict
    }
}

/// Whether the answer to `question` would count for `cell`.
pub fn bears_on(knowledge: &Knowledge, question: &Assignment, cell: CellId) -> bool {
    Prediction::of(knowledge, question).grounds.contains(&cell)
}

impl Alternative<'_> {
    /// The cells on which it contradicts what was learned.
    fn disputed_cells(
        &self,
        knowledge: &Knowledge,
        scope: ScopeId,
    ) -> impl Iterator<Item = CellId> {
        let is_disputed = |(index, status): (usize, &Status)| match status {
            Status::Allowed => self.forbids.contains(index),
            Status::Forbidden => !self.forbids.contains(index),
            _ => false,
        };
        let statuses = knowledge.state(scope).status.iter().enumerate();
        statuses.positions(is_disputed).map(move |index| CellId { scope, index })
    }
}

/// The predictor's hypotheses. Those list few conjunctions, so on a constrained scope a candidate
/// more or less is also considered.
fn alternatives<'a>(
    knowledge: &'a Knowledge,
    predictor: &'a mut Predictor,
    scope: ScopeId,
) -> impl Iterator<Item = Alternative<'a>> {
    let odds_of_learned = predictor.remaining_odds(knowledge, scope);
    let (hypotheses, odds) = predictor.prior(scope);
    let listed = hypotheses.iter().zip(odds).map(move |(hypothesis, odds)| Alternative {
        forbids: Cow::Borrowed(&hypothesis.forbids),
        prior_odds: odds / odds_of_learned,
    });

    let state = knowledge.state(scope);
    let rejected = &*state.layer(Layer::Wary).rejected;
    let candidates: &[_] =
        if state.is_restricted { &knowledge.bias().kind(scope).candidates } else { &[] };
    let toggled = move |forbids: &BitSet| {
        if forbids.is_subset(rejected) { rejected ^ forbids } else { rejected | forbids }
    };
    let unlisted = candidates
        .iter()
        .map(move |candidate| toggled(&candidate.forbids))
        .filter(|forbids| hypotheses.iter().all(|hypothesis| hypothesis.forbids != *forbids))
        .map(|forbids| Alternative { forbids: Cow::Owned(forbids), prior_odds: 0.0 });
    listed.chain(unlisted)
}

/// The least prior odds of an alternative, for a scope in each state. They are higher for constraints that few have.
fn least_odds(knowledge: &Knowledge) -> FxHashMap<StateId, f64> {
    let bias = knowledge.bias();
    let rejected = |scope| &knowledge.state(scope).layer(Layer::Wary).rejected;
    let peers = knowledge.restricted_scopes().map(rejected).counts();
    let anywhere = SURPRISES / bias.size() as f64;
    let among = |&peers: &usize| (1.0 + FEW_PEERS / peers as f64) / peers as f64;

    let mut by_state = FxHashMap::default();
    for scope in bias.scope_ids() {
        let own = || peers.get(rejected(scope)).map_or(anywhere, among).max(anywhere);
        by_state.entry(knowledge.state_id(scope)).or_insert_with(own);
    }
    by_state
}

/// What the learned constraints say about an assignment.
struct Prediction {
    answer: Answer,
    /// The cells on each of which that answer depends.
    grounds: Vec<CellId>,
}

impl Prediction {
    fn of(knowledge: &Knowledge, assignment: &Assignment) -> Self {
        let mut touched = knowledge.touched(assignment);
        if touched.is_empty() {
            let all = knowledge.bias().touched(&knowledge.problem.vocabulary, assignment, |_| true);
            let grounds = all.into_iter().map(|(scope, index)| CellId { scope, index }).collect();
            return Self { answer: Answer::Yes, grounds };
        }
        // A doubted cell is no reason for a "no". A moot one may be, if the forbidden one is wrong.
        touched.retain(|&cell| knowledge.status(cell) != Status::Doubted);
        let is_sole_reason =
            matches!(*touched, [cell] if knowledge.status(cell) == Status::Forbidden);
        Self { answer: Answer::No, grounds: if is_sole_reason { touched } else { Vec::new() } }
    }
}
