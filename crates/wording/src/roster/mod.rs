//! Rules about who works what and when. A roster has either a row for each person with a code in each
//! cell, or a row for each slot with a name in each cell. Both are read as [`Duty`]s.

mod counts;
mod pairs;

pub use counts::heading;
use itertools::Itertools;
use querent_rules::{Condition, Counted, Slice};

use crate::axes::{Choice, Extent, Sheet};
use crate::english::{list, opening, words};

/// Some people, and what they may be doing.
struct Duty {
    who: Who,
    work: Work,
}

#[derive(Clone, PartialEq, Eq)]
enum Who {
    /// But these.
    Everyone(Vec<String>),
    Named(Vec<String>),
}

#[derive(Clone, PartialEq, Eq)]
enum Work {
    /// Any duty.
    Any,
    Off,
    /// Such as "N", or "early or late".
    On(String),
    /// Anything but that.
    NotOn(String),
}

/// `None` if the array is no roster, or there is no better way to say the rule than the general one.
pub fn sentence(sheet: &Sheet) -> Option<String> {
    is_roster(sheet).then_some(())?;
    let sentence = match &sheet.rule.condition {
        Condition::AllDifferent(group) => pairs::all_different(sheet, group),
        Condition::Holds { relation, cells } => pairs::relation(sheet, relation, cells),
        Condition::Within { amount, limits } => counts::sentence(sheet, amount, *limits),
    };
    sentence.map(|sentence| opening(&sentence))
}

fn is_roster(sheet: &Sheet) -> bool {
    let layout = &sheet.layout;
    let has_people =
        layout.people.is_some() && sheet.declaration.shape.len() == 2 || layout.values_are_people;
    let has_labels = matches!(sheet.declaration.domain, querent_vocabulary::DomainSpec::Labels(_));
    let is_one_array = sheet.rule.condition.slices().iter().all(|slice| slice.array == sheet.array);
    layout.days.is_some()
        && has_people
        && has_labels
        && is_one_array
        && sheet.declaration.shape.len() <= 2
}

/// The axis of days.
fn days(sheet: &Sheet) -> usize {
    sheet.layout.days.map_or(0, |days| days.axis)
}

/// The axis of people or of slots, if there is one.
fn side(sheet: &Sheet) -> Option<usize> {
    (sheet.declaration.shape.len() == 2).then(|| 1 - days(sheet))
}

/// The duty that `slice` having one of the `counted` values stands for, if that is about one person at a time.
fn duty(sheet: &Sheet, slice: &Slice, counted: &Counted) -> Option<Duty> {
    if let Some(people) = sheet.layout.people {
        let (Extent::Each(choice), Counted::Listed(values)) =
            (sheet.extent(slice, people), counted)
        else {
            return None;
        };
        let who = Who::new(choice, |position| sheet.positions(people, &[position], ""));
        return Some(Duty { who, work: codes(sheet, values) });
    }
    let people = sheet.values().iter().copied().filter(|&value| Some(value) != sheet.layout.idle);
    let chosen = match counted {
        Counted::Listed(values) if values.len() == 1 => values,
        Counted::Each(range) => &sheet.rule.ranges[*range].numbers,
        Counted::Listed(_) => return None,
    };
    if sheet.layout.idle.is_some_and(|idle| chosen.contains(&idle)) {
        return None;
    }
    Some(Duty {
        who: Who::new(Choice::among(people, chosen), |value| sheet.value(value)),
        work: slots(sheet, slice)?,
    })
}

/// The work that some codes stand for.
fn codes(sheet: &Sheet, values: &[i64]) -> Work {
    let named = |values: &[i64]| list(values.iter().map(|&value| sheet.value(value)), "or");
    let others =
        sheet.values().iter().copied().filter(|value| !values.contains(value)).collect_vec();
    match sheet.layout.idle {
        Some(idle) if values == [idle] => Work::Off,
        Some(idle) if others == [idle] => Work::Any,
        Some(idle) if values.contains(&idle) => Work::NotOn(named(&others)),
        _ => Work::On(named(values)),
    }
}

/// The work that the slots of `slice` stand for, if they are the same throughout the rule.
fn slots(sheet: &Sheet, slice: &Slice) -> Option<Work> {
    let Some(side) = side(sheet) else { return Some(Work::Any) };
    let span = &slice.spans[side];
    let is_whole = span.offsets.len() == sheet.declaration.shape[side];
    span.range.is_none().then(|| {
        if is_whole { Work::Any } else { Work::On(sheet.positions(side, &span.offsets, "or")) }
    })
}

impl Who {
    fn new(choice: Choice, name: impl Fn(i64) -> String) -> Self {
        match choice {
            Choice::AllBut(some) => Self::Everyone(some.into_iter().map(name).collect()),
            Choice::Only(some) => Self::Named(some.into_iter().map(name).collect()),
        }
    }

    fn is_plural(&self) -> bool {
        matches!(self, Self::Named(names) if names.len() > 1)
    }

    /// Such as "everyone but Ann", given the word for all.
    fn or_else(&self, all: &str, conjunction: &str) -> String {
        match self {
            Self::Everyone(none) if none.is_empty() => all.into(),
            Self::Everyone(some) => format!("{all} but {}", list(some, "and")),
            Self::Named(names) => list(names, conjunction),
        }
    }
}

impl Work {
    fn verb(&self, is_plural: bool) -> String {
        let (works, is) = if is_plural { ("work", "are") } else { ("works", "is") };
        match self {
            Self::Any => works.into(),
            Self::Off => format!("{is} off"),
            Self::On(duties) => format!("{works} {duties}"),
            Self::NotOn(duties) => format!("{is} away from {duties}"),
        }
    }

    /// As in "the day after N".
    fn noun(&self) -> String {
        match self {
            Self::Any => "a working day".into(),
            Self::Off => "a day off".into(),
            Self::On(duties) => duties.clone(),
            Self::NotOn(duties) => format!("a day without {duties}"),
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Any => Self::Off,
            Self::Off => Self::Any,
            Self::On(duties) => Self::NotOn(duties),
            Self::NotOn(duties) => Self::On(duties),
        }
    }
}

impl Duty {
    /// Such as "everyone works N", or "Di and Hal each work".
    fn affirmed(&self) -> String {
        let is_plural = self.who.is_plural();
        let who = self.who.or_else("everyone", "and");
        let verb = self.work.verb(is_plural);
        match verb.strip_prefix("are ") {
            Some(rest) => format!("{who} are each {rest}"),
            None => words([&who, if is_plural { "each" } else { "" }, &verb]),
        }
    }

    /// Such as "nobody works N", or "Ann never works N".
    fn denied(&self) -> String {
        let verb = self.work.verb(self.who.is_plural());
        match (&self.who, verb.split_once(' ')) {
            (Who::Everyone(none), _) if none.is_empty() => format!("nobody {verb}"),
            // "Nobody but Ann" would say that Ann does.
            (Who::Everyone(some), _) => {
                format!("leaving aside {}, nobody {verb}", list(some, "and"))
            }
            (who, Some((is @ ("is" | "are"), rest))) => {
                format!("{} {is} never {rest}", who.or_else("", "and"))
            }
            (who, _) => format!("{} never {verb}", who.or_else("", "and")),
        }
    }
}
