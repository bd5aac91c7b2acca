//! Leave stands where someone has put it, and a solution never hands it out. It counts as time off, but for the
//! rules of whoever has it.

use std::collections::HashSet;

use itertools::Itertools;
use querent_rules::Wishes;
use querent_vocabulary::{
    Assignment, Binary, Bound, Enforced, Expr, Ground, Interval, Of, Quantity, Roster, VarId,
    Vocabulary,
};

use crate::conditions::enforced;
use crate::listing::owner;
use crate::model::Model;

/// The cells of a roster in which people are on leave.
pub struct Leave<'a> {
    roster: Roster<'a>,
    /// With time off in each.
    cells: Assignment,
}

impl<'a> Leave<'a> {
    /// `None` if there are no `cells`, or people have no rows.
    pub fn new(vocabulary: &'a Vocabulary, cells: impl Iterator<Item = VarId>) -> Option<Self> {
        let roster = Roster::of(vocabulary).ok().filter(|it| it.layout.people.is_some())?;
        let time_off = roster.layout.idle?;
        let cells: Assignment = cells.map(|cell| (cell, time_off)).collect();
        (!cells.is_empty()).then_some(Self { roster, cells })
    }

    /// What takes the place of a `rule` of someone's own that their leave gets in the way of. A total holds if it
    /// would with anything else on those days, and a run ends at them.
    pub fn excused(&self, rule: &Enforced) -> Option<Vec<Ground>> {
        let is_leave = |cell: VarId| self.cells.get(cell).is_some();
        if !rule.ground.variables().into_iter().any(is_leave) {
            return None;
        }
        owner(&self.roster, &rule.ground)?;
        let vocabulary = self.roster.vocabulary;
        let on_leave = |cell| self.cells.get(cell);
        let Ground::Bound(Bound { quantity, limits }) = &rule.ground else {
            return (rule.test.excess(vocabulary, on_leave) > 0).then(Vec::new);
        };
        if quantity.of == Of::Run {
            return Some(runs_between(quantity, *limits, is_leave));
        }

        let free = quantity.reach(vocabulary, |_| None);
        let left = quantity.reach(vocabulary, on_leave);
        let limits = Interval {
            least: limits.least.map(|least| least.saturating_sub(free.at_most - left.at_most)),
            most: limits.most.map(|most| most.saturating_add(left.at_least - free.at_least)),
        };
        Some(vec![Ground::Bound(Bound { quantity: quantity.clone(), limits })])
    }
}

impl Model {
    /// The constraints that `values` break, as they are for those whose time off stands for `leave`. That may
    /// have mended some.
    pub(crate) fn broken(&self, values: &Assignment, leave: &Assignment) -> Vec<Ground> {
        let vocabulary = &*self.vocabulary;
        let broken =
            self.enforced().flat_map(|network| network.breaches(vocabulary, values)).cloned();
        let Some(leave) = Leave::new(vocabulary, leave.variables()) else {
            return broken.collect();
        };
        let rules = enforced(vocabulary, broken).expect("they are a model's");
        rules
            .into_iter()
            .flat_map(|rule| leave.excused(&rule).unwrap_or(vec![rule.ground]))
            .collect()
    }
}

/// The limits on a run, for each stretch between the cells in which someone `is_away`.
pub fn runs_between(
    run: &Quantity,
    limits: Interval,
    is_away: impl Fn(VarId) -> bool,
) -> Vec<Ground> {
    let units = run.units.iter().map(<[VarId]>::to_vec).collect_vec();
    let stretches = units.split(|unit| unit.iter().copied().any(&is_away));
    let bound = |units: &[Vec<VarId>]| {
        let quantity = Quantity { units: units.to_vec().into(), ..run.clone() }.into();
        Ground::Bound(Bound { quantity, limits })
    };
    stretches.filter(|it| !it.is_empty()).map(bound).collect()
}

/// For each code of leave among a roster's own: that no cell has it, unless it is `filled` so, or a rule or a wish
/// asks for just that. One that a rule wants a number of is left alone.
pub fn not_handed_out(
    vocabulary: &Vocabulary,
    rules: &[Enforced],
    wishes: &Wishes,
    filled: &[&Assignment],
) -> Vec<Ground> {
    let Some(roster) = Roster::of(vocabulary).ok().filter(|it| it.layout.people.is_some()) else {
        return Vec::new();
    };
    let wished = wishes.constraints.iter().map(|wish| &wish.constraint);
    let asked = rules.iter().chain(wished).map(|it| &it.ground).collect_vec();

    let mut barred = Vec::new();
    for (code, _) in roster.labels().filter(|(_, label)| roster.array.declaration.is_leave(label)) {
        let is_counted = |ground: &&Ground| matches!(ground, Ground::Bound(it) if it.quantity.values == [code] && it.quantity.of == Of::Count && it.limits.least > Some(0));
        if asked.iter().any(is_counted) {
            continue;
        }
        let compared = |cell: VarId, operator| {
            Ground::Condition(Expr::binary(operator, Expr::Slot(cell.0), Expr::Label(code)))
        };
        let asked: HashSet<_> = asked.iter().copied().collect();
        let may_have_it = |&cell: &VarId| {
            filled.iter().any(|it| it.get(cell) == Some(code))
                || asked.contains(&compared(cell, Binary::Equal))
        };
        barred.extend(
            roster
                .array
                .variables()
                .filter(|it| !may_have_it(it))
                .map(|it| compared(it, Binary::NotEqual)),
        );
    }
    barred
}
