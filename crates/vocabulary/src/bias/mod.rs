//! The bias: every constraint that could be learned.
//!
//! It is never listed. A scope is its variables and the number of its [`Kind`], and all scopes of
//! a kind share the candidates and the table of cells.

mod builder;
mod kind;

use std::sync::Arc;

pub use builder::{BiasBuilder, BiasError};
pub use kind::{Candidate, Kind};

use crate::language::Expr;
use crate::{
    Assignment, BitSet, Cell, Mistake, Network, Restriction, Scope, Value, VarId, Vocabulary,
};

/// A scope of the bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub u32);

impl ScopeId {
    /// The id, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A relation of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelationId(pub u32);

/// A condition on the letters `a` to `d`.
#[derive(Clone, Debug)]
pub struct Relation {
    text: String,
    expr: Expr,
}

impl Relation {
    /// As it is spelled in the language.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The numbers that occur in it.
    pub fn constants(&self) -> Vec<Value> {
        let mut constants = Vec::new();
        self.expr.walk(&mut |part| {
            if let Expr::Number(number) = part {
                constants.push(*number);
            }
        });
        constants
    }
}

/// A relation on particular variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    /// The variables, in the order of the relation's letters.
    pub scope: Scope,
    /// The relation.
    pub relation: RelationId,
}

/// The candidates of a problem, by scope. Made by a [`BiasBuilder`].
#[derive(Debug)]
pub struct Bias {
    relations: Vec<Relation>,
    kinds: Vec<Kind>,
    /// Ascending, each with its variables ascending and its kind.
    scopes: Vec<(Scope, u32)>,
    /// Where the scopes that begin with each variable start, and one more entry for the end.
    starts: Vec<usize>,
    scopes_of: Vec<Vec<ScopeId>>,
}

impl Bias {
    fn new(
        variables: usize,
        relations: Vec<Relation>,
        kinds: Vec<Kind>,
        scopes: Vec<(Scope, u32)>,
    ) -> Self {
        let mut scopes_of = vec![Vec::new(); variables];
        for (id, (scope, _)) in (0..).zip(&scopes) {
            scope.iter().for_each(|variable| scopes_of[variable.index()].push(ScopeId(id)));
        }
        let start = |first| scopes.partition_point(|(scope, _)| scope[0].index() < first);
        Self { starts: (0..=variables).map(start).collect(), relations, kinds, scopes, scopes_of }
    }

    /// The number of candidates. Those that mean the same on one scope count once.
    pub fn size(&self) -> usize {
        self.scope_ids().map(|id| self.kind(id).candidates.len()).sum()
    }

    /// The language, followed by the relations of candidates that were given outright.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// The relation that the language spells so.
    pub fn relation_spelled(&self, text: &str) -> Option<RelationId> {
        self.relations
            .iter()
            .position(|relation| relation.text() == text)
            .map(|at| RelationId(at as _))
    }

    /// The relation with this id.
    pub fn relation(&self, id: RelationId) -> &Relation {
        &self.relations[id.0 as usize]
    }

    /// The kinds of scope.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Every scope that has a candidate.
    pub fn scope_ids(&self) -> impl ExactSizeIterator<Item = ScopeId> + Clone + use<> {
        (0..self.scopes.len() as u32).map(ScopeId)
    }

    /// The variables of a scope, ascending.
    #[inline]
    pub fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.index()].0
    }

    /// Which of [`Self::kinds`] a scope has.
    #[inline]
    pub fn kind_index(&self, id: ScopeId) -> usize {
        self.scopes[id.index()].1 as usize
    }

    /// The candidates and cells of a scope.
    #[inline]
    pub fn kind(&self, id: ScopeId) -> &Kind {
        &self.kinds[self.kind_index(id)]
    }

    /// The scopes that include `variable`.
    #[inline]
    pub fn scopes_of(&self, variable: VarId) -> &[ScopeId] {
        &self.scopes_of[variable.index()]
    }

    /// The scope with exactly these variables, which are ascending.
    pub fn find(&self, scope: Scope) -> Option<ScopeId> {
        let first = scope.first()?.index();
        let (start, end) = (self.starts[first], self.starts[first + 1]);
        let at = self.scopes[start..end].binary_search_by_key(&scope, |entry| entry.0).ok()?;
        Some(ScopeId((start + at) as u32))
    }

    /// The cell that `assignment` touches on each scope that it assigns and that is `wanted`,
    /// ascending.
    pub fn touched(
        &self,
        vocabulary: &Vocabulary,
        assignment: &Assignment,
        wanted: impl Fn(ScopeId) -> bool,
    ) -> Vec<(ScopeId, Cell)> {
        let positions = assignment.positions(vocabulary);
        let mut touched = Vec::new();
        let mut visit = |id: ScopeId| {
            if wanted(id)
                && let Some(cell) = self.kind(id).table.cell(self.scope(id), &positions)
            {
                touched.push((id, cell));
            }
        };
        if assignment.len() <= crate::limits::ARITY {
            let subsets = assignment.variables().collect::<Scope>().subsets();
            subsets.filter_map(|scope| self.find(scope)).for_each(visit);
            touched.sort_unstable();
        } else {
            for first in assignment.variables().map(VarId::index) {
                (self.starts[first]..self.starts[first + 1])
                    .for_each(|id| visit(ScopeId(id as u32)));
            }
        }
        touched
    }

    /// One candidate of a scope, as a constraint.
    pub fn constraint(&self, id: ScopeId, candidate: usize) -> Constraint {
        let (Candidate { relation, order, .. }, scope) =
            (&self.kind(id).candidates[candidate], self.scope(id));
        Constraint { relation: *relation, scope: order.iter().map(|&slot| scope[slot]).collect() }
    }

    /// The scope and the candidate that `constraint` is.
    pub fn locate(&self, constraint: Constraint) -> Option<(ScopeId, usize)> {
        let id = self.find(constraint.scope.sorted())?;
        let mut candidates = 0..self.kind(id).candidates.len();
        Some((id, candidates.find(|&candidate| self.constraint(id, candidate) == constraint)?))
    }

    /// Whether the relation that is spelled so is a candidate on `scope`, in some order.
    pub fn has(&self, relation: &str, scope: Scope) -> bool {
        let candidates = self.find(scope.sorted()).map(|id| &self.kind(id).candidates);
        candidates.into_iter().flatten().any(|it| self.relation(it.relation).text() == relation)
    }

    /// Adds a relation to `network`. If it is a candidate, that takes no new table.
    pub fn add_to(
        &self,
        network: &mut Network,
        vocabulary: &Vocabulary,
        relation: &str,
        scope: Scope,
    ) -> Result<(), Mistake> {
        let own = self.relation_spelled(relation).map(|relation| Constraint { relation, scope });
        let Some((constraint, (id, candidate))) = own.and_then(|it| Some((it, self.locate(it)?)))
        else {
            return network.add_relation(vocabulary, relation, scope);
        };
        let condition = self.relation(constraint.relation).expr.rename(&|it| scope[it as usize].0);
        network.add_restriction(self.enforce(id, candidate), condition);
        Ok(())
    }

    /// Forbids some cells of a scope, for a solver.
    pub fn restriction(&self, id: ScopeId, forbidden: Arc<BitSet>) -> Restriction {
        Restriction { scope: *self.scope(id), table: self.kind(id).table.clone(), forbidden }
    }

    /// One candidate of a scope, for a solver.
    pub fn enforce(&self, id: ScopeId, candidate: usize) -> Restriction {
        self.restriction(id, self.kind(id).candidates[candidate].forbids.clone())
    }
}
