//! Days that are headed `M T W T F S S`. One letter does not tell the day, but its neighbours do.

use std::borrow::Cow;

use itertools::iproduct;

use crate::calendar::{WEEK, WEEKDAYS, first_word};

/// Fewer initials could as well be codes or names.
pub const FEWEST: usize = 5;
/// A week may lack its Sunday, or its whole weekend.
const WEEK_LENGTHS: [usize; 3] = [WEEK, WEEK - 1, WEEK - 2];
const SHORT_NAMES: [&str; WEEK] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// The start of a weekday's name, as in `T`, `Th.` or `T 2`.
#[derive(Clone, Copy, Debug)]
pub struct Initial<'a> {
    letters: &'a str,
    number: Option<i8>,
}

/// A day in a row of initials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    /// Its place in the row.
    pub index: usize,
    /// Counted from Monday.
    pub weekday: usize,
    /// Its number, if every day has one. Otherwise numbers only tell equal letters apart.
    pub number: Option<i8>,
}

impl<'a> Initial<'a> {
    /// `None` if no weekday starts so.
    pub fn read(text: &'a str) -> Option<Self> {
        let letters = first_word(text);
        let rest = text[letters.len()..].trim_start_matches(['.', ' ']);
        let number = if rest.is_empty() { None } else { Some(rest.parse().ok()?) };
        let initial = Self { letters, number };
        (!letters.is_empty() && (0..WEEK).any(|weekday| initial.fits(weekday))).then_some(initial)
    }

    fn fits(self, weekday: usize) -> bool {
        let start = WEEKDAYS[weekday].get(..self.letters.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(self.letters))
    }
}

/// Those of `row` that are days in their order. One in a week may be none, such as `T` for a total.
pub fn days(row: &[Initial]) -> Option<Vec<Day>> {
    let starts = iproduct!(WEEK_LENGTHS, 0..WEEK).filter(|(length, first)| first < length);
    let runs = starts.map(|(length, first)| run(row, length, first));
    let mut days = runs.min_by_key(|days| row.len() - days.len())?;
    if days.iter().any(|day| day.number.is_none()) {
        days.iter_mut().for_each(|day| day.number = None);
    }
    let strays = row.len() - days.len();
    (days.len() >= FEWEST && strays <= days.len().div_ceil(WEEK)).then_some(days)
}

/// `M T W T 2 F` gives `Mon Tue Wed Thu Fri`, and a second week has `Mon 2`. Other headings stay.
pub fn spelled_out(headings: &[String]) -> Cow<'_, [String]> {
    names(headings).map_or(Cow::Borrowed(headings), Cow::Owned)
}

fn names(headings: &[String]) -> Option<Vec<String>> {
    let row: Vec<_> = headings.iter().map(|it| Initial::read(it)).collect::<Option<_>>()?;
    if row.iter().all(|initial| initial.letters.len() > 1) {
        return None;
    }
    let mut seen = [0; WEEK];
    let mut names = Vec::new();
    for Day { weekday, number, .. } in days(&row).filter(|days| days.len() == row.len())? {
        seen[weekday] += 1;
        let name = SHORT_NAMES[weekday];
        names.push(match (number, seen[weekday]) {
            (Some(number), _) => format!("{name} {number}"),
            (None, 1) => name.to_owned(),
            (None, week) => format!("{name} {week}"),
        });
    }
    Some(names)
}

/// The days from the weekday `first` on, in weeks of `length`.
fn run(row: &[Initial], length: usize, first: usize) -> Vec<Day> {
    let mut days = Vec::new();
    for (index, initial) in row.iter().enumerate() {
        let weekday = (first + days.len()) % length;
        if initial.fits(weekday) {
            days.push(Day { index, weekday, number: initial.number });
        }
    }
    days
}
