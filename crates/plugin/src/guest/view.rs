//! The host's view, as a generator sees it.

use querent_vocabulary::Scope;

use crate::abi::{ViewRef, from_proposal, to_pairs};
use crate::{Assignment, OpenCell, Search, Stated, Target, VarId, View};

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
        serde_json::from_str(&self.host.candidates(target.into())).expect("the host sends a list")
    }

    fn confirmed(&self) -> Vec<Stated> {
        serde_json::from_str(&self.host.confirmed()).expect("the host sends a list")
    }

    fn touched(&self, assignment: &Assignment) -> Vec<Target> {
        self.host.touched(to_pairs(assignment).as_rslice()).into_iter().map(Into::into).collect()
    }

    fn isolate(&mut self, target: Target) -> Option<Assignment> {
        from_proposal(self.host.isolate(target.into()))
    }

    fn search(&mut self, search: &Search) -> Option<Assignment> {
        from_proposal(self.host.search(search.clone().into()))
    }
}
