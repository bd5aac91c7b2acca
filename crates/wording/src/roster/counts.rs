//! Workloads, cover and runs.

use itertools::Itertools;
use querent_rules::{Amount, Counted, Parts, Slice};
use querent_vocabulary::{Interval, Of};

use super::{Duty, Who, Work, codes, days, duty, is_roster};
use crate::amounts::{AT_THE_ENDS, steps_extent, two_lines, units};
use crate::axes::{Extent, Sheet};
use crate::english::{self, capitalised, framed, is_singular, list, so_many, words};

/// A quantity, as a ward would see it.
enum Tally {
    /// How often one person does something. The unit is such as "day" or "weekend", or `None` for each slot.
    Load {
        duty: Duty,
        unit: Option<String>,
        when: String,
    },
    Run {
        duty: Duty,
        when: String,
    },
    /// How many of some people do something on one day. `among` is empty for all.
    Cover {
        among: String,
        work: Work,
        when: String,
    },
    /// On how many days two people do the same.
    Together {
        who: String,
        work: Option<Work>,
        when: String,
    },
}

pub fn sentence(sheet: &Sheet, amount: &Amount, limits: Interval) -> Option<String> {
    let is_never = limits.most == Some(0) && limits.least.is_none_or(|least| least <= 0);
    Some(match tally(sheet, amount)? {
        Tally::Load { duty, when, .. } | Tally::Run { duty, when }
            if is_never && amount.weights.is_empty() =>
        {
            let is_some_periods = matches!(&amount.parts, Parts::Steps { first, axis, .. } if first.spanned().contains(axis));
            let when = if covers_every_day(sheet) { "" } else { &when };
            (!is_some_periods).then(|| words([&duty.denied(), when]))?
        }
        Tally::Load { duty, unit, when } => {
            let count = match unit {
                Some(unit) if is_singular(limits) => {
                    format!("on {} {unit}", english::limits(limits))
                }
                Some(unit) => format!("on {} {}", english::limits(limits), units(&unit)),
                None => so_many(limits, "time"),
            };
            words([&duty.affirmed(), &count, if when.is_empty() { "in all" } else { &when }])
        }
        Tally::Run { duty, when } => match (limits.least, limits.most) {
            (None, Some(most)) => {
                let days =
                    if most == 1 { "2 days".into() } else { format!("more than {most} days") };
                words([&duty.denied(), &days, "in a row", &when])
            }
            _ => {
                let who = duty.who.or_else("anyone", "or");
                let days = so_many(limits, "day");
                let claim =
                    format!("Whenever {who} {}, it is for {days} in a row", duty.work.verb(false));
                format!("{}, {AT_THE_ENDS}", words([&claim, &when]))
            }
        },
        Tally::Cover { among, work, when } => {
            let people = match among.as_str() {
                "" if is_never => "nobody".into(),
                "" => so_many(limits, "person"),
                _ if is_never => format!("none of {among}"),
                _ => format!("{} of {among}", english::limits(limits)),
            };
            let is_plural = !is_never && !is_singular(limits);
            let claim = match each_duty(sheet, &amount.counted).split_first() {
                Some((first, others)) => {
                    let verb = Work::On(first.clone()).verb(is_plural);
                    format!("{people} {verb}, and the same goes for {}", list(others, "and"))
                }
                None => format!("{people} {}", work.verb(is_plural)),
            };
            framed(&when, &claim)
        }
        Tally::Together { who, work, when } => {
            let both = work.map_or("have the same entry".into(), |work| {
                match work.verb(true).strip_prefix("are ") {
                    Some(rest) => format!("are both {rest}"),
                    None => format!("both {}", work.verb(true)),
                }
            });
            match both.strip_prefix("are ") {
                _ if !is_never => words([&who, &both, "on", &so_many(limits, "day"), &when]),
                Some(rest) => words([&who, "are never", rest, "on the same day", &when]),
                None => words([&who, "never", &both, "on the same day", &when]),
            }
        }
    })
}

fn covers_every_day(sheet: &Sheet) -> bool {
    let axis = days(sheet);
    let variables = sheet.rule.grounds(sheet.vocabulary).into_iter().flat_map(|it| it.variables());
    let covered = variables.map(|variable| sheet.vocabulary.indices(variable)[axis]).unique();
    covered.count() == sheet.declaration.shape[axis]
}

/// The duties that are counted one at a time, if there are several.
fn each_duty(sheet: &Sheet, counted: &Counted) -> Vec<String> {
    match counted {
        Counted::Each(range) if sheet.rule.ranges[*range].numbers.len() > 1 => {
            sheet.rule.ranges[*range].numbers.iter().map(|&value| sheet.value(value)).collect()
        }
        _ => Vec::new(),
    }
}

/// Such as "Days on N for one person".
pub fn heading(sheet: &Sheet, amount: &Amount) -> Option<String> {
    is_roster(sheet).then_some(())?;
    let of_work = |work: &Work| match work {
        Work::Any => "worked".into(),
        Work::Off => "off".into(),
        Work::On(duties) => format!("on {duties}"),
        Work::NotOn(duties) => format!("without {duties}"),
    };
    let person = |who: &Who| format!("for {}", who.or_else("one person", "or"));
    Some(match tally(sheet, amount)? {
        Tally::Load { duty, unit, when } => {
            let nouns = capitalised(&units(&unit.unwrap_or("shift".into())));
            words([
                &nouns,
                &of_work(&duty.work),
                &person(&duty.who),
                if when.is_empty() { "in all" } else { &when },
            ])
        }
        Tally::Run { duty, when } => {
            words(["Days", &of_work(&duty.work), "in a row", &person(&duty.who), &when])
        }
        Tally::Cover { among, work, when } => {
            let work = if work == Work::Any { "at work".into() } else { of_work(&work) };
            let among = if among.is_empty() { among } else { format!("among {among}") };
            words(["People", &work, &among, &when])
        }
        Tally::Together { who, work, when } => {
            let both = work.map_or("have the same entry".into(), |work| {
                format!("are both {}", of_work(&work).replace("worked", "at work"))
            });
            words(["Days when", &who, &both, &when])
        }
    })
}

fn tally(sheet: &Sheet, amount: &Amount) -> Option<Tally> {
    let days = days(sheet);
    let when = |slice: &Slice| sheet.place(days, &sheet.extent(slice, days));
    let duty = |slice: &Slice| {
        let Duty { who, work } =
            duty(sheet, slice, &amount.counted).filter(|_| amount.weights.is_empty())?;
        Some(Duty { who, work: if amount.none { work.opposite() } else { work } })
    };
    match (amount.of, &amount.parts) {
        (Of::Count | Of::Run, Parts::Steps { first, axis, steps }) if *axis == days => {
            let (unit, extent) = steps_extent(sheet, first, days, steps)?;
            let when = sheet.place(days, &extent);
            // "Off on a weekend" would not say whether that is on both days, or on either.
            let duty = duty(first).filter(|duty| {
                unit == "day" || !amount.none && matches!(duty.work, Work::Any | Work::On(_))
            })?;
            match amount.of {
                Of::Run => {
                    (unit == "day" && extent == Extent::Whole).then_some(Tally::Run { duty, when })
                }
                _ => Some(Tally::Load { duty, unit: Some(unit), when }),
            }
        }
        (Of::Run, Parts::Cells(cells)) if let [slice] = cells.as_slice() => {
            let is_whole_row =
                slice.spanned() == [days] && sheet.extent(slice, days) == Extent::Whole;
            Some(Tally::Run { duty: duty(slice).filter(|_| is_whole_row)?, when: String::new() })
        }
        (Of::Count, Parts::Cells(cells)) if let [slice] = cells.as_slice() => match duty(slice) {
            Some(duty) if slice.spanned() == [days] => {
                Some(Tally::Load { duty, unit: Some("day".into()), when: when(slice) })
            }
            Some(duty) => {
                (!amount.none).then(|| Tally::Load { duty, unit: None, when: when(slice) })
            }
            None => cover(sheet, amount, slice),
        },
        (Of::Agree, Parts::Pairs(sides)) => {
            let (_, who) =
                two_lines(sheet, sides).filter(|(axis, _)| sheet.layout.people == Some(*axis))?;
            let work = match &amount.counted {
                Counted::Listed(values) if values.len() <= 1 => {
                    (!values.is_empty()).then(|| codes(sheet, values))
                }
                _ => return None,
            };
            Some(Tally::Together { who, work, when: when(&sides[0][0]) })
        }
        _ => None,
    }
}

fn cover(sheet: &Sheet, amount: &Amount, slice: &Slice) -> Option<Tally> {
    let people =
        sheet.layout.people.filter(|&people| slice.spanned() == [people] && !amount.none)?;
    let span = &slice.spans[people];
    let among = match (amount.weight_data(sheet.vocabulary), sheet.extent(slice, people)) {
        (None, Extent::Whole) if amount.weights.is_empty() => String::new(),
        (None, Extent::Together(some)) if amount.weights.is_empty() => {
            sheet.positions(people, &some, "and")
        }
        (Some((data, _)), _) if amount.weights.iter().all(|weight| (0..=1).contains(weight)) => {
            let marked =
                span.offsets.iter().zip(&amount.weights).filter(|(_, weight)| **weight == 1);
            let names =
                list(marked.map(|(&position, _)| sheet.positions(people, &[position], "")), "and");
            format!("{names} ({})", data.name.replace('_', " "))
        }
        _ => return None,
    };
    let work = match &amount.counted {
        Counted::Listed(values) => codes(sheet, values),
        Counted::Each(range) => {
            let values = &sheet.rule.ranges[*range].numbers;
            sheet.layout.idle.is_none_or(|idle| !values.contains(&idle)).then_some(())?;
            Work::On(format!(
                "each of {}",
                list(values.iter().map(|&value| sheet.value(value)), "and")
            ))
        }
    };
    Some(Tally::Cover {
        among,
        work,
        when: sheet.place(days(sheet), &sheet.extent(slice, days(sheet))),
    })
}
