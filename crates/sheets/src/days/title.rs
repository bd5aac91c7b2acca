//! The months and years that titles name.

use itertools::Itertools;
use querent_vocabulary::calendar::Date;

use super::hint::{Hint, ORDERS, YEARS, month, tokens};
use crate::words::STAMP;

/// What some titles say of when a roster is.
#[derive(Default)]
pub struct Title {
    /// Each has a month, and may have a day and a year.
    mentions: Vec<Hint>,
    pub years: Vec<i16>,
}

/// How well some dates suit a title. The fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Agreement {
    /// Whether the title has the date of the first day.
    pub has_first_day: bool,
    /// How many of the months that it names have some of the dates.
    pub months: usize,
    /// How many of the dates are in those months.
    days: usize,
    /// How many are in a year that it names.
    pub days_in_year: usize,
}

impl Title {
    pub fn read<'a>(texts: impl IntoIterator<Item = &'a String>) -> Self {
        let mut title = Self::default();
        for text in texts.into_iter().filter(|text| !STAMP.are_in(text)) {
            let tokens = tokens(text).collect_vec();
            title.years.extend(tokens.iter().filter_map(|token| year(token)));
            title.mentions.extend((0..tokens.len()).filter_map(|at| named_month(&tokens, at)));
            title.mentions.extend(text.split([' ', '_']).flat_map(in_figures));
        }
        title.years.extend(title.mentions.iter().filter_map(|mention| mention.year));
        title.years = title.years.into_iter().unique().collect();
        title
    }

    pub fn agreement(&self, dates: &[Date]) -> Agreement {
        let is_in = |date: &Date, mention: &Hint| {
            mention.month == Some(date.month()) && mention.year.is_none_or(|it| it == date.year())
        };
        let mentions = || self.mentions.iter();
        Agreement {
            has_first_day: mentions()
                .any(|it| is_in(&dates[0], it) && it.day == Some(dates[0].day())),
            months: mentions().filter(|it| dates.iter().any(|date| is_in(date, it))).count(),
            days: dates.iter().filter(|date| mentions().any(|it| is_in(date, it))).count(),
            days_in_year: dates.iter().filter(|date| self.years.contains(&date.year())).count(),
        }
    }
}

fn year(token: &str) -> Option<i16> {
    token.parse().ok().filter(|year| YEARS.contains(year))
}

/// Such as `March`, `March 2027` or `1 March 2027`, if the month is at this token.
fn named_month(tokens: &[&str], at: usize) -> Option<Hint> {
    Some(Hint {
        month: Some(month(tokens[at])?),
        day: at.checked_sub(1).and_then(|before| tokens[before].parse().ok()),
        year: tokens.get(at + 1).and_then(|token| year(token)),
        weekday: None,
    })
}

/// Such as `2027-03`, `03/2027` or `1/3/27`, which has two readings.
fn in_figures(word: &str) -> Vec<Hint> {
    let figures = word.trim_matches(|c: char| !c.is_ascii_digit());
    if let Some((one, other)) = tokens(figures).collect_tuple() {
        let month = |token: &str| token.parse().ok().filter(|month| (1..=12).contains(month));
        let hint = Hint {
            year: year(one).or(year(other)),
            month: month(one).or(month(other)),
            ..Hint::default()
        };
        return Vec::from_iter((hint.year.is_some() && hint.month.is_some()).then_some(hint));
    }
    let readings = ORDERS.into_iter().filter_map(|order| Hint::read(figures, order));
    readings.filter(|hint| hint.year.is_some()).unique().collect()
}
