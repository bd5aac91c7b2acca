//! What all scopes with the same domains and the same candidates share.

use std::sync::Arc;

use itertools::Itertools;

use super::{Relation, RelationId};
use crate::language::Expr;
use crate::table::Refusal;
use crate::{BitSet, Cell, Scope, Table, Vocabulary};

/// A relation, and for each of its letters a place in the scope.
pub(super) type Placement = (RelationId, Vec<usize>);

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

impl Kind {
    /// Of placements that mean the same, the first is kept. A refusal blames a relation.
    pub(super) fn build(
        vocabulary: &Vocabulary,
        scope: Scope,
        relations: &[Relation],
        placements: &[Placement],
        tuples: &mut usize,
    ) -> Result<Self, (RelationId, String)> {
        let condition = |(relation, order): &Placement| {
            relations[relation.0 as usize]
                .expr
                .rename(&|slot| order[slot as usize] as u32)
                .canonical()
        };
        let (placements, conditions): (Vec<&Placement>, Vec<Expr>) = placements
            .iter()
            .map(|placement| (placement, condition(placement)))
            .unique_by(|(_, condition)| condition.clone())
            .unzip();
        let (table, forbidden) = Table::build(vocabulary, scope, &conditions, tuples)
            .map_err(|Refusal { condition, message }| (placements[condition].0, message))?;
        let candidates = (placements.into_iter().cloned().zip(forbidden))
            .filter(|(_, forbids)| !forbids.is_clear() && !forbids.is_full())
            .unique_by(|(_, forbids)| forbids.clone())
            .map(|((relation, order), forbids)| Candidate {
                relation,
                order,
                forbids: forbids.into(),
            })
            .collect_vec();
        let mut violated = vec![BitSet::with_capacity(candidates.len()); table.cell_count()];
        for (number, candidate) in candidates.iter().enumerate() {
            candidate.forbids.ones().for_each(|cell| violated[cell].insert(number));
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
        culprits.for_each(|forbids| common.intersect_with(forbids));
        Some(common)
    }

    /// The cells that one or more of `candidates` forbid.
    pub fn forbidden_by(&self, candidates: impl IntoIterator<Item = usize>) -> BitSet {
        let mut cells = BitSet::with_capacity(self.table.cell_count());
        candidates
            .into_iter()
            .for_each(|candidate| cells.union_with(&self.candidates[candidate].forbids));
        cells
    }
}
