//! The variables of a task as literals, its tables as clauses, and the call to the solver.

use itertools::Itertools;
use querent_vocabulary::{Assignment, Restriction, VarId, Vocabulary};
use rustc_hash::FxHashMap;

use crate::{Attempt, Formula, Literal, Outcome, Satisfiability};

/// Past this many tuples the encoding would take more memory than a proof is worth.
const MAX_TUPLES: usize = 10_000_000;
/// Up to so many barred values of a table's last variable get a clause each. With more, one clause
/// lists those that are allowed.
const MAX_CONFLICT_CLAUSES: usize = 2;

/// An incremental SAT solver that holds a task.
pub struct Prover<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    variables: Vec<VarId>,
    pub(super) formula: Formula,
    /// By variable id and position: whether the variable has that value.
    pub(super) has: Vec<Vec<Literal>>,
    /// The literals that stand for "one of these".
    disjunctions: FxHashMap<Vec<Literal>, Literal>,
    /// The size of the encoding so far.
    pub(super) tuples: usize,
}

impl<'a> Prover<'a> {
    /// With nothing required but one value for each variable.
    pub(super) fn unconstrained(vocabulary: &'a Vocabulary, variables: &[VarId]) -> Self {
        let mut prover = Self {
            vocabulary,
            variables: variables.to_vec(),
            formula: Formula::default(),
            has: vec![Vec::new(); vocabulary.len()],
            disjunctions: FxHashMap::default(),
            tuples: 0,
        };
        for &variable in variables {
            prover.declare(variable);
        }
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
            let mut barred = Vec::new();
            let mut allowed = Vec::new();
            for (cell, &value) in cells.zip(&self.has[last.index()]) {
                if forbidden.contains(cell) {
                    barred.push(value);
                } else {
                    allowed.push(value);
                }
            }
            if barred.len() <= MAX_CONFLICT_CLAUSES {
                for value in barred {
                    self.require_any(unless.iter().copied().chain([!value]));
                }
            } else {
                self.require_any(unless.into_iter().chain(allowed));
            }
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
            Satisfiability::Found(is_true) => {
                Outcome::Found(assignment(self.vocabulary, &self.variables, &self.has, is_true))
            }
        }
    }

    /// The same as [`Self::solve`], and it also works out which assumptions are to blame.
    pub fn attempt(&mut self, assumptions: &[Literal], conflicts: u32) -> Attempt<Assignment> {
        if self.is_too_large() {
            return Attempt::GaveUp;
        }
        match self.formula.attempt(assumptions, conflicts) {
            Attempt::Core(core) => Attempt::Core(core),
            Attempt::GaveUp => Attempt::GaveUp,
            Attempt::Found(is_true) => {
                Attempt::Found(assignment(self.vocabulary, &self.variables, &self.has, is_true))
            }
        }
    }

    /// The literal for a variable of the task having the value at `position` of its domain.
    pub fn has(&self, variable: VarId, position: usize) -> Literal {
        self.has[variable.index()][position]
    }

    /// The clauses, to add to.
    pub fn formula(&mut self) -> &mut Formula {
        &mut self.formula
    }

    /// Whether the encoding outgrew its limit, so that every call gives up.
    pub fn is_too_large(&self) -> bool {
        self.tuples > MAX_TUPLES
    }

    /// Exactly one value, by a ladder: each rung says that a value so far was taken.
    pub(super) fn declare(&mut self, variable: VarId) {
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
    pub(super) fn any_of(&mut self, mut literals: Vec<Literal>) -> Literal {
        literals.sort_unstable();
        if let [only] = *literals {
            return only;
        }
        if let Some(&known) = self.disjunctions.get(&literals) {
            return known;
        }
        let any = self.literal();
        for &literal in &literals {
            self.require_any([!literal, any]);
        }
        self.require_any(literals.iter().copied().chain([!any]));
        self.tuples += literals.len();
        self.disjunctions.insert(literals, any);
        any
    }
}

fn assignment(
    vocabulary: &Vocabulary,
    variables: &[VarId],
    has: &[Vec<Literal>],
    is_true: impl Fn(Literal) -> bool,
) -> Assignment {
    let mut positions = vec![None; has.len()];
    for variable in variables {
        positions[variable.index()] = has[variable.index()].iter().position(|&it| is_true(it));
    }
    Assignment::from_positions(vocabulary, &positions)
}
