//! The solution that differs least from an earlier one.

use querent_planning::{Best, Budget, Plan, Planned, Watch};
use querent_rules::{Wish, Wishes};
use querent_vocabulary::{Assignment, Binary, Expr, Ground, Roster, Value, VarId, Vocabulary};

use crate::conditions::{compared, enforced, pinned};

/// The share of the time for finding the fewest changes, if there are wishes to see to afterwards.
const FOR_CHANGES: f64 = 0.6;

/// A plan's solution with the fewest changes; and of those, the cheapest.
pub struct Mended {
    pub planned: Planned,
    /// Whether it is proved that no solution has fewer changes.
    pub has_fewest: bool,
}

/// It fails if the cells are past a limit of size.
pub fn mend(
    plan: &Plan,
    earlier: &Assignment,
    budget: &Budget,
    watch: &Watch,
) -> Result<Mended, String> {
    let vocabulary = plan.vocabulary;
    let kept =
        pinned(vocabulary, earlier)?.into_iter().map(|constraint| Wish { constraint, weight: 1 });
    let unchanged = Wishes { constraints: kept.collect(), shares: Vec::new() };
    let share = if plan.wishes.is_empty() { 1.0 } else { FOR_CHANGES };
    let fewest =
        Plan { wishes: &unchanged, ..*plan }.best(Some(earlier), &budget.part(share), watch);
    let Planned::Found(nearest) = fewest else {
        return Ok(Mended { planned: fewest, has_fewest: false });
    };
    let has_fewest = nearest.is_optimal();
    if plan.wishes.is_empty() {
        return Ok(Mended {
            planned: Planned::Found(Best { cost: 0, bound: 0, ..nearest }),
            has_fewest,
        });
    }

    let differs = |&(variable, value): &(VarId, Value)| {
        compared(vocabulary, variable, Binary::NotEqual, value)
    };
    let changes = Expr::Sum(earlier.pairs().iter().map(differs).collect());
    let as_few = Expr::binary(Binary::AtMost, changes, Expr::Number(nearest.cost));
    let rules = [plan.rules, &enforced(vocabulary, [Ground::Condition(as_few)])?].concat();
    let planned = Plan { rules: &rules, ..*plan }.best(Some(&nearest.solution), budget, watch);
    Ok(Mended { planned, has_fewest })
}

/// Whoever has no cell in `earlier` had no duty, so each that they get is a change.
pub fn with_newcomers_off(vocabulary: &Vocabulary, earlier: &Assignment) -> Assignment {
    let mut pairs = earlier.pairs().to_vec();
    if let Ok(roster) = Roster::of(vocabulary)
        && let Some(idle) = roster.layout.idle
    {
        for (person, _) in roster.people() {
            let cells = roster.cells(person).concat();
            if earlier.project(&cells).is_empty() {
                pairs.extend(cells.into_iter().map(|cell| (cell, idle)));
            }
        }
    }
    pairs.into_iter().collect()
}
