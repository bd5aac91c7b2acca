//! Predicts each scope's constraints from those of scopes like it. It only guides the questions.
//!
//! The model is log-linear: a hypothesis's odds are its prior, times the exponential of the weights
//! that link the scope's features to the hypothesis's outputs. The weights are the most probable
//! ones under a Gaussian prior, given which hypotheses each scope still admits.

mod classes;
mod descent;
mod fit;
mod hypotheses;
pub mod traits;

use std::rc::Rc;

use classes::Numbered;
pub use classes::{Classes, Feature};
use hypotheses::Hypotheses;
pub use hypotheses::Hypothesis;
use querent_vocabulary::{Cell, ScopeId};
use rustc_hash::FxHashMap;

use crate::Problem;
use crate::knowledge::{Knowledge, StateId};

/// No cell is taken for surer than this, either way.
const CERTAINTY: f64 = 1e-6;

/// What a scope's hypotheses have to agree with: its state, and a cell that is supposed rejected.
type Evidence = (StateId, Option<Cell>);

/// What an unexplained "no" says about one of its suspects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lead {
    cell: Cell,
    /// How many times likelier that "no" is if the cell is rejected, as a power of the fourth root
    /// of 2. It is rounded so that scopes with like leads stay in one group.
    steps: u8,
}

impl Lead {
    pub fn new(cell: Cell) -> Self {
        Self { cell, steps: 0 }
    }

    /// Adds a "no" that has the chance `otherwise` if `cell` is innocent. The stronger cell is kept.
    pub fn and(self, cell: Cell, otherwise: f32) -> Self {
        let steps = (-4.0 * libm::log2f(otherwise.max(CERTAINTY as f32))).round() as u8;
        match cell == self.cell {
            true => Self { cell, steps: steps.saturating_add(self.steps) },
            false if steps > self.steps => Self { cell, steps },
            false => self,
        }
    }
}

pub struct Model {
    pub classes: Classes,
    /// As of the last refit: one scope for each class and state, and how many there are.
    pub groups: Vec<(ScopeId, f64)>,
    /// By kind.
    hypotheses: Vec<Hypotheses>,
    outputs: usize,
    /// The weight of a constant that equals the distance between two variables; then a row for each
    /// feature, with a weight for each output.
    weights: Vec<f64>,
    /// By class.
    features: Vec<Vec<u32>>,
    consistent: FxHashMap<Evidence, Rc<[u32]>>,
    /// By class, until the next refit: the odds of each hypothesis.
    odds: Vec<Vec<f64>>,
    chances: FxHashMap<(u32, StateId, Option<Lead>), Rc<[f32]>>,
}

impl Model {
    pub fn new(problem: &Problem) -> Self {
        let mut outputs = Numbered::new();
        let hypotheses = problem
            .bias
            .kinds()
            .iter()
            .map(|kind| Hypotheses::new(&problem.bias, kind, &mut outputs))
            .collect();
        let mut model = Self {
            classes: Classes::new(problem),
            hypotheses,
            outputs: outputs.values.len(),
            weights: Vec::new(),
            groups: Vec::new(),
            features: Vec::new(),
            consistent: FxHashMap::default(),
            odds: Vec::new(),
            chances: FxHashMap::default(),
        };
        model.admit_new_classes();
        model
    }

    /// Learns from the knowledge, and from the cells that are `supposed` to be rejected.
    pub fn refit(&mut self, knowledge: &Knowledge, supposed: &FxHashMap<ScopeId, Cell>) {
        let mut counts = FxHashMap::<(u32, StateId), (ScopeId, f64)>::default();
        for scope in knowledge
            .bias()
            .scope_ids()
            .filter(|scope| supposed.is_empty() || !supposed.contains_key(scope))
        {
            counts
                .entry((self.classes.of(scope), knowledge.state_id(scope)))
                .or_insert((scope, 0.0))
                .1 += 1.0;
        }
        let plain = counts.values().map(|&(scope, count)| (scope, None, count));
        let mut groups: Vec<_> =
            plain.chain(supposed.iter().map(|(&scope, &cell)| (scope, Some(cell), 1.0))).collect();
        groups.sort_unstable_by_key(|&(scope, ..)| (self.classes.of(scope), scope));
        self.groups = groups.iter().map(|&(scope, _, count)| (scope, count)).collect();
        let observe = |(scope, cell, count)| fit::Observation {
            class: self.classes.of(scope),
            consistent: self.consistent(knowledge, scope, cell),
            count,
        };
        let observations: Vec<_> = groups.into_iter().map(observe).collect();
        self.fit(&observations);
        self.odds.clear();
        self.chances.clear();

        let is_free: FxHashMap<_, _> = counts
            .into_iter()
            .map(|(key, (scope, _))| (key, self.is_all_but_free(knowledge, scope)))
            .collect();
        self.classes.update(knowledge.problem, |class, scope| {
            let is_constrained =
                knowledge.state(scope).is_restricted || supposed.contains_key(&scope);
            (is_constrained || is_free[&(class, knowledge.state_id(scope))])
                .then_some(is_constrained)
        });
        self.admit_new_classes();
    }

    /// The chance that each cell of a scope is rejected.
    pub fn chances(
        &mut self,
        knowledge: &Knowledge,
        scope: ScopeId,
        lead: Option<Lead>,
    ) -> Rc<[f32]> {
        let key = (self.classes.of(scope), knowledge.state_id(scope), lead);
        if let Some(chances) = self.chances.get(&key) {
            return chances.clone();
        }
        let mut chances = vec![0.0; knowledge.state(scope).status.len()];
        for (hypothesis, chance) in self.posterior(knowledge, scope, lead) {
            hypothesis.forbids.ones().for_each(|cell| chances[cell] += chance);
        }
        let chances = chances
            .into_iter()
            .map(|chance: f64| chance.clamp(CERTAINTY, 1.0 - CERTAINTY) as f32)
            .collect();
        self.chances.entry(key).or_insert(chances).clone()
    }

    /// The hypotheses that a scope still admits, with their chances.
    pub fn posterior(
        &mut self,
        knowledge: &Knowledge,
        scope: ScopeId,
        lead: Option<Lead>,
    ) -> Vec<(&Hypothesis, f64)> {
        let consistent = self.consistent(knowledge, scope, None);
        let (list, odds) = self.prior(scope);
        let weight = |it: &Hypothesis| {
            lead.filter(|lead| it.forbids.contains(lead.cell))
                .map_or(1.0, |lead| libm::exp2(f64::from(lead.steps) / 4.0))
        };
        let mut posterior: Vec<_> = consistent
            .iter()
            .map(|&at| (&list[at as usize], odds[at as usize] * weight(&list[at as usize])))
            .collect();
        let total: f64 = posterior.iter().map(|(_, odds)| odds).sum();
        posterior.iter_mut().for_each(|(_, odds)| *odds /= total);
        posterior
    }

    /// All hypotheses of a scope, and their odds apart from the answers about that scope.
    pub fn prior(&mut self, scope: ScopeId) -> (&[Hypothesis], &[f64]) {
        let class = self.classes.of(scope);
        let list = &self.hypotheses[self.classes.family(class).kind].list;
        self.odds.resize(self.features.len(), Vec::new());
        if self.odds[class as usize].len() < list.len() {
            let mut odds = Vec::new();
            self.work_out_odds(class, &self.weights, &mut Vec::new(), &mut odds);
            self.odds[class as usize] = odds;
        }
        (list, &self.odds[class as usize])
    }

    /// The prior odds of the hypotheses that a scope still admits.
    pub fn remaining_odds(&mut self, knowledge: &Knowledge, scope: ScopeId) -> f64 {
        let consistent = self.consistent(knowledge, scope, None);
        let odds = self.prior(scope).1;
        consistent.iter().map(|&at| odds[at as usize]).sum()
    }

    /// Whether the answers have ruled out most of the odds of there being a constraint.
    fn is_all_but_free(&mut self, knowledge: &Knowledge, scope: ScopeId) -> bool {
        self.remaining_odds(knowledge, scope) - 1.0
            < 0.2 * self.prior(scope).1[1..].iter().sum::<f64>()
    }

    fn consistent(
        &mut self,
        knowledge: &Knowledge,
        scope: ScopeId,
        supposed: Option<Cell>,
    ) -> Rc<[u32]> {
        let (bias, evidence) = (knowledge.bias(), (knowledge.state_id(scope), supposed));
        if let Some(consistent) = self.consistent.get(&evidence) {
            return consistent.clone();
        }
        let hypotheses = &mut self.hypotheses[bias.kind_index(scope)];
        let before = hypotheses.list.len();
        let consistent: Rc<[u32]> =
            hypotheses.consistent(bias.kind(scope), knowledge.state(scope), supposed).into();
        if hypotheses.list.len() > before {
            self.consistent.clear();
        }
        self.consistent.insert(evidence, consistent.clone());
        consistent
    }

    fn admit_new_classes(&mut self) {
        for class in self.features.len()..self.classes.classes.values.len() {
            self.features.push(self.classes.features_of(class as u32));
        }
        self.weights.resize(1 + self.classes.features.values.len() * self.outputs, 0.0);
    }
}
