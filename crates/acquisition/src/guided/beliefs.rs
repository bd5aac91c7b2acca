//! What the learner expects: the model's chances, and the cells that it supposes to be rejected.
//!
//! When one suspect of a "no" is far likelier than the rest, asking it would tell next to nothing.
//! So it is supposed guilty and left alone. Later questions clear the other suspects in passing,
//! and that proves it.

use querent_oracle::Answer;
use querent_vocabulary::{Assignment, BitSet, Cell, Constraint, ScopeId, limits};
use rustc_hash::FxHashMap;

use super::model::{Lead, Model};
use crate::Problem;
use crate::asking::{Board, Forecast};
use crate::knowledge::{Knowledge, Layer, Spot, Status, Suspicion};

/// A suspect with this chance is supposed guilty.
const SUPPOSE: f32 = 0.8;
/// The model learns from suppositions, so many wrong ones would keep each other up.
const SUPPOSITIONS: usize = 8;
/// From this chance on, a cell is best asked without much else.
const LIKELY: f32 = 0.38;
/// A stopped run reports the constraints that have this chance.
const PREDICT: f64 = 0.9;

pub struct Beliefs {
    pub model: Model,
    /// Whether a "no" can be followed up on its parts. If not, it only shifts the chances.
    can_split: bool,
    supposed: FxHashMap<ScopeId, Cell>,
    leads: FxHashMap<ScopeId, Lead>,
    /// Numbers for the classes of scopes that have a lead, counted down from the top.
    led_classes: FxHashMap<(u32, Lead, bool), u32>,
    /// How much the answers have told: 1 for each that was in doubt, and little for the others.
    news: f32,
    /// The news at which to refit.
    refit_at: f32,
}

/// A "no" that needs further questions, with the chance of each suspect on its own.
pub struct Focus {
    pub assignment: Assignment,
    pub suspects: Vec<(Spot, f32)>,
}

/// What a cell takes from the log of the chance of a "yes".
pub fn cost(chance: f32) -> f32 {
    -libm::log1pf(-chance)
}

/// The inverse of [`cost`].
pub fn chance_at(cost: f32) -> f32 {
    -libm::expm1f(-cost)
}

impl Beliefs {
    pub fn new(problem: &Problem, can_split: bool) -> Self {
        let (supposed, leads, led_classes) = Default::default();
        Self {
            model: Model::new(problem),
            can_split,
            supposed,
            leads,
            led_classes,
            news: 0.0,
            refit_at: 0.0,
        }
    }

    /// Notes an answer, before the knowledge takes it in. A surprise calls for a refit.
    pub fn hear(&mut self, knowledge: &Knowledge, question: &Assignment, answer: Answer) {
        let likeliest = self.likeliest(knowledge, question);
        self.news += (5.0 * (1.0 - likeliest)).min(1.0);
        if answer == Answer::Yes && likeliest > 0.7 {
            self.upset();
        }
    }

    /// The chance of the likeliest cell of a question that aims at one; 0 for a packed question.
    pub fn likeliest(&mut self, knowledge: &Knowledge, question: &Assignment) -> f32 {
        let is_pointed = question.len() <= limits::ARITY || !self.can_split;
        let open = if is_pointed { knowledge.open_in(question) } else { Vec::new() };
        open.into_iter()
            .map(|(scope, cell)| self.model.chances(knowledge, scope, None)[cell])
            .fold(0.0, f32::max)
    }

    /// Calls for a refit.
    pub fn upset(&mut self) {
        self.refit_at = 0.0;
    }

    /// Refits if that is due, which it is less often as the answers add up. Says whether it was.
    pub fn refit(&mut self, knowledge: &Knowledge, board: &mut Board) -> bool {
        let is_due = self.news >= self.refit_at;
        if is_due {
            self.supposed
                .retain(|&scope, &mut cell| knowledge.status((scope, cell)) == Status::Open);
            self.model.refit(knowledge, &self.supposed);
            self.refit_at = self.news + 0.5 + self.news / 30.0;
            board.clear();
        }
        is_due
    }

    /// Goes through the unexplained rejections, the oldest first, and supposes what is likely
    /// enough. Returns the latest that needs questions.
    pub fn weigh(&mut self, knowledge: &Knowledge, board: &mut Board) -> Option<Focus> {
        let (before, mut unclear) = (std::mem::take(&mut self.leads), None);
        self.supposed.clear();
        for suspicion in knowledge.suspicions() {
            if suspicion.suspects.iter().any(|(scope, cell)| self.supposed.get(scope) == Some(cell))
            {
                continue;
            }
            let focus = self.focus(knowledge, suspicion);
            let total: f32 = focus.suspects.iter().map(|&(_, chance)| cost(chance)).sum();
            let guilt = |chance: f32| chance / chance_at(total);
            let likeliest = focus.suspects.iter().max_by(|x, y| x.1.total_cmp(&y.1));
            match likeliest.filter(|&&((scope, _), chance)| {
                guilt(chance) >= SUPPOSE
                    && self.supposed.len() < SUPPOSITIONS
                    && !self.supposed.contains_key(&scope)
            }) {
                Some(&((scope, cell), _)) => drop(self.supposed.insert(scope, cell)),
                None if self.can_split => {
                    unclear = Some(focus);
                    continue;
                }
                None => {}
            }
            for &((scope, cell), chance) in focus
                .suspects
                .iter()
                .filter(|&&(_, chance)| guilt(chance) >= 0.01 || !self.can_split)
            {
                let lead = self.leads.entry(scope).or_insert(Lead::new(cell));
                *lead = lead.and(cell, chance_at(total - cost(chance)));
            }
        }
        let mut moved: Vec<ScopeId> = before.keys().chain(self.leads.keys()).copied().collect();
        moved.sort_unstable();
        moved.dedup();
        moved.into_iter().for_each(|scope| board.regroup(knowledge, self, scope));
        unclear
    }

    /// A "no" that rests on a supposition, for when nothing else is left to ask.
    pub fn deferred(&mut self, knowledge: &Knowledge) -> Option<Focus> {
        let leads = std::mem::take(&mut self.leads);
        let focus =
            knowledge.suspicions().first().map(|suspicion| self.focus(knowledge, suspicion));
        self.leads = leads;
        focus
    }

    /// Whether a question touches a supposed cell, so that its "no" would tell nothing. Some cells
    /// cannot be asked otherwise; they have to wait until the supposition is settled.
    pub fn expects_no(&self, knowledge: &Knowledge, question: &Assignment) -> bool {
        let is_supposed = |(scope, cell): &Spot| self.supposed.get(scope) == Some(cell);
        !self.supposed.is_empty() && knowledge.open_in(question).iter().any(is_supposed)
    }

    /// The constraints that are expected on the open scopes.
    pub fn predictions(&mut self, knowledge: &Knowledge) -> Vec<Constraint> {
        let (bias, mut predicted) = (knowledge.bias(), Vec::new());
        for scope in bias.scope_ids().filter(|&scope| knowledge.state(scope).is_open) {
            let posterior = self.model.posterior(knowledge, scope, self.leads.get(&scope).copied());
            let expected = posterior
                .into_iter()
                .filter(|&(_, chance)| chance >= PREDICT)
                .flat_map(|(it, _)| &it.candidates);
            predicted.extend(expected.map(|&candidate| bias.constraint(scope, candidate)));
        }
        predicted
    }

    fn focus(
        &mut self,
        knowledge: &Knowledge,
        Suspicion { assignment, suspects, .. }: &Suspicion,
    ) -> Focus {
        let chance = |&(scope, cell): &Spot| {
            (
                (scope, cell),
                self.model.chances(knowledge, scope, self.leads.get(&scope).copied())[cell],
            )
        };
        Focus { assignment: assignment.clone(), suspects: suspects.iter().map(chance).collect() }
    }
}

impl Forecast for Beliefs {
    fn class(&mut self, scope: ScopeId) -> u32 {
        let (class, next) =
            (self.model.classes.of(scope), u32::MAX - self.led_classes.len() as u32);
        let key =
            self.leads.get(&scope).map(|&lead| (class, lead, self.supposed.contains_key(&scope)));
        key.map_or(class, |key| *self.led_classes.entry(key).or_insert(next))
    }

    /// Holds back each likely cell that will follow from the others, if they turn out as expected.
    fn chances(&mut self, knowledge: &Knowledge, scope: ScopeId) -> Vec<Option<f32>> {
        let (state, kind) = (knowledge.state(scope), knowledge.bias().kind(scope));
        let mut offered = vec![None; state.status.len()];
        if !state.is_open {
            return offered;
        }
        let supposed = self.supposed.get(&scope).copied();
        let chances = self.model.chances(knowledge, scope, self.leads.get(&scope).copied());
        let open = state.cells(Status::Open).filter(|&cell| Some(cell) != supposed);
        let (mut likely, unlikely): (Vec<Cell>, Vec<Cell>) =
            open.partition(|&cell| chances[cell] >= LIKELY);
        let mut expected = state.layer(Layer::Wary).alive.clone();
        for &cell in &unlikely {
            expected.difference_with(&kind.violated[cell]);
            offered[cell] = Some(chances[cell]);
        }
        if likely.is_empty() {
            return offered;
        }
        let mut following = BitSet::with_capacity(offered.len());
        let follow = |following: &mut BitSet, cell| {
            following.extend(kind.implied_by(cell, &expected).iter().flat_map(BitSet::ones))
        };
        let rejected = state.layer(Layer::Wary).rejected.ones().filter(|_| !unlikely.is_empty());
        rejected.chain(supposed).for_each(|cell| follow(&mut following, cell));
        likely.sort_by_key(|&cell| {
            (expected.intersection_count(&kind.violated[cell]), chances[cell].to_bits())
        });
        for cell in likely {
            if !following.contains(cell) {
                offered[cell] = Some(chances[cell]);
                follow(&mut following, cell);
            }
        }
        offered
    }
}
