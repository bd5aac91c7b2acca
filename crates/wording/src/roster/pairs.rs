//! Duties that are barred, fixed, or may not go together.

use querent_rules::{Counted, Slice};
use querent_vocabulary::{Binary, Expr, Value};

use super::duty::{Duty, Number, Who, Work};
use super::reading::Roster;
use crate::english::{capitalised, words};
use crate::expression::operands;
use crate::extent::{Choice, Extent};

/// Such as "nobody works twice on the same day".
pub fn all_different(roster: Roster, slices: &[Slice]) -> Option<String> {
    let [slice] = slices else { return None };
    if !roster.has_only_names() {
        return None;
    }

    let work = roster.work_of_slots(slice)?;
    let how_often = match roster.sheet.extent(slice, roster.days) {
        Extent::Each(Choice::All) if work == Work::Any => "twice on the same day".into(),
        Extent::Each(Choice::All) => "more than once on the same day".into(),
        Extent::Whole => "more than once in all".into(),
        _ => format!("more than once {}", roster.when(slice)),
    };
    Some(format!("nobody {} {how_often}", work.verb(Number::Singular)))
}

/// `cells` has a slice of one variable for each slot of the `relation`.
pub fn relation(roster: Roster, relation: &Expr, cells: &[Slice]) -> Option<String> {
    let Expr::Binary(operator, left, right) = relation else { return None };
    match (cells, operator, &**left, &**right) {
        ([cell], Binary::Equal, _, &Expr::Label(value)) => fixed(roster, cell, value),
        ([cell], Binary::NotEqual, _, &Expr::Label(value)) => barred(roster, cell, value),
        ([one, other], Binary::NotEqual, Expr::Slot(_), Expr::Slot(_)) => {
            different_people(roster, &Sequence::new(roster, one, other)?)
        }
        ([one, other], Binary::Or, ..) => {
            let mut values = barred_values(relation)?;
            let sequence = Sequence::new(roster, one, other)?;
            if sequence.is_reversed {
                values.reverse();
            }
            not_both(roster, &sequence, values)
        }
        _ => None,
    }
}

/// Such as "Cy is off on Wed".
fn fixed(roster: Roster, cell: &Slice, value: Value) -> Option<String> {
    let duty = duty(roster, cell, value)?;
    Some(words([&duty.affirmed(), &roster.when(cell)]))
}

/// Such as "Bo never works E on Sat or Sun".
fn barred(roster: Roster, cell: &Slice, value: Value) -> Option<String> {
    let never = denial(&duty(roster, &with_slots_together(roster, cell), value)?);
    let Roster { sheet, days, .. } = roster;
    Some(match sheet.extent(cell, days) {
        Extent::Each(Choice::AllBut(some)) => {
            format!("{never}, leaving aside {}", sheet.positions(days, &some, "and"))
        }
        Extent::Each(Choice::Only(some)) => {
            format!("{never} on {}", sheet.positions(days, &some, "or"))
        }
        _ => never,
    })
}

/// With names in the slots, two variables differ: "nobody works E the day after N".
fn different_people(roster: Roster, sequence: &Sequence) -> Option<String> {
    let Sequence { earlier, later, gap, proviso, .. } = sequence;
    let slot_range = |cell: &Slice| cell.spans[roster.side?].range;
    let share_a_slot = slot_range(earlier).is_some() && slot_range(earlier) == slot_range(later);
    let are_any_two = roster.sheet.rule.ranges.iter().any(|range| range.after.is_some());
    if !roster.has_only_names() || share_a_slot || are_any_two {
        return None;
    }

    let first = roster.work_of_slots(&with_slots_together(roster, earlier))?.noun();
    let second = roster.work_of_slots(&with_slots_together(roster, later))?;
    Some(if *gap == 0 {
        format!("nobody works both {first} and {} on the same day{proviso}", second.noun())
    } else {
        format!("nobody {} {} {first}{proviso}", second.verb(Number::Singular), after(*gap))
    })
}

/// Two variables never have these two values: "Ann never works N on a day when Bo works N".
fn not_both(roster: Roster, sequence: &Sequence, values: [Value; 2]) -> Option<String> {
    let Sequence { earlier, later, gap, proviso, .. } = sequence;
    let [earlier_value, later_value] = values;
    let first = duty(roster, earlier, earlier_value)?;
    let second = duty(roster, later, later_value)?;

    let is_same_person = match roster.sheet.layout.people {
        Some(people) => earlier.spans[people] == later.spans[people],
        None => earlier_value == later_value,
    };
    if is_same_person && *gap > 0 {
        Some(format!("{} {} {}{proviso}", denial(&second), after(*gap), first.work.noun()))
    } else if !first.who.is_one_person() || !second.who.is_one_person() {
        None
    } else if *gap == 0 {
        Some(format!("{} on a day when {}{proviso}", denial(&first), second.affirmed()))
    } else {
        Some(format!("{} {} {}{proviso}", denial(&second), after(*gap), first.affirmed()))
    }
}

/// Two variables that move through the days together.
struct Sequence<'a> {
    earlier: &'a Slice,
    later: &'a Slice,
    /// Whether the relation has the later one first.
    is_reversed: bool,
    /// How many days the later is after the earlier.
    gap: i64,
    /// Such as ", unless the day is Mon". It is empty if the rule holds for every day.
    proviso: String,
}

impl<'a> Sequence<'a> {
    fn new(roster: Roster, one: &'a Slice, other: &'a Slice) -> Option<Self> {
        let days = roster.days;
        if one.spans[days].range != other.spans[days].range {
            return None;
        }

        let distance = other.spans[days].offsets[0] - one.spans[days].offsets[0];
        let is_reversed = distance < 0;
        let earlier = if is_reversed { other } else { one };
        let later = if is_reversed { one } else { other };

        let day = if distance == 0 { "the day" } else { "the earlier day" };
        let proviso = match roster.sheet.extent(earlier, days) {
            Extent::Each(Choice::AllBut(some)) => {
                format!(", unless {day} is {}", one_of(roster, &some))
            }
            Extent::Each(Choice::Only(some)) => format!(", if {day} is {}", one_of(roster, &some)),
            _ => String::new(),
        };
        Some(Self { earlier, later, is_reversed, gap: distance.abs(), proviso })
    }
}

/// The values of a `relation` of the form `a != 'N' || b != 'E'`, by slot.
fn barred_values(relation: &Expr) -> Option<[Value; 2]> {
    let alternatives = operands(relation, Binary::Or);
    if alternatives.len() != 2 {
        return None;
    }

    let barred_in = |slot: u32| {
        alternatives.iter().find_map(|alternative| match alternative {
            Expr::Binary(Binary::NotEqual, left, right) if **left == Expr::Slot(slot) => {
                right.constant()
            }
            _ => None,
        })
    };
    Some([barred_in(0)?, barred_in(1)?])
}

/// What is barred in each of some slots is barred in all of them together.
fn with_slots_together(roster: Roster, cell: &Slice) -> Slice {
    let mut together = cell.clone();
    if roster.sheet.layout.values_are_people
        && let Some(side) = roster.side
        && let Some(range) = together.spans[side].range.take()
    {
        let offset = cell.spans[side].offsets[0];
        let slots = roster.sheet.numbers(range).iter().map(|number| number + offset);
        together.spans[side].offsets = slots.collect();
    }
    together
}

fn duty(roster: Roster, cell: &Slice, value: Value) -> Option<Duty> {
    roster.duty(cell, &Counted::Listed(vec![value]))
}

/// [`Duty::denied`], to start a sentence. Only a name stays without a capital.
fn denial(duty: &Duty) -> String {
    match duty.who {
        Who::Everyone | Who::EveryoneBut(_) => capitalised(&duty.denied()),
        Who::Named(_) => duty.denied(),
    }
}

fn one_of(roster: Roster, days: &[i64]) -> String {
    let names = roster.sheet.positions(roster.days, days, "and");
    if days.len() > 1 { format!("one of {names}") } else { names }
}

/// Such as "the day after".
pub fn after(gap: i64) -> String {
    if gap == 1 { "the day after".into() } else { format!("{gap} days after") }
}
