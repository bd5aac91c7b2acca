//! Predicts each scope's constraints from those of scopes like it. It only guides the questions.
//!
//! The arithmetic is in [`log_linear`]. This file holds it against the knowledge, and keeps what was
//! worked out until the next refit.

mod classes;
mod descent;
mod features;
mod hypotheses;
mod likelihood;
mod log_linear;
mod numbered;
mod traits;

use std::rc::Rc;

use querent_vocabulary::{Cell, ScopeId};
use rustc_hash::FxHashMap;

use crate::knowledge::{CellId, Knowledge, StateId};
use crate::problem::Problem;
pub use classes::Classes;
use classes::Link;
pub use features::Feature;
use hypotheses::Hypothesis;
use likelihood::CERTAINTY;
pub use likelihood::Likelihood;
use log_linear::{LogLinear, Observation};
pub use traits::Trait;

/// A scope counts as free for its neighbours once less than this share is left of the odds that it has
/// a constraint. Waiting for the proof would tell them too late.
const ALL_BUT_FREE: f64 = 0.2;

pub struct Predictor {
    log_linear: LogLinear,
    peers: Vec<Peers>,
    /// By state, and the cell that is supposed rejected: the hypotheses that agree.
    consistent: FxHashMap<(StateId, Option<Cell>), Rc<[u32]>>,
    /// By class: the odds of each hypothesis.
    odds: Vec<Vec<f64>>,
    /// By class, state and likelihood: the chance of each cell.
    chances: FxHashMap<(u32, StateId, Option<Likelihood>), Rc<[f32]>>,
}

/// The scopes of one class and state.
#[derive(Clone, Copy)]
pub struct Peers {
    /// The first of them.
    pub scope: ScopeId,
    pub count: f64,
}

impl Predictor {
    pub fn new(problem: &Problem) -> Self {
        Self {
            log_linear: LogLinear::new(problem),
            peers: Vec::new(),
            consistent: FxHashMap::default(),
            odds: Vec::new(),
            chances: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn classes(&self) -> &Classes {
        &self.log_linear.classes
    }

    /// All scopes, as of the last refit.
    pub fn peers(&self) -> &[Peers] {
        &self.peers
    }

    /// Learns from the knowledge, and from the cells that are `supposed` to be rejected.
    pub fn refit(&mut self, knowledge: &Knowledge, supposed: &FxHashMap<ScopeId, Cell>) {
        let mut unsupposed = FxHashMap::<(u32, StateId), Peers>::default();
        for scope in knowledge.bias().scope_ids() {
            if supposed.is_empty() || !supposed.contains_key(&scope) {
                let key = (self.classes().of(scope), knowledge.state_id(scope));
                unsupposed.entry(key).or_insert(Peers { scope, count: 0.0 }).count += 1.0;
            }
        }
        let mut peers: Vec<Peers> = unsupposed.values().copied().collect();
        peers.extend(supposed.keys().map(|&scope| Peers { scope, count: 1.0 }));
        peers.sort_unstable_by_key(|peers| (self.classes().of(peers.scope), peers.scope));

        let observe = |&Peers { scope, count }| Observation {
            class: self.classes().of(scope),
            consistent: self.consistent(knowledge, scope, supposed.get(&scope).copied()),
            count,
        };
        let observations: Vec<_> = peers.iter().map(observe).collect();
        self.log_linear.fit(&observations);
        self.peers = peers;
        self.odds.clear();
        self.chances.clear();

        let is_free: FxHashMap<_, _> = unsupposed
            .into_iter()
            .map(|(key, peers)| (key, self.is_all_but_free(knowledge, peers.scope)))
            .collect();
        self.log_linear.classes.update(knowledge.bias(), |class, scope| {
            if knowledge.state(scope).is_restricted || supposed.contains_key(&scope) {
                Some(Link::Constrained)
            } else if is_free[&(class, knowledge.state_id(scope))] {
                Some(Link::Free)
            } else {
                None
            }
        });
        self.log_linear.admit_new_classes();
    }

    /// The chance that a cell is rejected.
    pub fn chance(
        &mut self,
        knowledge: &Knowledge,
        cell: CellId,
        likelihood: Option<Likelihood>,
    ) -> f32 {
        self.chances(knowledge, cell.scope, likelihood)[cell.index]
    }

    /// The same for each cell of a scope.
    pub fn chances(
        &mut self,
        knowledge: &Knowledge,
        scope: ScopeId,
        likelihood: Option<Likelihood>,
    ) -> Rc<[f32]> {
        let key = (self.classes().of(scope), knowledge.state_id(scope), likelihood);
        if let Some(chances) = self.chances.get(&key) {
            return chances.clone();
        }
        let mut totals = vec![0.0; knowledge.state(scope).status.len()];
        for (hypothesis, chance) in self.posterior(knowledge, scope, likelihood) {
            for cell in hypothesis.forbids.ones() {
                totals[cell] += chance;
            }
        }
        let tempered = |chance: f64| chance.clamp(CERTAINTY, 1.0 - CERTAINTY) as f32;
        let chances: Rc<[f32]> = totals.into_iter().map(tempered).collect();
        self.chances.insert(key, chances.clone());
        chances
    }

    /// The hypotheses that a scope still admits, with their chances.
    pub fn posterior(
        &mut self,
        knowledge: &Knowledge,
        scope: ScopeId,
        likelihood: Option<Likelihood>,
    ) -> Vec<(&Hypothesis, f64)> {
        let consistent = self.consistent(knowledge, scope, None);
        let (hypotheses, prior_odds) = self.prior(scope);
        let weighed = |&position: &u32| {
            let hypothesis = &hypotheses[position as usize];
            let ratio = likelihood.map_or(1.0, |likelihood| likelihood.ratio(&hypothesis.forbids));
            (hypothesis, prior_odds[position as usize] * ratio)
        };
        let mut posterior: Vec<_> = consistent.iter().map(weighed).collect();
        let total: f64 = posterior.iter().map(|(_, odds)| odds).sum();
        for (_, odds) in &mut posterior {
            *odds /= total;
        }
        posterior
    }

    /// All hypotheses of a scope, and their odds apart from the answers about that scope.
    pub fn prior(&mut self, scope: ScopeId) -> (&[Hypothesis], &[f64]) {
        let class = self.classes().of(scope);
        self.odds.resize(self.classes().len(), Vec::new());
        let hypotheses = &self.log_linear.hypotheses_of(class).list;
        let odds = &mut self.odds[class as usize];
        if odds.len() < hypotheses.len() {
            *odds = self.log_linear.odds(class);
        }
        (hypotheses, odds)
    }

    /// The prior odds of the hypotheses that a scope still admits.
    pub fn remaining_odds(&mut self, knowledge: &Knowledge, scope: ScopeId) -> f64 {
        let consistent = self.consistent(knowledge, scope, None);
        let (_, odds) = self.prior(scope);
        consistent.iter().map(|&position| odds[position as usize]).sum()
    }

    /// Whether the answers have ruled out most of the odds of there being a constraint.
    fn is_all_but_free(&mut self, knowledge: &Knowledge, scope: ScopeId) -> bool {
        // The first hypothesis has no constraint, and odds of 1.
        let left = self.remaining_odds(knowledge, scope) - 1.0;
        let (_, odds) = self.prior(scope);
        left < ALL_BUT_FREE * odds[1..].iter().sum::<f64>()
    }

    fn consistent(
        &mut self,
        knowledge: &Knowledge,
        scope: ScopeId,
        supposed: Option<Cell>,
    ) -> Rc<[u32]> {
        let key = (knowledge.state_id(scope), supposed);
        if let Some(consistent) = self.consistent.get(&key) {
            return consistent.clone();
        }
        let bias = knowledge.bias();
        let hypotheses = &mut self.log_linear.hypotheses[bias.kind_index(scope)];
        let before = hypotheses.list.len();
        let consistent: Rc<[u32]> =
            hypotheses.consistent(bias.kind(scope), knowledge.state(scope), supposed).into();
        // Other states may agree with the hypotheses that were added for this one.
        if hypotheses.list.len() > before {
            self.consistent.clear();
        }
        self.consistent.insert(key, consistent.clone());
        consistent
    }
}
