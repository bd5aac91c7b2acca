//! Duties that are barred, fixed, or may not go together.

use querent_rules::{Counted, Slice};
use querent_vocabulary::{Binary, Expr};

use super::{Duty, Who, days, duty, side, slots};
use crate::axes::{Choice, Extent, Sheet};
use crate::english::{capitalised, words};
use crate::relations::operands;

pub fn all_different(sheet: &Sheet, group: &[Slice]) -> Option<String> {
    let [slice] = group else { return None };
    // An empty slot would count as a person.
    (sheet.layout.values_are_people && sheet.layout.idle.is_none()).then_some(())?;
    let work = slots(sheet, slice)?;
    let extent = sheet.extent(slice, days(sheet));
    let when = match &extent {
        Extent::Each(choice) if choice.is_all() => "on the same day".into(),
        Extent::Whole => "in all".into(),
        _ => sheet.place(days(sheet), &extent),
    };
    Some(
        format!("nobody {} more than once {when}", work.verb(false))
            .replace("works more than once on the same", "works twice on the same"),
    )
}

pub fn relation(sheet: &Sheet, relation: &Expr, cells: &[Slice]) -> Option<String> {
    let sentence = match (cells, relation) {
        ([cell], Expr::Binary(operator @ (Binary::Equal | Binary::NotEqual), _, value)) => {
            let Expr::Label(value) = **value else { return None };
            single(sheet, cell, value, *operator == Binary::Equal)
        }
        ([one, other], Expr::Binary(Binary::NotEqual, left, right)) => {
            matches!((&**left, &**right), (Expr::Slot(_), Expr::Slot(_))).then_some(())?;
            not_both(sheet, one, other)
        }
        ([one, other], Expr::Binary(Binary::Or, ..)) => {
            let barred = |slot: u32| {
                let is_barred = |part: &&Expr| match part {
                    Expr::Binary(Binary::NotEqual, cell, value) if **cell == Expr::Slot(slot) => {
                        value.constant()
                    }
                    _ => None,
                };
                operands(relation, Binary::Or).iter().find_map(is_barred)
            };
            (operands(relation, Binary::Or).len() == 2).then_some(())?;
            combination(sheet, [one, other], [barred(0)?, barred(1)?])
        }
        _ => None,
    };
    sentence.map(|it| if it.starts_with("leaving") { capitalised(&it) } else { it })
}

fn single(sheet: &Sheet, cell: &Slice, value: i64, is_fixed: bool) -> Option<String> {
    let duty = duty(
        sheet,
        &with_slots_together(sheet, cell).filter(|it| !is_fixed || it == cell)?,
        &Counted::Listed(vec![value]),
    )?;
    let days = days(sheet);
    let extent = sheet.extent(cell, days);
    Some(match &extent {
        _ if is_fixed => words([&duty.affirmed(), &sheet.place(days, &extent)]),
        Extent::Each(Choice::AllBut(some)) if !some.is_empty() => {
            format!("{}, leaving aside {}", duty.denied(), sheet.positions(days, some, "and"))
        }
        Extent::Each(Choice::Only(some)) => {
            format!("{} on {}", duty.denied(), sheet.positions(days, some, "or"))
        }
        _ => duty.denied(),
    })
}

/// What is barred in each of some slots is barred in all of them together.
fn with_slots_together(sheet: &Sheet, cell: &Slice) -> Option<Slice> {
    let mut together = cell.clone();
    if let Some(side) = side(sheet).filter(|_| sheet.layout.values_are_people)
        && let Some(range) = together.spans[side].range.take()
    {
        let span = &mut together.spans[side];
        span.offsets = sheet.rule.ranges[range]
            .numbers
            .iter()
            .map(|number| number + span.offsets[0])
            .collect();
    }
    Some(together)
}

/// With names in the slots: two cells differ.
fn not_both(sheet: &Sheet, one: &Slice, other: &Slice) -> Option<String> {
    (sheet.layout.values_are_people && sheet.layout.idle.is_none()).then_some(())?;
    let ([earlier, later], gap, when) = in_time(sheet, [one, other])?;
    let side_range = |cell: &Slice| side(sheet).and_then(|side| cell.spans[side].range);
    let is_same_slot = side_range(earlier).is_some() && side_range(earlier) == side_range(later);
    let is_ordered = sheet.rule.ranges.iter().any(|range| range.after.is_some());
    (!is_same_slot && !is_ordered).then_some(())?;
    let [first, second] =
        [earlier, later].map(|cell| slots(sheet, &with_slots_together(sheet, cell)?));
    let (first, second) = first.zip(second)?;
    Some(match gap {
        0 => format!(
            "nobody works both {} and {} on the same day{when}",
            first.noun(),
            second.noun()
        ),
        _ => format!("nobody {} {} {}{when}", second.verb(false), after(gap), first.noun()),
    })
}

/// Two cells never have these two values.
fn combination(sheet: &Sheet, cells: [&Slice; 2], values: [i64; 2]) -> Option<String> {
    let ([earlier, _], gap, when) = in_time(sheet, cells)?;
    let [one, other] = [0, 1].map(|it| duty(sheet, cells[it], &Counted::Listed(vec![values[it]])));
    let (first, second) =
        if std::ptr::eq(earlier, cells[0]) { one.zip(other)? } else { other.zip(one)? };
    let is_one_person = match sheet.layout.people {
        Some(people) => cells[0].spans[people] == cells[1].spans[people],
        None => values[0] == values[1],
    };
    let is_single = |duty: &Duty| matches!(&duty.who, Who::Named(names) if names.len() == 1);
    if is_one_person && gap > 0 {
        return Some(format!("{} {} {}{when}", second.denied(), after(gap), first.work.noun()));
    }
    (is_single(&first) && is_single(&second)).then_some(())?;
    Some(match gap {
        0 => format!("{} on a day when {}{when}", first.denied(), second.affirmed()),
        _ => format!("{} {} {}{when}", second.denied(), after(gap), first.affirmed()),
    })
}

/// Two cells that move through the days together: the earlier first, the days between them, and a
/// clause that says for which days the rule holds.
fn in_time<'c>(sheet: &Sheet, mut cells: [&'c Slice; 2]) -> Option<([&'c Slice; 2], i64, String)> {
    let days = days(sheet);
    (cells[0].spans[days].range == cells[1].spans[days].range).then_some(())?;
    cells.sort_by_key(|cell| cell.spans[days].offsets[0]);
    let gap = cells[1].spans[days].offsets[0] - cells[0].spans[days].offsets[0];
    let which = if gap == 0 { "the day" } else { "the earlier day" };
    let when = match sheet.extent(cells[0], days) {
        Extent::Each(Choice::AllBut(some)) if !some.is_empty() => {
            format!(", unless {which} is {}", one_of(sheet, &some))
        }
        Extent::Each(Choice::Only(some)) => format!(", if {which} is {}", one_of(sheet, &some)),
        _ => String::new(),
    };
    Some((cells, gap, when))
}

fn one_of(sheet: &Sheet, positions: &[i64]) -> String {
    words([
        if positions.len() > 1 { "one of" } else { "" },
        &sheet.positions(days(sheet), positions, "and"),
    ])
}

fn after(gap: i64) -> String {
    if gap == 1 { "the day after".into() } else { format!("{gap} days after") }
}
