//! The chance of each cell: the predictor's, given the rejections that nothing explains yet.
//!
//! When one suspect of a "no" is far likelier than the rest, asking it would tell next to nothing.
//! So it is supposed guilty and left alone. Later questions clear the other suspects in passing,
//! and that proves it.

use itertools::Itertools;
use querent_vocabulary::{Assignment, BitSet, Cell, Constraint, ScopeId};
use rustc_hash::FxHashMap;

use super::predictor::{Likelihood, Predictor};
use crate::asking::Forecast;
use crate::chance::{chance_at, cost};
use crate::knowledge::{CellId, Clause, Knowledge, Layer, Status};
use crate::problem::Problem;

/// A suspect with this chance of guilt is supposed guilty.
const SUPPOSE: f32 = 0.8;
/// The predictor learns from suppositions, so many wrong ones would keep each other up.
const MOST_SUPPOSITIONS: usize = 8;
/// A suspect with less chance of guilt keeps its plain chances, and so its group on the board.
const NEGLIGIBLE_GUILT: f32 = 0.01;
/// From this chance on, a cell is best asked without much else. Near (3 - √5) / 2, testing in
/// groups stops paying.
const LIKELY: f32 = 0.38;
/// A stopped run reports the constraints that have this chance.
const PREDICT: f64 = 0.9;

pub struct CellForecast {
    pub predictor: Predictor,
    supposed: FxHashMap<ScopeId, Cell>,
    /// What the clauses say about the scopes that they suspect.
    likelihoods: FxHashMap<ScopeId, Likelihood>,
    /// Numbers for the classes of such scopes. They count down from the top, clear of the predictor's.
    suspected_classes: FxHashMap<SuspectedClass, u32>,
}

/// A clause, with the chance of each of its cells on its own.
pub struct WeighedClause {
    pub assignment: Assignment,
    pub suspects: Vec<Suspect>,
}

#[derive(Clone, Copy)]
pub struct Suspect {
    pub cell: CellId,
    pub chance: f32,
}

/// What going through the clauses has come to.
pub struct Weighing {
    /// The latest clause that needs questions.
    pub unclear: Option<WeighedClause>,
    /// The scopes whose class may have changed, ascending.
    pub moved: Vec<ScopeId>,
}

#[derive(PartialEq, Eq, Hash)]
struct SuspectedClass {
    class: u32,
    likelihood: Likelihood,
    is_supposed: bool,
}

impl CellForecast {
    pub fn new(problem: &Problem) -> Self {
        Self {
            predictor: Predictor::new(problem),
            supposed: FxHashMap::default(),
            likelihoods: FxHashMap::default(),
            suspected_classes: FxHashMap::default(),
        }
    }

    pub fn refit(&mut self, knowledge: &Knowledge) {
        self.supposed.retain(|&scope, &mut index| knowledge.is_open(CellId { scope, index }));
        self.predictor.refit(knowledge, &self.supposed);
    }

    /// Goes through the clauses, the oldest first, and supposes what is likely enough. Unless a
    /// clause `can_split`, it only shifts the chances.
    pub fn weigh_clauses(&mut self, knowledge: &Knowledge, can_split: bool) -> Weighing {
        let before = std::mem::take(&mut self.likelihoods);
        self.supposed.clear();
        let mut unclear = None;
        for clause in knowledge.clauses() {
            if clause.cells.iter().any(|&cell| self.is_supposed(cell)) {
                continue;
            }
            let weighed = self.weigh(knowledge, clause);
            let total: f32 = weighed.suspects.iter().map(|suspect| cost(suspect.chance)).sum();
            let guilt = |suspect: &Suspect| suspect.chance / chance_at(total);

            let likeliest =
                weighed.suspects.iter().max_by(|one, other| one.chance.total_cmp(&other.chance));
            if let Some(likeliest) = likeliest
                && guilt(likeliest) >= SUPPOSE
                && self.supposed.len() < MOST_SUPPOSITIONS
                && !self.supposed.contains_key(&likeliest.cell.scope)
            {
                self.supposed.insert(likeliest.cell.scope, likeliest.cell.index);
            } else if can_split {
                unclear = Some(weighed);
                continue;
            }

            for suspect in &weighed.suspects {
                if guilt(suspect) >= NEGLIGIBLE_GUILT || !can_split {
                    let CellId { scope, index } = suspect.cell;
                    let if_innocent = chance_at(total - cost(suspect.chance));
                    let likelihood =
                        self.likelihoods.entry(scope).or_insert(Likelihood::new(index));
                    *likelihood = likelihood.and(index, if_innocent);
                }
            }
        }
        let moved = before.keys().chain(self.likelihoods.keys()).copied();
        Weighing { unclear, moved: moved.sorted_unstable().dedup().collect() }
    }

    /// Weighs a clause as if there were no others.
    pub fn weigh_alone(&mut self, knowledge: &Knowledge, clause: &Clause) -> WeighedClause {
        WeighedClause::new(clause, |cell| self.predictor.chance(knowledge, cell, None))
    }

    /// Whether a question touches a supposed cell, so that its "no" would tell nothing.
    pub fn expects_no(&self, knowledge: &Knowledge, question: &Assignment) -> bool {
        !self.supposed.is_empty()
            && knowledge.open_in(question).into_iter().any(|cell| self.is_supposed(cell))
    }

    /// The constraints that are expected on the open scopes.
    pub fn predictions(&mut self, knowledge: &Knowledge) -> Vec<Constraint> {
        let bias = knowledge.bias();
        let mut predicted = Vec::new();
        for scope in bias.scope_ids().filter(|&scope| knowledge.state(scope).is_open) {
            let likelihood = self.likelihood(scope);
            for (hypothesis, chance) in self.predictor.posterior(knowledge, scope, likelihood) {
                if chance >= PREDICT {
                    let candidates = hypothesis.candidates.iter();
                    predicted
                        .extend(candidates.map(|&candidate| bias.constraint(scope, candidate)));
                }
            }
        }
        predicted
    }

    fn is_supposed(&self, cell: CellId) -> bool {
        self.supposed.get(&cell.scope) == Some(&cell.index)
    }

    fn likelihood(&self, scope: ScopeId) -> Option<Likelihood> {
        self.likelihoods.get(&scope).copied()
    }

    fn weigh(&mut self, knowledge: &Knowledge, clause: &Clause) -> WeighedClause {
        WeighedClause::new(clause, |cell| {
            let likelihood = self.likelihood(cell.scope);
            self.predictor.chance(knowledge, cell, likelihood)
        })
    }
}

impl WeighedClause {
    fn new(clause: &Clause, mut chance: impl FnMut(CellId) -> f32) -> Self {
        let suspects = clause.cells.iter().map(|&cell| Suspect { cell, chance: chance(cell) });
        Self { assignment: clause.assignment.clone(), suspects: suspects.collect() }
    }
}

impl Forecast for CellForecast {
    fn class(&mut self, scope: ScopeId) -> u32 {
        let class = self.predictor.classes().of(scope);
        let Some(likelihood) = self.likelihood(scope) else { return class };
        let is_supposed = self.supposed.contains_key(&scope);
        let next = u32::MAX - self.suspected_classes.len() as u32;
        *self
            .suspected_classes
            .entry(SuspectedClass { class, likelihood, is_supposed })
            .or_insert(next)
    }

    /// Holds back each likely cell that will follow from the others, if they turn out as expected.
    fn chances(&mut self, knowledge: &Knowledge, scope: ScopeId) -> Vec<Option<f32>> {
        let state = knowledge.state(scope);
        let mut offered = vec![None; state.status.len()];
        if !state.is_open {
            return offered;
        }
        let kind = knowledge.bias().kind(scope);
        let supposed = self.supposed.get(&scope).copied();
        let chances = self.predictor.chances(knowledge, scope, self.likelihood(scope));
        let open = state.cells(Status::Open).filter(|&cell| Some(cell) != supposed);
        let (mut likely, unlikely): (Vec<Cell>, Vec<Cell>) =
            open.partition(|&cell| chances[cell] >= LIKELY);

        // The candidates that will be left once the unlikely cells are allowed.
        let mut expected = state.layer(Layer::Wary).alive.clone();
        for &cell in &unlikely {
            expected.difference_with(&kind.violated[cell]);
            offered[cell] = Some(chances[cell]);
        }
        if likely.is_empty() {
            return offered;
        }

        let implied_by = |cell| kind.implied_by(cell, &expected).unwrap_or_default();
        let mut implied = BitSet::with_capacity(offered.len());
        if !unlikely.is_empty() {
            for cell in state.layer(Layer::Wary).rejected.ones() {
                implied.union_with(&implied_by(cell));
            }
        }
        if let Some(cell) = supposed {
            implied.union_with(&implied_by(cell));
        }
        // The fewer candidates forbid a cell, the more follows from it.
        likely.sort_by_key(|&cell| {
            (expected.intersection_count(&kind.violated[cell]), chances[cell].to_bits())
        });
        for cell in likely {
            if !implied.contains(cell) {
                offered[cell] = Some(chances[cell]);
                implied.union_with(&implied_by(cell));
            }
        }
        offered
    }
}
