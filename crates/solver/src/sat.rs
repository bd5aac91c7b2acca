//! Proofs by SAT: a task in the direct encoding, for a SAT solver.

mod bounds;
mod totals;

use itertools::Itertools;
use querent_vocabulary::{Assignment, Restriction, VarId, Vocabulary, cover_by_cliques};
use rustc_hash::FxHashMap;

use crate::{Formula, Literal, Outcome, Satisfiability, Task};

/// Past this many tuples the encoding would take more memory than a proof is worth.
const TUPLES: usize = 10_000_000;

/// An incremental SAT solver that holds a task.
pub struct Prover<'a> {
    vocabulary: &'a Vocabulary,
    variables: Vec<VarId>,
    formula: Formula,
    /// By variable id and position: whether the variable has that value.
    has: Vec<Vec<Literal>>,
    /// The literals that stand for "one of these".
    disjunctions: FxHashMap<Vec<Literal>, Literal>,
    tuples: usize,
}

impl<'a> Prover<'a> {
    /// Encodes `task`.
    pub fn new(task: &Task<'a>) -> Self {
        let mut prover = Self {
            vocabulary: task.vocabulary,
            variables: task.variables.clone(),
            formula: Formula::default(),
            has: vec![Vec::new(); task.vocabulary.len()],
            disjunctions: FxHashMap::default(),
            tuples: 0,
        };
        let always = prover.always();
        task.variables.iter().for_each(|&variable| prover.declare(variable));
        task.restrictions.iter().for_each(|restriction| prover.require_if(always, restriction));
        task.sums.iter().for_each(|sum| prover.require_sum_if(always, sum));
        task.bounds.iter().for_each(|bound| prover.require_bound_if(always, bound));
        prover.note_permutations(&task.restrictions);
        prover
    }

    /// A literal that is true.
    pub fn always(&self) -> Literal {
        self.formula.always()
    }

    /// A new literal, to stand for a condition.
    pub fn literal(&mut self) -> Literal {
        self.formula.literal()
    }

    /// Requires one or more of `literals`.
    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.formula.require_any(literals);
    }

    /// Requires `restriction`, whose scope is in the task, wherever `condition` holds.
    pub fn require_if(&mut self, condition: Literal, restriction: &Restriction) {
        let Restriction { scope, table, forbidden } = restriction;
        let Some((last, first)) = scope.split_last() else { return };
        self.tuples +=
            scope.iter().map(|variable| self.has[variable.index()].len()).product::<usize>();
        if self.is_too_large() {
            return;
        }
        let mut positions = vec![None; last.index() + 1];
        let prefixes =
            first.iter().map(|variable| 0..self.has[variable.index()].len()).collect_vec();
        for prefix in prefixes.into_iter().multi_cartesian_product() {
            let mut unless = vec![!condition];
            for (variable, position) in first.iter().zip(prefix) {
                positions[variable.index()] = Some(position);
                unless.push(!self.has[variable.index()][position]);
            }
            let cells = table.cells_along(scope, first.len(), &positions).into_iter().flatten();
            let values = cells.zip(&self.has[last.index()]);
            let (barred, allowed): (Vec<_>, Vec<_>) =
                values.partition(|&(cell, _)| forbidden.contains(cell));
            let clauses = match barred.len() <= 2 {
                true => barred.iter().map(|&(_, &value)| vec![!value]).collect(),
                false => vec![allowed.iter().map(|&(_, &value)| value).collect_vec()],
            };
            clauses.iter().for_each(|rest| self.require_any(unless.iter().chain(rest).copied()));
        }
    }

    /// Looks for an assignment under `assumptions`, for up to `conflicts` conflicts.
    pub fn solve(&mut self, assumptions: &[Literal], conflicts: u32) -> Outcome {
        if self.is_too_large() {
            return Outcome::GaveUp;
        }
        match self.formula.solve(assumptions, conflicts) {
            Satisfiability::Impossible => Outcome::Impossible,
            Satisfiability::GaveUp => Outcome::GaveUp,
            Satisfiability::Found(model) => {
                let mut positions = vec![None; self.has.len()];
                for variable in &self.variables {
                    positions[variable.index()] =
                        self.has[variable.index()].iter().position(|&value| model(value));
                }
                Outcome::Found(Assignment::from_positions(self.vocabulary, &positions))
            }
        }
    }

    /// Whether the encoding outgrew its limit, so that every call gives up.
    pub fn is_too_large(&self) -> bool {
        self.tuples > TUPLES
    }

    /// Exactly one value, by a ladder: each rung says that a value so far was taken.
    fn declare(&mut self, variable: VarId) {
        let values =
            (0..self.vocabulary.domain(variable).size()).map(|_| self.literal()).collect_vec();
        self.require_any(values.iter().copied());
        let mut earlier = values[0];
        for &value in &values[1..] {
            let rung = self.literal();
            for clause in [[!earlier, !value], [!earlier, rung], [!value, rung]] {
                self.require_any(clause);
            }
            earlier = rung;
        }
        self.has[variable.index()] = values;
    }

    /// A literal that is true just if one of `literals` is.
    fn any_of(&mut self, mut literals: Vec<Literal>) -> Literal {
        literals.sort_unstable();
        if let [only] = *literals {
            return only;
        } else if let Some(&known) = self.disjunctions.get(&literals) {
            return known;
        }
        let any = self.literal();
        literals.iter().for_each(|&literal| self.formula.require_any([!literal, any]));
        self.require_any(literals.iter().copied().chain([!any]));
        self.tuples += literals.len();
        self.disjunctions.insert(literals, any);
        any
    }

    /// Where as many variables as values all differ, each value occurs. That follows, but only by
    /// a pigeonhole argument, which SAT cannot make in reasonable time.
    fn note_permutations(&mut self, restrictions: &[Restriction]) {
        let differing = restrictions.iter().filter(|it| it.keeps_apart(self.vocabulary));
        let edges =
            differing.map(|restriction| [restriction.scope[0], restriction.scope[1]]).collect_vec();
        for clique in cover_by_cliques(&edges, &[]) {
            if clique.len() >= self.vocabulary.domain(clique[0]).size() {
                for position in 0..self.vocabulary.domain(clique[0]).size() {
                    let holders = clique
                        .iter()
                        .map(|variable| self.has[variable.index()][position])
                        .collect_vec();
                    self.require_any(holders);
                }
                if clique.len() > self.vocabulary.domain(clique[0]).size() {
                    self.require_any([]);
                }
            }
        }
    }
}
