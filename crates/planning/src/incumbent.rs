//! The best solution so far, which all searches share.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use querent_rules::Wishes;
use querent_vocabulary::{Assignment, Enforced, VarId, Vocabulary};

/// Above every cost. It is the cost while there is no solution, and the bound if there can be none.
pub const UNREACHABLE: i64 = i64::MAX;

/// How far a search is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Of the best solution so far.
    pub cost: i64,
    /// No solution costs less than this.
    pub bound: i64,
}

/// Hears of each better solution or bound, from any thread.
pub type Watch<'a> = dyn Fn(Progress) + Sync + 'a;

pub struct Incumbent<'a> {
    pub vocabulary: &'a Vocabulary,
    pub rules: &'a [Enforced],
    pub wishes: &'a Wishes,
    pub cost: Arc<AtomicI64>,
    bound: AtomicI64,
    solution: Mutex<Option<Assignment>>,
    watch: &'a Watch<'a>,
}

impl<'a> Incumbent<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        rules: &'a [Enforced],
        wishes: &'a Wishes,
        watch: &'a Watch<'a>,
    ) -> Self {
        let cost = Arc::new(UNREACHABLE.into());
        Self { vocabulary, rules, wishes, cost, bound: 0.into(), solution: Mutex::default(), watch }
    }

    /// Keeps a solution if it is cheaper than the last.
    pub fn keep(&self, solution: &Assignment) {
        let value_of = |variable: VarId| Some(solution.pairs()[variable.index()].1);
        let cost = self.wishes.cost(self.vocabulary, value_of).min(UNREACHABLE - 1);
        let mut best = locked(&self.solution);
        if cost < self.cost() {
            *best = Some(solution.clone());
            self.cost.store(cost, Ordering::Relaxed);
            self.report();
        }
    }

    /// Notes the proof that no solution costs less than `bound`.
    pub fn raise(&self, bound: i64) {
        if bound > self.bound.fetch_max(bound, Ordering::Relaxed) {
            self.report();
        }
    }

    pub fn solution(&self) -> Option<Assignment> {
        locked(&self.solution).clone()
    }

    pub fn cost(&self) -> i64 {
        self.cost.load(Ordering::Relaxed)
    }

    pub fn bound(&self) -> i64 {
        self.bound.load(Ordering::Relaxed).min(self.cost())
    }

    /// Whether it is proved that there is no better solution.
    pub fn is_settled(&self) -> bool {
        self.bound() == self.cost()
    }

    fn report(&self) {
        if self.cost() < UNREACHABLE {
            (self.watch)(Progress { cost: self.cost(), bound: self.bound() });
        }
    }
}

/// What our locks guard is replaced whole, so it is sound even after a panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
