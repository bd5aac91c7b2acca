//! The headings of a grid's days: dates where they can be told, and in order.

use std::ops::Range;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::calendar::{self, Date, WEEK};

use super::header::Header;
use crate::days::dates::{self, Day, WrongDay};
use crate::days::header::SHORTEST_MONTH;
use crate::days::title::Title;
use crate::roster::Heading;
use crate::table::{Spot, Table};

/// The part of a table that one grid has.
pub struct Part<'a> {
    pub table: &'a Table,
    pub header: &'a Header,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// A grid's days.
pub struct Dating {
    pub across: Vec<Heading>,
    /// A title that gives the dates, if the grid's own part does not.
    pub lacking_title: Option<String>,
}

impl Dating {
    /// Of the days in `columns`. The roster's own cells are in `rows`.
    pub fn new(part: &Part, columns: &[usize], rows: &[usize]) -> Result<Self, FileError> {
        let Part { table, header, .. } = *part;
        let spot = |index: usize| Spot { row: header.rows.start, column: columns[index] };
        let wrong = |WrongDay { index, cause }| table.error(spot(index), cause);
        let days = header.days(table, columns);

        // A form for any month has columns up to 31.
        let is_spare = |&index: &usize| {
            days[index].hint().day.is_some_and(|day| day > SHORTEST_MONTH)
                && rows.iter().all(|&row| table.shown(row, columns[index]).is_empty())
        };
        let spare = (1..days.len()).rev().take_while(is_spare).count();
        let completed = |titles: &[String]| {
            (0..=spare).find_map(|cut| dates::completed(&days[..days.len() - cut], titles))
        };

        let own_titles = header.titles(table, part.rows.start, part.columns.clone());
        let mut dates = dates::written(&days).map_err(wrong)?.or_else(|| completed(&own_titles));
        let mut lacking_title = None;
        // A date further off may be that of another week, so it does not date bare weekdays.
        if dates.is_none() && days[0].hint().day.is_some() {
            let years =
                Title::read(&header.outer_titles).years.iter().map(i16::to_string).collect();
            let lent = [years, header.outer_titles.clone()];
            dates =
                lent.into_iter().find_map(|more| completed(&[more, own_titles.clone()].concat()));
            lacking_title = dates.as_ref().map(|all| all[0].strftime("From %-d %B %Y").to_string());
        }
        check_none_repeats(&days, dates.as_deref()).map_err(wrong)?;

        let texts = match &dates {
            Some(dates) => dates.iter().map(Date::to_string).collect(),
            None => dates::undated(&days),
        };
        let heading = |(index, text)| Heading { text, spot: spot(index) };
        let mut across = texts.into_iter().enumerate().map(heading).collect_vec();
        if dates.is_some() {
            across.sort_by(|one, other| one.text.cmp(&other.text));
        } else if are_out_of_order(&across) {
            across.sort_by_key(|day| calendar::weekday(&day.text));
        }
        Ok(Self { across, lacking_title })
    }
}

fn check_none_repeats(days: &[Day], dates: Option<&[Date]>) -> Result<(), WrongDay> {
    let twice = match dates {
        Some(dates) => dates
            .iter()
            .duplicates()
            .next()
            .and_then(|date| dates.iter().rposition(|it| it == date)),
        None => days.iter().tuple_windows().position(|(one, next)| one.hint() == next.hint()),
    };
    let Some(index) = twice else { return Ok(()) };
    let cause = format!("`{}` comes twice; a roster has one cell for each day", days[index].text);
    Err(WrongDay { index, cause })
}

/// Whether they are different weekdays that, as they come, would take more than a week.
fn are_out_of_order(days: &[Heading]) -> bool {
    let weekdays = days.iter().filter_map(|day| calendar::weekday(&day.text)).collect_vec();
    let steps = weekdays.iter().tuple_windows().map(|(one, next)| (next + WEEK - one) % WEEK);
    weekdays.iter().all_unique() && steps.sum::<usize>() >= WEEK
}
