//! The one SAT back end: CaDiCaL, through pindakaas.

use pindakaas::constraint::linear::{AdderEncoder, Comparator, LinExp, Linear, LinearEncoder};
use pindakaas::solver::cadical::Cadical;
use pindakaas::solver::{
    Assumptions, FailedAssumptions, SolveResult, TermSignal, TerminateCallback,
};
use pindakaas::{ClauseDatabaseTools, Lit, Valuation};

/// A truth value in a [`Formula`]. `!` negates it.
pub type Literal = Lit;

/// Clauses in an incremental solver.
pub struct Formula {
    solver: Cadical,
    always: Literal,
}

/// What a call to the solver found.
pub enum Satisfiability<M> {
    /// With the truth of each literal.
    Found(M),
    /// Proved.
    Impossible,
    /// It ran out of conflicts, or was stopped.
    GaveUp,
}

/// The same, with the reason if there is no solution.
pub enum Attempt<M> {
    /// With what the solution is.
    Found(M),
    /// These assumptions cannot hold together. If there are none, the clauses cannot.
    Core(Vec<Literal>),
    /// It ran out of conflicts, or was stopped.
    GaveUp,
}

impl Default for Formula {
    fn default() -> Self {
        let mut solver = Cadical::default();
        let always = solver.new_lit();
        let mut formula = Self { solver, always };
        formula.require_any([always]);
        formula
    }
}

impl Formula {
    /// Makes the solver give up as soon as `stop` is true.
    pub fn stop_when(&mut self, stop: impl Fn() -> bool + Send + 'static) {
        let signal = move || if stop() { TermSignal::Terminate } else { TermSignal::Continue };
        self.solver.set_terminate_callback(Some(signal));
    }

    /// A literal that is true.
    pub fn always(&self) -> Literal {
        self.always
    }

    /// A new literal.
    pub fn literal(&mut self) -> Literal {
        self.solver.new_lit()
    }

    /// Requires one or more of `literals`.
    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        if self.solver.add_clause(literals).is_err() {
            self.solver.add_clause([!self.always]).ok();
        }
    }

    /// Bounds the sum of the weights of the true literals.
    pub fn require_sum_at_most(&mut self, terms: &[(Literal, i64)], bound: i64) {
        let constraint = Linear::new(LinExp::from_terms(terms), Comparator::LessEq, bound);
        if self.solver.encode(&constraint, &LinearEncoder::<AdderEncoder>::default()).is_err() {
            self.require_any([]);
        }
    }

    /// Counts `literals` in unary, up to `limit`: more than `n` true ones make the `n`th result true.
    /// So a bound is an assumption, and can move without new clauses. (This is a totalizer;
    /// pindakaas keeps the outputs of its own to itself.)
    pub fn count(&mut self, literals: &[Literal], limit: usize) -> Vec<Literal> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let left = self.count(left, limit);
        let right = self.count(right, limit);
        let sum: Vec<_> = (0..literals.len().min(limit)).map(|_| self.literal()).collect();
        let always = self.always;
        for (some, one) in [always].into_iter().chain(left).enumerate() {
            for (more, &other) in [always].iter().chain(&right).enumerate() {
                if some + more > 0
                    && let Some(&total) = sum.get(some + more - 1)
                {
                    self.require_any([!one, !other, total]);
                }
            }
        }
        sum
    }

    /// Looks for a solution under `assumptions`, for up to `conflicts` conflicts.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        conflicts: u32,
    ) -> Satisfiability<impl Fn(Literal) -> bool + use<'_>> {
        self.limit(conflicts);
        match self.solver.solve_assuming(assumptions.to_vec()) {
            SolveResult::Unsatisfiable(_) => Satisfiability::Impossible,
            SolveResult::Unknown => Satisfiability::GaveUp,
            SolveResult::Satisfied(solution) => {
                Satisfiability::Found(move |literal| solution.value(literal))
            }
        }
    }

    /// The same as [`Self::solve`], and it also works out which assumptions are to blame.
    pub fn attempt(
        &mut self,
        assumptions: &[Literal],
        conflicts: u32,
    ) -> Attempt<impl Fn(Literal) -> bool + use<'_>> {
        self.limit(conflicts);
        match self.solver.solve_assuming(assumptions.to_vec()) {
            SolveResult::Unsatisfiable(failed) => {
                Attempt::Core(assumptions.iter().copied().filter(|&it| failed.fail(it)).collect())
            }
            SolveResult::Unknown => Attempt::GaveUp,
            SolveResult::Satisfied(solution) => {
                Attempt::Found(move |literal| solution.value(literal))
            }
        }
    }

    /// Makes the solver try `literal` before its opposite.
    pub fn prefer(&mut self, literal: Literal) {
        self.solver.phase(literal);
    }

    fn limit(&mut self, conflicts: u32) {
        self.solver.set_limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
    }
}
