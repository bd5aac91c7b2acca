//! Codes for leave. They stand where someone has put them, and a solution never hands them out.

use std::collections::HashSet;

use itertools::Itertools;
use querent_rules::Wishes;
use querent_settings::loose;
use querent_vocabulary::{
    Assignment, Binary, DomainSpec, Enforced, Expr, Ground, Of, Roster, Value, VarId, Vocabulary,
};

const CODES: [&str; 8] =
    ["AL", "A/L", "annual leave", "leave", "holiday", "sick", "sick leave", "study leave"];

/// A roster's variables, with the codes that it lacks. Its own values keep their numbers.
pub struct WithLeave {
    pub vocabulary: Vocabulary,
    idle: Value,
    /// The values from this one on are added.
    first_added: Value,
}

impl WithLeave {
    /// `None` unless `vocabulary` is just a roster with a row for each person, and a label for time off.
    pub fn of(vocabulary: &Vocabulary) -> Option<Self> {
        let idle =
            Roster::of(vocabulary).ok().filter(|it| it.layout.people.is_some())?.layout.idle?;
        let mut declaration = vocabulary.declarations().into_iter().exactly_one().ok()?;
        let DomainSpec::Labels(labels) = &mut declaration.domain else { return None };
        let first_added = labels.len() as Value;
        let lacking =
            CODES.into_iter().filter(|code| !labels.iter().any(|it| loose(it) == loose(code)));
        labels.extend(lacking.map(String::from).collect_vec());
        Some(Self { vocabulary: Vocabulary::of([declaration]).ok()?, idle, first_added })
    }

    /// With time off for each added code.
    pub fn as_time_off(&self, assignment: &Assignment) -> Assignment {
        let own = |value| if value < self.first_added { value } else { self.idle };
        assignment.pairs().iter().map(|&(cell, value)| (cell, own(value))).collect()
    }

    /// `solution` with the added codes that were `written` for its time off.
    pub fn restored(&self, solution: &Assignment, written: &Assignment) -> Assignment {
        let is_leave = |&&(cell, value): &&(VarId, Value)| {
            value >= self.first_added && solution.get(cell) == Some(self.idle)
        };
        written.pairs().iter().filter(is_leave).chain(solution.pairs()).copied().collect()
    }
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
    for (code, _) in
        roster.labels().filter(|(_, label)| CODES.iter().any(|it| loose(it) == loose(label)))
    {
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
