//! What all scopes with the same domains and the same candidates share.

use std::sync::Arc;

use itertools::Itertools;

use super::relation::{Relation, RelationId};
use crate::language::Expr;
use crate::stop::{Poller, Unfinished};
use crate::tabulate::{Tabulated, tabulate};
use crate::{BitSet, Cell, Scope, Table, Vocabulary};

/// A constraint that a scope may have.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The relation.
    pub relation: RelationId,
    /// For each letter of the relation, a place in the scope.
    pub order: Vec<usize>,
    /// The cells that violate it: some, but not all.
    pub forbids: Arc<BitSet>,
}

/// The candidates and the cells of a scope.
#[derive(Debug)]
pub struct Kind {
    /// The cell of each tuple.
    pub table: Arc<Table>,
    /// No two of them mean the same.
    pub candidates: Vec<Candidate>,
    /// For each cell, the candidates that it violates.
    pub violated: Vec<BitSet>,
}

/// A relation on a scope. It is a candidate unless it always holds, never holds, or repeats another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub relation: RelationId,
    /// For each letter of the relation, a place in the scope.
    pub order: Vec<usize>,
}

/// Why a kind cannot be built.
pub(super) struct Blame {
    pub relation: RelationId,
    pub message: String,
}

impl Kind {
    /// Of placements that mean the same, the first is kept.
    pub(super) fn build(
        vocabulary: &Vocabulary,
        scope: Scope,
        relations: &[Relation],
        placements: &[Placement],
        tuples: &mut usize,
        poller: &Poller,
    ) -> Result<Self, Unfinished<Blame>> {
        let condition = |placement: &Placement| {
            let expr = &relations[placement.relation.index()].expr;
            expr.rename(&|slot| placement.order[slot as usize] as u32).canonical()
        };
        let (placements, conditions): (Vec<&Placement>, Vec<Expr>) = placements
            .iter()
            .map(|placement| (placement, condition(placement)))
            .unique_by(|(_, condition)| condition.clone())
            .unzip();
        let Tabulated { table, forbidden } =
            tabulate(vocabulary, scope, &conditions, tuples, poller).map_err(|error| {
                error.map_refusal(|refusal| Blame {
                    relation: placements[refusal.condition].relation,
                    message: refusal.message,
                })
            })?;

        let candidates = std::iter::zip(placements, forbidden)
            .filter(|(_, forbids)| !forbids.is_clear() && !forbids.is_full())
            .unique_by(|(_, forbids)| forbids.clone())
            .map(|(placement, forbids)| Candidate {
                relation: placement.relation,
                order: placement.order.clone(),
                forbids: forbids.into(),
            })
            .collect_vec();
        let mut violated = vec![BitSet::with_capacity(candidates.len()); table.cell_count()];
        for (number, candidate) in candidates.iter().enumerate() {
            for cell in candidate.forbids.ones() {
                violated[cell].insert(number);
            }
        }
        Ok(Self { table: table.into(), candidates, violated })
    }

    /// What is forbidden if `cell` is: the cells on which all its violated candidates `among` the
    /// given ones agree. `None` if it violates none of them.
    pub fn implied_by(&self, cell: Cell, among: &BitSet) -> Option<BitSet> {
        let mut culprits = among
            .intersection(&self.violated[cell])
            .map(|culprit| &*self.candidates[culprit].forbids);
        let mut common = culprits.next()?.clone();
        for forbids in culprits {
            common.intersect_with(forbids);
        }
        Some(common)
    }

    /// The cells that one or more of `candidates` forbid.
    pub fn forbidden_by(&self, candidates: impl IntoIterator<Item = usize>) -> BitSet {
        let mut cells = BitSet::with_capacity(self.table.cell_count());
        for candidate in candidates {
            cells.union_with(&self.candidates[candidate].forbids);
        }
        cells
    }
}
