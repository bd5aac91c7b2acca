//! One tabulated constraint.

use std::sync::Arc;

use itertools::Itertools;

use crate::limits::ARITY;
use crate::{BitSet, Scope, Table, Valuation, VarId, Vocabulary};

/// A constraint on at most four variables, as the cells that it forbids.
#[derive(Clone, Debug)]
pub struct Restriction {
    /// The variables, ascending.
    pub scope: Scope,
    /// The cell of each tuple.
    pub table: Arc<Table>,
    /// The cells that break the constraint.
    pub forbidden: Arc<BitSet>,
}

impl Restriction {
    /// Whether `positions`, indexed by variable, assign the whole scope and break the constraint.
    #[inline]
    pub fn rejects(&self, positions: &[Option<usize>]) -> bool {
        self.table.cell(&self.scope, positions).is_some_and(|cell| self.forbidden.contains(cell))
    }

    /// The same as [`Self::rejects`], from values.
    #[inline]
    pub fn is_broken(&self, vocabulary: &Vocabulary, value_of: impl Valuation) -> bool {
        const PLACES: [VarId; ARITY] = [VarId(0), VarId(1), VarId(2), VarId(3)];
        let mut positions = [None; ARITY];
        for (position, &variable) in positions.iter_mut().zip(self.scope.iter()) {
            *position = value_of(variable).and_then(|it| vocabulary.domain(variable).position(it));
        }
        let cell = self.table.cell(&PLACES[..self.scope.len()], &positions);
        cell.is_some_and(|cell| self.forbidden.contains(cell))
    }

    /// Whether this is on two variables with one domain, and lets them share no value.
    pub fn keeps_apart(&self, vocabulary: &Vocabulary) -> bool {
        let [x, y] = *self.scope else { return false };
        vocabulary.domain_id(x) == vocabulary.domain_id(y)
            && (0..vocabulary.domain(x).size()).all(|at| {
                let cell = self.table.cell(&[VarId(0); 2], &[Some(at)]);
                cell.is_some_and(|cell| self.forbidden.contains(cell))
            })
    }

    /// Whether one pass over the tables shows that `premises` imply it. It only uses those on its own scope.
    pub fn plainly_follows<'a>(&self, premises: impl Iterator<Item = &'a Self>) -> bool {
        let is_alike =
            |it: &&Self| it.scope == self.scope && it.table.is_laid_out_like(&self.table);
        let premises = premises.filter(is_alike).collect_vec();
        let forbids = |restriction: &Self, entry: usize| {
            restriction.forbidden.contains(restriction.table.cells[entry].into())
        };
        let mut broken = (0..self.table.cells.len()).filter(|&entry| forbids(self, entry));
        broken.all(|entry| premises.iter().any(|premise| forbids(premise, entry)))
    }

    /// The constraint that holds exactly where this one does not.
    pub fn negated(&self) -> Self {
        let mut forbidden = BitSet::clone(&self.forbidden);
        forbidden.toggle_range(..);
        Self { forbidden: forbidden.into(), ..self.clone() }
    }
}
