//! The host's view, as a generator sees it.

use querent_generator::{OpenCell, Search, Target, View};
use querent_oracle::Stated;
use querent_vocabulary::{Assignment, Scope, VarId};

use crate::abi::{ViewRef, from_proposal, to_pairs};

/// The open cells are copied once for each question. All else is a call across the boundary.
pub struct Remote<'a> {
    pub open: Vec<OpenCell>,
    pub host: ViewRef<'a>,
}

impl View for Remote<'_> {
    fn open_cells(&self) -> &[OpenCell] {
        &self.open
    }

    fn scope(&self, target: Target) -> Scope {
        self.host.scope(target.into()).into_iter().map(VarId).collect()
    }

    fn candidates(&self, target: Target) -> Vec<Stated> {
        constraints(&self.host.candidates(target.into()))
    }

    fn confirmed(&self) -> Vec<Stated> {
        constraints(&self.host.confirmed())
    }

    fn touched(&self, assignment: &Assignment) -> Vec<Target> {
        let targets = self.host.touched(to_pairs(assignment).as_rslice());
        targets.into_iter().map(Target::from).collect()
    }

    fn isolate(&mut self, target: Target) -> Option<Assignment> {
        from_proposal(self.host.isolate(target.into()))
    }

    fn search(&mut self, search: &Search) -> Option<Assignment> {
        from_proposal(self.host.search(search.clone().into()))
    }
}

fn constraints(json: &str) -> Vec<Stated> {
    serde_json::from_str(json).expect("the host sends a list")
}
