//! A value for each cell of each scope, in one vector.

use std::ops::{Index, IndexMut};

use querent_vocabulary::{Bias, ScopeId};

use crate::knowledge::CellId;

pub struct ByCell<T> {
    /// By scope: where its values start. One more marks the end.
    starts: Vec<usize>,
    values: Vec<T>,
}

impl<T> ByCell<T> {
    pub fn from_fn(bias: &Bias, value: impl Fn(CellId) -> T) -> Self {
        let mut starts = vec![0];
        let mut values = Vec::new();
        for scope in bias.scope_ids() {
            let indices = 0..bias.kind(scope).table.cell_count();
            values.extend(indices.map(|index| value(CellId { scope, index })));
            starts.push(values.len());
        }
        Self { starts, values }
    }

    pub fn of(&self, scope: ScopeId) -> &[T] {
        &self.values[self.starts[scope.index()]..self.starts[scope.index() + 1]]
    }

    pub fn of_mut(&mut self, scope: ScopeId) -> &mut [T] {
        &mut self.values[self.starts[scope.index()]..self.starts[scope.index() + 1]]
    }
}

impl<T> Index<CellId> for ByCell<T> {
    type Output = T;

    fn index(&self, cell: CellId) -> &T {
        &self.values[self.starts[cell.scope.index()] + cell.index]
    }
}

impl<T> IndexMut<CellId> for ByCell<T> {
    fn index_mut(&mut self, cell: CellId) -> &mut T {
        &mut self.values[self.starts[cell.scope.index()] + cell.index]
    }
}
