//! Sentences and headings for workloads, runs and cover.

use itertools::Itertools;
use querent_rules::{Amount, Counted, Parts};
use querent_vocabulary::Interval;

use super::duty::{Duty, Number, Work};
use super::reading::Roster;
use super::tally::{Cover, Load, Tally, Together};
use crate::amounts::AT_THE_ENDS;
use crate::english::{framed, interval, is_singular, so_many, words};

/// Of two people, whatever their work is.
pub const SAME_ENTRY: &str = "have the same entry";

pub fn sentence(roster: Roster, amount: &Amount, limits: Interval) -> Option<String> {
    match Tally::new(roster, amount)? {
        Tally::Load(load) if is_never(limits) => never(roster, amount, &load.duty, &load.when),
        Tally::Run(duty) if is_never(limits) => never(roster, amount, &duty, ""),
        Tally::Load(load) => Some(workload(&load, limits)),
        Tally::Run(duty) => Some(in_a_row(&duty, limits)),
        Tally::Cover(cover) => Some(staffing(roster, amount, &cover, limits)),
        Tally::Together(pair) => Some(together(&pair, limits)),
    }
}

/// Such as "Days on N for one person".
pub fn heading(roster: Roster, amount: &Amount) -> Option<String> {
    let for_whom = |duty: &Duty| format!("for {}", duty.who.phrase("one person", "or"));
    Some(match Tally::new(roster, amount)? {
        Tally::Load(load) => words([&load.noun(), &for_whom(&load.duty), or_in_all(&load.when)]),
        Tally::Run(duty) => words(["Days", &duty.work.of_days(), "in a row", &for_whom(&duty)]),
        Tally::Cover(Cover { among, work, when }) => {
            let among = among.map(|names| format!("among {names}")).unwrap_or_default();
            words(["People", &work.of_people(), &among, &when])
        }
        Tally::Together(Together { who, work, when }) => {
            let both = match work {
                Some(work) => format!("are both {}", work.of_people()),
                None => SAME_ENTRY.into(),
            };
            words(["Days when", &who, &both, &when])
        }
    })
}

fn is_never(limits: Interval) -> bool {
    limits.most == Some(0) && limits.least.is_none_or(|least| least <= 0)
}

/// Such as "Ann never works N". `None` if the units are periods, which `when` does not name.
fn never(roster: Roster, amount: &Amount, duty: &Duty, when: &str) -> Option<String> {
    if let Parts::Steps { first, axis, .. } = &amount.parts
        && first.spanned().contains(axis)
    {
        return None;
    }
    Some(if covers_every_day(roster) { duty.denied() } else { words([&duty.denied(), when]) })
}

fn covers_every_day(Roster { sheet, days, .. }: Roster) -> bool {
    let grounds = sheet.rule.grounds(sheet.vocabulary);
    let variables = grounds.iter().flat_map(|ground| ground.variables());
    let covered = variables.map(|variable| sheet.vocabulary.indices(variable)[days]).unique();
    covered.count() == sheet.declaration.shape[days]
}

/// Such as "everyone works N on at most 3 days in all".
fn workload(load: &Load, limits: Interval) -> String {
    let how_often = match &load.unit {
        Some(unit) if is_singular(limits) => format!("on {} {}", interval(limits), unit.singular()),
        Some(unit) => format!("on {} {}", interval(limits), unit.plural()),
        None => so_many(limits, "time"),
    };
    words([&load.duty.affirmed(), &how_often, or_in_all(&load.when)])
}

fn or_in_all(when: &str) -> &str {
    if when.is_empty() { "in all" } else { when }
}

/// Such as "nobody works N more than 4 days in a row".
fn in_a_row(duty: &Duty, limits: Interval) -> String {
    match (limits.least, limits.most) {
        (None, Some(1)) => format!("{} 2 days in a row", duty.denied()),
        (None, Some(most)) => format!("{} more than {most} days in a row", duty.denied()),
        _ => {
            let who = duty.who.phrase("anyone", "or");
            let works = duty.work.verb(Number::Singular);
            let days = so_many(limits, "day");
            format!("Whenever {who} {works}, it is for {days} in a row, {AT_THE_ENDS}")
        }
    }
}

/// Such as "on each day, at least 2 people work E".
fn staffing(roster: Roster, amount: &Amount, cover: &Cover, limits: Interval) -> String {
    let people = match &cover.among {
        None if is_never(limits) => "nobody".into(),
        None => so_many(limits, "person"),
        Some(names) if is_never(limits) => format!("none of {names}"),
        Some(names) => format!("{} of {names}", interval(limits)),
    };
    let number =
        if is_never(limits) || is_singular(limits) { Number::Singular } else { Number::Plural };

    let sheet = roster.sheet;
    let claim = if let Counted::Each(range) = amount.counted
        && let [first, others @ ..] = sheet.numbers(range)
        && !others.is_empty()
    {
        let work_first = Work::On(sheet.value(*first)).verb(number);
        format!("{people} {work_first}, and the same goes for {}", sheet.value_list(others, "and"))
    } else {
        format!("{people} {}", cover.work.verb(number))
    };
    framed(&cover.when, &claim)
}

/// Such as "Ann and Bo are never both off on the same day".
fn together(Together { who, work, when }: &Together, limits: Interval) -> String {
    let never = if is_never(limits) { "never" } else { "" };
    let verb = match work {
        Some(work) => work.verb_with(&words([never, "both"]), Number::Plural),
        None => words([never, SAME_ENTRY]),
    };
    let days = if is_never(limits) { "the same day".into() } else { so_many(limits, "day") };
    words([who, &verb, "on", &days, when])
}
