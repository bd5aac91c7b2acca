//! FindC (Bessiere et al., IJCAI 2013), and FindC for several constraints on a scope (AIJ 2023).
//!
//! Δ is the candidates on the scope that may be why a tuple was rejected. Each question is a tuple
//! that violates some of Δ but not all, as near to half as there is.
//!
//! Deviation: the later paper lists conjunctions of candidates in Δ. Two conjunctions differ exactly
//! where they differ on a cell, so we ask until no cell is open, and never list them.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::{Assignment, BitSet, Cell, ScopeId};

use super::Classic;
use crate::FindC;
use crate::asking::isolate;
use crate::inquiry::Stop;
use crate::knowledge::{Change, Layer, Status};

impl Classic<'_, '_> {
    /// Learns the constraints on the scope of `tuple`, which got `answer`.
    pub(super) fn find_c(&mut self, tuple: &Assignment, answer: Answer) -> Result<(), Stop> {
        let mut scopes = Vec::new();
        self.blame(tuple, answer, &mut scopes)?;
        while let Some(scope) = scopes.pop() {
            self.settle(scope, &mut scopes)?;
        }
        Ok(())
    }

    /// Records a rejection, and adds the scopes that are to blame. A smaller scope may be.
    fn blame(
        &mut self,
        tuple: &Assignment,
        answer: Answer,
        scopes: &mut Vec<ScopeId>,
    ) -> Result<(), Stop> {
        let (bias, layer) = (self.inquiry.knowledge.bias(), Layer::of(answer));
        let suspects = self.inquiry.knowledge.open_in(tuple);
        self.inquiry.knowledge.record(tuple, answer)?;
        for spot in suspects.into_iter().sorted_by_key(|spot| bias.scope(spot.0).len()) {
            let part = tuple.project(bias.scope(spot.0));
            if part != *tuple
                && self.is_open(spot)
                && self.inquiry.knowledge.rejection(layer, tuple).is_none()
                && let Some(answer @ (Answer::No | Answer::Unknown)) = self.ask(&part)?
            {
                self.blame(&part, answer, scopes)?;
            }
        }
        scopes.extend(self.inquiry.knowledge.rejection(layer, tuple).map(|(scope, _)| scope));
        Ok(())
    }

    fn settle(&mut self, scope: ScopeId, scopes: &mut Vec<ScopeId>) -> Result<(), Stop> {
        /// After this many ignored omissions, the rest is left to later examples.
        const PATIENCE: usize = 8;
        let mut ignored = 0;
        while ignored < PATIENCE
            && let Some(cell) = self.splitting_cell(scope)
        {
            let Some(tuple) =
                isolate(&self.inquiry.knowledge, (scope, cell), &mut self.inquiry.random)
            else {
                self.inquiry.knowledge.dismiss((scope, cell));
                continue;
            };
            match self.ask(&tuple)? {
                Some(Answer::Yes) => {}
                Some(answer) => self.blame(&tuple, answer, scopes)?,
                None => {}
            }
            ignored += usize::from(self.is_open((scope, cell)));
        }
        scopes.retain(|&other| other != scope);
        if self.settings.find_c == FindC::Single && ignored < PATIENCE {
            self.close(scope)?;
        }
        Ok(())
    }

    /// The candidates that would by themselves explain all that is rejected on the scope.
    fn delta(&self, scope: ScopeId) -> BitSet {
        let knowledge = &self.inquiry.knowledge;
        let versions = knowledge.state(scope).layer(Layer::Wary);
        let violated = &knowledge.bias().kind(scope).violated;
        versions
            .rejected
            .ones()
            .fold(versions.alive.clone(), |delta, cell| &delta & &violated[cell])
    }

    fn splitting_cell(&self, scope: ScopeId) -> Option<Cell> {
        let (knowledge, delta) = (&self.inquiry.knowledge, self.delta(scope));
        let (state, violated) = (knowledge.state(scope), &knowledge.bias().kind(scope).violated);
        let split = |cell: Cell| {
            delta.intersection_count(&violated[cell]).min(delta.difference_count(&violated[cell]))
        };
        let cleared =
            |cell: Cell| state.layer(Layer::Wary).alive.intersection_count(&violated[cell]);
        let cells = state
            .cells(Status::Open)
            .filter(|&cell| self.settings.find_c == FindC::Several || split(cell) > 0);
        cells.max_by_key(|&cell| (split(cell), cleared(cell)))
    }

    /// Line 17: takes what is left of Δ for the one constraint, and drops the other candidates.
    fn close(&mut self, scope: ScopeId) -> Result<(), Stop> {
        let knowledge = &self.inquiry.knowledge;
        let Some(only) = self.delta(scope).minimum() else {
            return Err(Stop::because(
                "a scope has several constraints, which `find_c: Single` cannot learn",
            ));
        };
        let forbids = &knowledge.bias().kind(scope).candidates[only].forbids;
        let (rejected, allowed): (Vec<_>, Vec<_>) = knowledge
            .state(scope)
            .cells(Status::Open)
            .map(|cell| (scope, cell))
            .partition(|spot| forbids.contains(spot.1));
        self.inquiry.knowledge.conclude(allowed, Change::Allow)?;
        let is_sure = self.inquiry.knowledge.state(scope).status.contains(&Status::Forbidden);
        Ok(self
            .inquiry
            .knowledge
            .conclude(rejected, if is_sure { Change::Forbid } else { Change::Doubt })?)
    }
}
