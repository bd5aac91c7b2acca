//! What the searches for one objective share: the problem, their bound, and when they are done.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use querent_rules::Wish;
use querent_solver::Task;
use querent_vocabulary::{Assignment, Enforced, VarId, Vocabulary};

use crate::budget::Budget;
use crate::incumbent::{Incumbent, UNREACHABLE};

/// A search for a solution whose `wishes` cost less than the incumbent does.
pub struct Race<'a> {
    pub vocabulary: &'a Vocabulary,
    pub rules: &'a [Enforced],
    pub wishes: &'a [Wish],
    pub incumbent: &'a Incumbent<'a>,
    pub finish: Finish,
    aim: Aim,
}

/// How a race's wishes stand to the incumbent's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// They are all of them, or some. So a bound on their cost is one on the whole cost.
    Whole,
    /// They are one case of several.
    Case,
}

/// Tells when a race is over. It borrows nothing, so that SAT can hold it.
#[derive(Clone)]
pub struct Finish {
    pub budget: Budget,
    /// The incumbent's.
    cost: Arc<AtomicI64>,
    /// The least that the race's wishes cost in any solution offered.
    reached: Arc<AtomicI64>,
    bound: Arc<AtomicI64>,
}

impl<'a> Race<'a> {
    pub fn new(incumbent: &'a Incumbent<'a>, wishes: &'a [Wish], aim: Aim, budget: Budget) -> Self {
        let finish = Finish {
            budget,
            cost: incumbent.cost.clone(),
            reached: Arc::new(UNREACHABLE.into()),
            bound: Arc::new(incumbent.bound().into()),
        };
        Self {
            vocabulary: incumbent.vocabulary,
            rules: incumbent.rules,
            wishes,
            incumbent,
            finish,
            aim,
        }
    }

    /// Passes a complete assignment on to the incumbent. It is checked and priced here, so that the result
    /// does not rest on a search being right about those.
    pub fn offer(&self, solution: &Assignment) {
        let value_of = |variable: VarId| Some(solution.pairs()[variable.index()].1);
        if self.rules.iter().all(|rule| rule.test.excess(self.vocabulary, value_of) == 0) {
            self.incumbent.keep(solution);
            self.finish.reached.fetch_min(self.cost(solution), Ordering::Relaxed);
        }
    }

    /// What the race's wishes cost in a complete assignment.
    pub fn cost(&self, solution: &Assignment) -> i64 {
        let value_of = |variable: VarId| Some(solution.pairs()[variable.index()].1);
        let costs = self.wishes.iter().map(|wish| wish.cost(self.vocabulary, value_of));
        costs.fold(0, i64::saturating_add).min(UNREACHABLE - 1)
    }

    /// Notes the proof that the race's wishes cost at least `bound`.
    pub fn raise(&self, bound: i64) {
        self.finish.bound.fetch_max(bound, Ordering::Relaxed);
        if self.aim == Aim::Whole {
            self.incumbent.raise(bound);
        }
    }

    /// The rules, as far as they are about `variables`.
    pub fn task(&self, variables: impl IntoIterator<Item = VarId>) -> Task<'a> {
        let mut task = Task::new(self.vocabulary, variables);
        for rule in self.rules {
            task.require_test(&rule.test);
        }
        task
    }
}

impl Finish {
    /// Only a solution that costs less than this is of use.
    pub fn cutoff(&self) -> i64 {
        self.cost.load(Ordering::Relaxed).min(self.reached.load(Ordering::Relaxed))
    }

    pub fn has_solution(&self) -> bool {
        self.cutoff() < UNREACHABLE
    }

    /// Whether it is proved that nothing of use is left.
    pub fn is_exhausted(&self) -> bool {
        self.bound.load(Ordering::Relaxed) >= self.cutoff()
    }

    pub fn is_over(&self) -> bool {
        self.is_exhausted() || self.budget.is_spent()
    }
}
