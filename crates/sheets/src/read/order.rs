//! Whether a grid's rows or columns lie on an axis in the order in which they come.

use itertools::Itertools;
use jiff::civil::Date;
use querent_vocabulary::layout::weekday;

/// How spreadsheets spell a date with its year. That the days follow each other tells which is meant.
const DATE_FORMATS: [&str; 16] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%d.%m.%y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%d-%b-%y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%Y-%m-%d %H:%M:%S",
];
/// An earlier year is a year of two digits, read as if it had four.
const EARLIEST_YEAR: i16 = 1900;
const DAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// Whether `headings` stand for an axis's `own`, one for one, though none is spelled alike. It fails if they
/// are days that would be misplaced, or could be.
pub fn stand_for(headings: &[String], own: &[String]) -> Result<bool, String> {
    if own.is_empty() || is_counting(headings) {
        return Ok(true);
    }
    if !headings.iter().all(|heading| heading.contains(char::is_numeric)) {
        return Ok(false);
    }
    let Some(own_days) = weekdays(own) else {
        return Ok(headings.iter().chain(own).all(|heading| is_like_date(heading)));
    };
    let Some(days) = weekdays(headings) else {
        return Err(format!(
            "it is not clear which days of the week `{}` and the others are; name the day, as in `Mon 3`, \
             or give dates that have a year and follow each other",
            headings[0]
        ));
    };
    match (0..days.len()).find(|&at| days[at] != own_days[at]) {
        Some(at) => Err(format!(
            "`{}` is a {}, and the problem has `{}` in its place",
            headings[at], DAYS[days[at]], own[at]
        )),
        None => Ok(true),
    }
}

/// A week from Sunday is not one from Monday with its columns moved: other days are next to each other.
/// `found` has the position of each of the grid's headings.
pub fn check_first_day(found: &[Option<usize>], own: &[String]) -> Result<(), String> {
    let Some(days) = weekdays(own) else { return Ok(()) };
    let positions = found.iter().flatten().copied().collect_vec();
    let run_on = |(&one, &next): (&usize, &usize)| (days[one] + 1) % DAYS.len() == days[next];
    if !positions.is_sorted() && positions.iter().tuple_windows().all(run_on) {
        return Err(format!(
            "these days run from `{}`, and the problem's from `{}`, so other days follow each other",
            own[positions[0]], own[0]
        ));
    }
    Ok(())
}

/// Counted from Monday: by their names, or else by their dates.
fn weekdays(headings: &[String]) -> Option<Vec<usize>> {
    let named: Option<Vec<_>> = headings.iter().map(|heading| weekday(heading)).collect();
    named.or_else(|| {
        let readings = DATE_FORMATS.iter().filter_map(|format| consecutive_dates(headings, format));
        let day = |date: &Date| date.weekday().to_monday_zero_offset() as usize;
        readings.map(|dates| dates.iter().map(day).collect_vec()).all_equal_value().ok()
    })
}

fn consecutive_dates(headings: &[String], format: &str) -> Option<Vec<Date>> {
    let parse =
        |it: &String| Date::strptime(format, it).ok().filter(|it| it.year() >= EARLIEST_YEAR);
    let dates: Vec<_> = headings.iter().map(parse).collect::<Option<_>>()?;
    let follow = dates.iter().tuple_windows().all(|(day, next)| day.tomorrow().ok() == Some(*next));
    follow.then_some(dates)
}

/// From 0 or from 1.
fn is_counting(headings: &[String]) -> bool {
    let counts_from = |first: usize| (first..).zip(headings).all(|(at, it)| it.parse() == Ok(at));
    counts_from(0) || counts_from(1)
}

/// Such as `3/3` or `3 Mar`; and not `1041` or `Nurse 2`.
fn is_like_date(heading: &str) -> bool {
    heading.starts_with(char::is_numeric) && !heading.chars().all(char::is_numeric)
}
