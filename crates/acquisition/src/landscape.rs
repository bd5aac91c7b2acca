//! The scores of cells, in the form in which the solver's local search reads them.

use querent_solver::{Landscape, Score};
use querent_vocabulary::{Bias, ScopeId, Table, VarId};

use crate::knowledge::{State, Status};

pub struct CellScores<'a, F> {
    pub bias: &'a Bias,
    /// The scores of a scope's cells, or `None` if all are zero.
    pub of_scope: F,
}

/// Scores that keep a search to the allowed cells.
pub fn only_allowed(state: &State) -> Vec<Score> {
    let score = |&status| if status == Status::Allowed { Score::default() } else { Score::BARRED };
    state.status.iter().map(score).collect()
}

impl<'a, F: Fn(ScopeId) -> Option<&'a [Score]>> Landscape for CellScores<'a, F> {
    #[inline]
    fn scopes(
        &self,
        variable: VarId,
        alone: bool,
        mut visit: impl FnMut(&[VarId], &Table, &[Score]),
    ) {
        let Self { bias, of_scope } = self;
        for_each_scope(bias, variable, alone, |scope| {
            if let Some(scores) = of_scope(scope) {
                visit(bias.scope(scope), &bias.kind(scope).table, scores);
            }
        });
    }
}

/// Those that include `variable`; or with `alone`, the one of just that.
#[inline]
pub fn for_each_scope(bias: &Bias, variable: VarId, alone: bool, mut visit: impl FnMut(ScopeId)) {
    let unary;
    let scopes = if alone {
        unary = bias.find([variable].into_iter().collect());
        unary.as_slice()
    } else {
        bias.scopes_of(variable)
    };
    for &scope in scopes {
        visit(scope);
    }
}
