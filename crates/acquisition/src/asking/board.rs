//! Keeps the scopes in groups that are alike, so that a question costs time by the group.

use querent_vocabulary::ScopeId;
use rustc_hash::FxHashMap;

use crate::knowledge::{Knowledge, StateId, Status};

/// A learner's estimate of which cells are rejected.
pub trait Forecast {
    /// Scopes with the same class and the same state have the same chances.
    fn class(&mut self, scope: ScopeId) -> u32;

    /// For each cell of the scope, the chance that it is rejected. `None` for a cell that is not
    /// open, or is not to be asked about yet.
    fn chances(&mut self, knowledge: &Knowledge, scope: ScopeId) -> Vec<Option<f32>>;
}

/// No estimate: every open cell is at even odds.
pub struct Uniform;

impl Forecast for Uniform {
    fn class(&mut self, _: ScopeId) -> u32 {
        0
    }

    fn chances(&mut self, knowledge: &Knowledge, scope: ScopeId) -> Vec<Option<f32>> {
        knowledge
            .state(scope)
            .status
            .iter()
            .map(|&status| (status == Status::Open).then_some(0.5))
            .collect()
    }
}

#[derive(Debug)]
pub struct Group {
    pub state: StateId,
    pub scopes: Vec<ScopeId>,
    /// By cell, as [`Forecast::chances`] gives them.
    pub chances: Vec<Option<f32>>,
}

/// Starts out empty, and is filled by the first update.
#[derive(Debug, Default)]
pub struct Board {
    groups: Vec<Group>,
    /// The group for each class and state.
    numbers: FxHashMap<(u32, StateId), u32>,
    /// By scope.
    places: Vec<Place>,
}

/// Where a scope is on the board.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub group: u32,
    /// Its position among the group's scopes.
    pub nth: u32,
}

impl Board {
    /// Some may have no scopes.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Where the scope is, as of the last update.
    #[inline]
    pub fn place(&self, scope: ScopeId) -> Place {
        self.places[scope.index()]
    }

    /// The position of the scope's group in [`Self::groups`].
    #[inline]
    pub fn group_of(&self, scope: ScopeId) -> usize {
        self.place(scope).group as usize
    }

    /// Has the next update ask for all classes and chances anew.
    pub fn clear(&mut self) {
        self.groups.clear();
        self.numbers.clear();
        self.places.clear();
    }

    /// Catches up with the knowledge.
    pub fn update(&mut self, knowledge: &mut Knowledge, forecast: &mut dyn Forecast) {
        let changed = knowledge.take_changed();
        if self.places.is_empty() {
            for scope in knowledge.bias().scope_ids() {
                let place = self.enter(knowledge, forecast, scope);
                self.places.push(place);
            }
        } else {
            for scope in changed {
                self.regroup(knowledge, forecast, scope);
            }
        }
    }

    /// Moves a scope whose class or state may have changed.
    pub fn regroup(&mut self, knowledge: &Knowledge, forecast: &mut dyn Forecast, scope: ScopeId) {
        let Some(&Place { group, nth }) = self.places.get(scope.index()) else { return };
        let scopes = &mut self.groups[group as usize].scopes;
        scopes.swap_remove(nth as usize);
        if let Some(moved) = scopes.get(nth as usize) {
            self.places[moved.index()].nth = nth;
        }
        self.places[scope.index()] = self.enter(knowledge, forecast, scope);
    }

    fn enter(
        &mut self,
        knowledge: &Knowledge,
        forecast: &mut dyn Forecast,
        scope: ScopeId,
    ) -> Place {
        let state = knowledge.state_id(scope);
        let class = if knowledge.state(scope).is_open { forecast.class(scope) } else { 0 };
        let group = *self.numbers.entry((class, state)).or_insert_with(|| {
            self.groups.push(Group {
                state,
                scopes: Vec::new(),
                chances: forecast.chances(knowledge, scope),
            });
            self.groups.len() as u32 - 1
        });
        let scopes = &mut self.groups[group as usize].scopes;
        scopes.push(scope);
        Place { group, nth: scopes.len() as u32 - 1 }
    }
}
