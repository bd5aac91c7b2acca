//! Lays a sheet's days on an axis of days, so that weekdays agree and neighbours stay neighbours.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use querent_vocabulary::calendar::{self, Date, WEEK};

use super::hint::WEEKDAYS;

/// Day 0 in counting dates.
const A_MONDAY: Date = Date::constant(2001, 1, 1);

/// The position of each of the sheet's `days` on an axis of `length`, whose headings are `own`. As many as
/// can be are placed. It fails if their weekdays matter and are not known.
pub fn positions(
    days: &[String],
    own: &[String],
    length: usize,
) -> Result<Vec<Option<usize>>, String> {
    let in_order = || (0..days.len()).map(|at| (at < length).then_some(at)).collect();
    let Some(own_numbers) = numbers(own) else { return Ok(in_order()) };
    let Some(numbers) = numbers(days) else {
        let is_plain_count = days.len() == length && is_counting(days) && !are_dates(own);
        if is_plain_count {
            return Ok(in_order());
        }
        return Err(format!(
            "it is not clear which days of the week `{}` and the others are; name the month and the \
             year in a title, or name the day, as in `Mon 3`",
            days[0]
        ));
    };

    let position_of: HashMap<i64, usize> = own_numbers.iter().copied().zip(0..).collect();
    if is_shuffled(days, &numbers) && own.len() <= WEEK {
        let by_name =
            |number: &i64| own_numbers.iter().position(|it| weekday(*it) == weekday(*number));
        return Ok(numbers.iter().map(by_name).collect());
    }
    let moved =
        |by: i64| numbers.iter().map(|it| position_of.get(&(it + by)).copied()).collect_vec();
    let apart = |at: usize| own_numbers[at] - numbers[0];
    let earliest = own_numbers[0] - numbers[numbers.len() - 1];
    let moves = (earliest..=apart(length - 1)).filter(|&by| weekday(by) == 0);
    let keeps_dates = |by: i64| by == 0 && are_dates(days) && are_dates(own);
    let merit = |&by: &i64| {
        (moved(by).iter().flatten().count(), keeps_dates(by), Reverse((by - apart(0)).abs()))
    };
    Ok(moves.max_by_key(merit).map_or_else(|| vec![None; days.len()], moved))
}

/// Why `days` are not those of the axis.
pub fn difference(days: &[String], own: &[String], length: usize) -> String {
    if let Some(gap) = first_gap(days).filter(|_| first_gap(own).is_none()) {
        return format!("the days skip from `{}` to `{}`", days[gap - 1], days[gap]);
    }
    let first = |headings: &[String]| calendar::weekday(headings.first()?);
    let run = |count: usize, first: Option<usize>| match first {
        Some(weekday) => format!("{count} days from a {}", WEEKDAYS[weekday]),
        None => format!("{count} days"),
    };
    format!(
        "this sheet has {}, and the problem has {}",
        run(days.len(), first(days)),
        run(length, first(own))
    )
}

/// Whether `days` are as many as the axis has, and no weekday is known to differ.
pub fn are_alike(days: &[String], own: &[String], length: usize) -> bool {
    let differ = |(day, own): (&String, &String)| {
        calendar::weekday(day).zip(calendar::weekday(own)).is_some_and(|(one, other)| one != other)
    };
    days.len() == length && !days.iter().zip(own).any(differ)
}

/// The first of `days` that does not follow the one before, if they are known to skip.
pub fn first_gap(days: &[String]) -> Option<usize> {
    let steps = numbers(days)?.into_iter().tuple_windows();
    steps.map(|(one, next)| next - one).position(|step| step != 1).map(|before| before + 1)
}

pub fn are_dates(headings: &[String]) -> bool {
    !headings.is_empty() && headings.iter().all(|heading| calendar::date(heading).is_some())
}

/// From 0 or from 1.
pub fn is_counting(headings: &[String]) -> bool {
    let counts_from = |first: usize| (first..).zip(headings).all(|(at, it)| it.parse() == Ok(at));
    counts_from(0) || counts_from(1)
}

/// The days since a Monday. Without dates, each day is the next one of its name.
fn numbers(headings: &[String]) -> Option<Vec<i64>> {
    let has_dates = are_dates(headings);
    let mut numbers: Vec<i64> = Vec::new();
    for heading in headings {
        let named = calendar::weekday(heading)? as i64;
        numbers.push(match (calendar::date(heading), numbers.last()) {
            (Some(date), _) if has_dates => (date - A_MONDAY).get_days().into(),
            (_, Some(last)) => last + 1 + weekday(named - last - 1),
            (_, None) => named,
        });
    }
    (!numbers.is_empty()).then_some(numbers)
}

fn weekday(number: i64) -> i64 {
    number.rem_euclid(WEEK as i64)
}

/// A week from Sunday is not one from Monday with its columns moved: other days are next to each other.
fn is_shuffled(days: &[String], numbers: &[i64]) -> bool {
    !are_dates(days)
        && first_gap(days).is_some()
        && numbers.iter().map(|it| weekday(*it)).all_unique()
}
