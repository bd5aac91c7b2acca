//! The solution that differs least from an earlier one.

use querent_planning::{Best, Budget, Plan, Planned, Watch};
use querent_rules::{Wish, Wishes};
use querent_vocabulary::{Assignment, Binary, Expr, Value, VarId};

use crate::sheets::{compared, enforced, pinned};

/// The share of the time for finding the fewest changes, if there are wishes to see to afterwards.
const FOR_CHANGES: f64 = 0.6;

/// A plan's solution with the fewest changes; and of those, the cheapest.
pub struct Mended {
    pub planned: Planned,
    /// Whether it is proved that no solution has fewer changes.
    pub has_fewest: bool,
}

pub fn mend(plan: &Plan, earlier: &Assignment, budget: &Budget, watch: &Watch) -> Mended {
    let vocabulary = plan.vocabulary;
    let kept =
        pinned(vocabulary, earlier).into_iter().map(|constraint| Wish { constraint, weight: 1 });
    let unchanged = Wishes { constraints: kept.collect(), shares: Vec::new() };
    let share = if plan.wishes.is_empty() { 1.0 } else { FOR_CHANGES };
    let nearest = match (Plan { wishes: &unchanged, ..*plan }).best(
        Some(earlier),
        &budget.part(share),
        watch,
    ) {
        Planned::Found(nearest) => nearest,
        planned => return Mended { planned, has_fewest: false },
    };
    let has_fewest = nearest.is_optimal();
    if plan.wishes.is_empty() {
        return Mended {
            planned: Planned::Found(Best { cost: 0, bound: 0, ..nearest }),
            has_fewest,
        };
    }

    let differs = |&(variable, value): &(VarId, Value)| {
        compared(vocabulary, variable, Binary::NotEqual, value)
    };
    let changes = Expr::Sum(earlier.pairs().iter().map(differs).collect());
    let mut rules = plan.rules.to_vec();
    rules.extend(enforced(
        vocabulary,
        [Expr::binary(Binary::AtMost, changes, Expr::Number(nearest.cost))],
    ));
    Mended {
        planned: Plan { rules: &rules, ..*plan }.best(Some(&nearest.solution), budget, watch),
        has_fewest,
    }
}
