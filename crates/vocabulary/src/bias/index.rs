//! A bias that is built: its scopes, and the ways to look them up.

use std::ops::Range;
use std::sync::Arc;

use super::kind::{Candidate, Kind};
use super::relation::{Constraint, Relation, RelationId};
use crate::stop::{Poller, Stopped};
use crate::{Assignment, BitSet, Cell, Mistake, Network, Restriction, Scope, VarId, Vocabulary};

/// Looking for the scopes of a pair takes about as long as passing over so many.
const SCANNED_PER_LOOKUP: usize = 4;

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

/// The candidates of a problem, by scope. Made by a [`BiasBuilder`](crate::BiasBuilder).
#[derive(Debug)]
pub struct Bias {
    relations: Vec<Relation>,
    kinds: Vec<Kind>,
    /// Ascending.
    scopes: Vec<KindedScope>,
    /// Where the scopes that begin with each variable start, and one more entry for the end.
    starts: Vec<usize>,
    /// By scope: its second variable, or its only one. So these ascend among those that begin alike.
    seconds: Vec<VarId>,
    scopes_of: Vec<Vec<ScopeId>>,
}

#[derive(Debug)]
pub(super) struct KindedScope {
    /// With its variables ascending.
    pub scope: Scope,
    pub kind: u32,
}

impl Bias {
    pub(super) fn new(
        variables: usize,
        relations: Vec<Relation>,
        kinds: Vec<Kind>,
        scopes: Vec<KindedScope>,
        poller: &Poller,
    ) -> Result<Self, Stopped> {
        let mut scopes_of = vec![Vec::new(); variables];
        for (id, entry) in (0..).zip(&scopes) {
            poller.poll(1)?;
            for variable in entry.scope.iter() {
                scopes_of[variable.index()].push(ScopeId(id));
            }
        }
        let start = |first| scopes.partition_point(|entry| entry.scope[0].index() < first);
        let starts = (0..=variables).map(start).collect();
        let seconds = scopes.iter().map(|entry| second(&entry.scope)).collect();
        Ok(Self { relations, kinds, scopes, starts, seconds, scopes_of })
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
        let at = self.relations.iter().position(|relation| relation.text() == text)?;
        Some(RelationId(at as u32))
    }

    /// The relation with this id.
    pub fn relation(&self, id: RelationId) -> &Relation {
        &self.relations[id.index()]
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
        &self.scopes[id.index()].scope
    }

    /// Which of [`Self::kinds`] a scope has.
    #[inline]
    pub fn kind_index(&self, id: ScopeId) -> usize {
        self.scopes[id.index()].kind as usize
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
        let alike = self.beginning_with(*scope.first()?, second(&scope));
        let at =
            self.scopes[alike.clone()].binary_search_by_key(&scope, |entry| entry.scope).ok()?;
        Some(ScopeId((alike.start + at) as u32))
    }

    /// The scopes whose first two variables are these, or whose only one is given twice.
    #[inline]
    fn beginning_with(&self, first: VarId, second: VarId) -> Range<usize> {
        let start = self.starts[first.index()];
        let seconds = &self.seconds[start..self.starts[first.index() + 1]];
        // Where every pair is a scope, and no triple, no search is needed.
        let guess = seconds.len().wrapping_sub(self.scopes_of.len() - second.index());
        let is_only_one = seconds.get(guess) == Some(&second)
            && seconds.get(guess.wrapping_sub(1)) != Some(&second)
            && seconds.get(guess + 1) != Some(&second);
        if is_only_one {
            return start + guess..start + guess + 1;
        }
        start + seconds.partition_point(|&it| it < second)
            ..start + seconds.partition_point(|&it| it <= second)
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
        let mut visit = |index: usize| {
            let id = ScopeId(index as u32);
            if wanted(id)
                && let Some(cell) = self.kind(id).table.cell(self.scope(id), &positions)
            {
                touched.push((id, cell));
            }
        };
        let pairs = assignment.pairs();
        for (at, &(first, _)) in pairs.iter().enumerate() {
            let own = self.starts[first.index()]..self.starts[first.index() + 1];
            if (pairs.len() - at) * SCANNED_PER_LOOKUP < own.len() {
                for &(second, _) in &pairs[at..] {
                    self.beginning_with(first, second).for_each(&mut visit);
                }
            } else {
                own.filter(|&id| positions[self.seconds[id].index()].is_some())
                    .for_each(&mut visit);
            }
        }
        touched
    }

    /// One candidate of a scope, as a constraint.
    pub fn constraint(&self, id: ScopeId, candidate: usize) -> Constraint {
        let Candidate { relation, order, .. } = &self.kind(id).candidates[candidate];
        let scope = self.scope(id);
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
        let Some(id) = self.find(scope.sorted()) else { return false };
        let mut candidates = self.kind(id).candidates.iter();
        candidates.any(|candidate| self.relation(candidate.relation).text() == relation)
    }

    /// Adds a relation to `network`. If it is a candidate, that takes no new table.
    pub fn add_to(
        &self,
        network: &mut Network,
        vocabulary: &Vocabulary,
        relation: &str,
        scope: Scope,
    ) -> Result<(), Mistake> {
        if let Some(own) = self.relation_spelled(relation)
            && let Some((id, candidate)) = self.locate(Constraint { relation: own, scope })
        {
            let condition = self.relation(own).expr.rename(&|slot| scope[slot as usize].0);
            network.add_restriction(self.enforce(id, candidate), condition);
            return Ok(());
        }
        network.add_relation(vocabulary, relation, scope)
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

fn second(scope: &[VarId]) -> VarId {
    scope[1.min(scope.len() - 1)]
}
