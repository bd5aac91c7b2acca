//! A problem to solve, and its result.

use querent_rules::Wishes;
use querent_vocabulary::{Assignment, Enforced, Vocabulary};

use crate::budget::Budget;
use crate::incumbent::{Incumbent, Watch};
use crate::levels;

/// Rules that have to hold, and wishes that should.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Plan<'a> {
    pub vocabulary: &'a Vocabulary,
    pub rules: &'a [Enforced],
    pub wishes: &'a Wishes,
}

/// The end of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Planned {
    /// The cheapest solution that was found.
    Found(Best),
    /// Proved: the rules have no solution.
    Impossible,
    /// The budget was spent. Nothing is proved.
    GaveUp,
}

/// A solution, and how good it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    /// It keeps every rule.
    pub solution: Assignment,
    /// Of the wishes that it does not meet.
    pub cost: i64,
    /// Proved: no solution costs less than this.
    pub bound: i64,
}

impl Plan<'_> {
    /// Searches until it has a proof, or the budget is spent. It improves on `start`, if that is a solution.
    ///
    /// With no wishes the seed fixes the solution, unless the rules are so tight that the threads have to race for it.
    pub fn best(&self, start: Option<&Assignment>, budget: &Budget, watch: &Watch) -> Planned {
        let incumbent = Incumbent::new(self.vocabulary, self.rules, self.wishes, watch);
        levels::search(&incumbent, start.filter(|it| it.len() == self.vocabulary.len()), budget);
        match incumbent.solution() {
            Some(solution) => {
                Planned::Found(Best { solution, cost: incumbent.cost(), bound: incumbent.bound() })
            }
            None if incumbent.is_settled() => Planned::Impossible,
            None => Planned::GaveUp,
        }
    }
}

impl Best {
    /// Whether it is proved that no solution is cheaper.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.cost
    }
}
