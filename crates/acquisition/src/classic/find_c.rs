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

use super::asker::Asker;
use crate::knowledge::{CellId, Change, Knowledge, Layer, Status};
use crate::settings::FindC;
use crate::stop::Stop;

/// After this many ignored omissions on a scope, the rest of it is left to later examples.
const MOST_IGNORED: usize = 8;

/// Learns the constraints on the scope of `tuple`, which got `answer`.
pub fn find_c(asker: &mut Asker, tuple: &Assignment, answer: Answer) -> Result<(), Stop> {
    let mut blamed = Vec::new();
    blame(asker, tuple, answer, &mut blamed)?;
    while let Some(scope) = blamed.pop() {
        settle(asker, scope, &mut blamed)?;
    }
    Ok(())
}

/// Records a rejection, and adds the scopes that are to blame. A smaller scope may be.
fn blame(
    asker: &mut Asker,
    tuple: &Assignment,
    answer: Answer,
    blamed: &mut Vec<ScopeId>,
) -> Result<(), Stop> {
    let bias = &asker.inquiry.problem.bias;
    let layer = Layer::of(answer);
    let suspects = asker.inquiry.knowledge.open_in(tuple);
    asker.inquiry.knowledge.record(tuple, answer)?;

    for suspect in suspects.into_iter().sorted_by_key(|cell| bias.scope(cell.scope).len()) {
        let knowledge = &asker.inquiry.knowledge;
        let part = tuple.project(bias.scope(suspect.scope));
        if part != *tuple
            && knowledge.is_open(suspect)
            && knowledge.rejection(layer, tuple).is_none()
            && let Some(answer) = asker.rejection(&part)?
        {
            blame(asker, &part, answer, blamed)?;
        }
    }
    if let Some(culprit) = asker.inquiry.knowledge.rejection(layer, tuple) {
        blamed.push(culprit.scope);
    }
    Ok(())
}

/// Asks about the cells of `scope` until none is left that would tell something.
fn settle(asker: &mut Asker, scope: ScopeId, blamed: &mut Vec<ScopeId>) -> Result<(), Stop> {
    let variant = asker.settings.find_c;
    let mut ignored = 0;
    while ignored < MOST_IGNORED
        && let Some(index) = splitting_cell(&asker.inquiry.knowledge, scope, variant)
    {
        let cell = CellId { scope, index };
        let Some(tuple) = asker.inquiry.isolate(cell) else {
            asker.inquiry.knowledge.dismiss(cell);
            continue;
        };
        if let Some(answer) = asker.rejection(&tuple)? {
            blame(asker, &tuple, answer, blamed)?;
        }
        if asker.inquiry.knowledge.is_open(cell) {
            ignored += 1;
        }
    }

    blamed.retain(|&other| other != scope);
    if variant == FindC::Single && ignored < MOST_IGNORED {
        keep_one_candidate(&mut asker.inquiry.knowledge, scope)?;
    }
    Ok(())
}

/// The candidates that would by themselves explain all that is rejected on the scope.
fn delta(knowledge: &Knowledge, scope: ScopeId) -> BitSet {
    let versions = knowledge.state(scope).layer(Layer::Wary);
    let violated = &knowledge.bias().kind(scope).violated;
    versions.rejected.ones().fold(versions.alive.clone(), |delta, cell| &delta & &violated[cell])
}

/// The open cell that splits Δ most evenly, and among those the one that violates the most.
fn splitting_cell(knowledge: &Knowledge, scope: ScopeId, variant: FindC) -> Option<Cell> {
    let delta = delta(knowledge, scope);
    let violated = &knowledge.bias().kind(scope).violated;
    let smaller_side = |cell: Cell| {
        delta.intersection_count(&violated[cell]).min(delta.difference_count(&violated[cell]))
    };
    knowledge
        .state(scope)
        .cells(Status::Open)
        .filter(|&index| variant == FindC::Several || smaller_side(index) > 0)
        .max_by_key(|&index| (smaller_side(index), knowledge.violations(CellId { scope, index })))
}

/// Line 17: takes what is left of Δ for the one constraint, and drops the other candidates.
fn keep_one_candidate(knowledge: &mut Knowledge, scope: ScopeId) -> Result<(), Stop> {
    let Some(only) = delta(knowledge, scope).minimum() else {
        return Err(Stop::because(
            "a scope has several constraints, which `find_c: Single` cannot learn",
        ));
    };
    let forbids = &knowledge.bias().kind(scope).candidates[only].forbids;
    let (rejected, allowed): (Vec<_>, Vec<_>) =
        knowledge.cells_of(scope, Status::Open).partition(|cell| forbids.contains(cell.index));
    knowledge.conclude(allowed, Change::Allow)?;
    let is_sure = knowledge.state(scope).status.contains(&Status::Forbidden);
    knowledge.conclude(rejected, if is_sure { Change::Forbid } else { Change::Doubt })?;
    Ok(())
}
