//! Long tables, with a row for each day, shift and person.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::calendar::{self, Date, WEEK};

use super::expected::Expected;
use crate::days::dates::{self, Day, WrongDay};
use crate::days::header::{DayCell, DayRow};
use crate::days::hint::short;
use crate::roster::{Aside, Form, Heading, List, Mention, Roster, split};
use crate::table::{Spot, Table};
use crate::words::{FIXED, IDENTITY, PERSON, SHIFT, TOTAL, is_amount, is_prose};

/// How far down a header is looked for.
const TITLE_ROWS: usize = 20;
/// So many cells tell whether a column has days.
const SAMPLE_ROWS: usize = 10;
/// A list of up to eight weeks may be one roster. A longer one is taken month by month.
const LONGEST_ROSTER: usize = 8 * WEEK;
/// Ten years. Dates that are further apart have a slip in the year.
const MAX_DAYS: i32 = 3660;

/// None if the table is not such a list.
pub fn rosters(table: &Arc<Table>, expected: &Expected) -> Result<Vec<Roster>, FileError> {
    let is_over_grid = |row: usize| DayRow::find(table, row).is_some_and(|it| it.cells.len() > 2);
    let mut tops = (0..table.height().min(TITLE_ROWS)).take_while(|&row| !is_over_grid(row));
    let Some(columns) = tops.find_map(|row| Columns::under(table, row, expected)) else {
        return Ok(Vec::new());
    };
    let days = columns.days(table)?;
    let periods = periods(&days, expected);
    Ok(periods.into_iter().map(|days| columns.roster(table, days, expected)).collect())
}

struct Columns {
    header: usize,
    days: Vec<usize>,
    keys: Vec<usize>,
    value: usize,
}

/// A day's heading, and its rows.
struct ListedDay {
    text: String,
    rows: Vec<usize>,
}

impl Columns {
    /// By their headings; or else there are just two beside days that repeat.
    fn under(table: &Table, header: usize, expected: &Expected) -> Option<Self> {
        let headed = table.filled(header).map(|(column, _)| column).collect_vec();
        let is_day = |text: &str| DayCell::read(0, text).is_some_and(|cell| !cell.is_number());
        if headed.len() < 3 || table.filled(header).any(|(_, text)| is_day(text)) {
            return None;
        }
        let cells = |column: usize| {
            let all = (header + 1..table.height()).map(move |row| table.text(row, column));
            all.filter(|text| !text.is_empty())
        };
        let has_days = |&column: &usize| {
            let sample = || cells(column).take(SAMPLE_ROWS);
            2 * sample().filter(|text| is_day(text)).count() > sample().count()
        };
        let (days, rest): (Vec<usize>, Vec<usize>) = headed.into_iter().partition(has_days);
        let day = *days.first()?;

        let heading = |column: usize| table.text(header, column);
        let is_person = |column: usize| {
            PERSON.are_in(heading(column))
                && !SHIFT.are_in(heading(column))
                && !IDENTITY.are_in(heading(column))
        };
        let mut keys = rest.iter().copied().filter(|&column| is_person(column)).collect_vec();
        // `Duty doctor` and `Late shift` head the columns of a grid.
        let is_shift = |text: &str| SHIFT.start(text) && !PERSON.are_in(text);
        let shifts = rest.iter().copied().filter(|&column| is_shift(heading(column)));
        let mut value = shifts.min_by_key(|&column| !SHIFT.make_up(heading(column)));
        if keys.is_empty() || value.is_none() {
            let (one, other) = rest.iter().copied().collect_tuple()?;
            // One day that comes twice is a slip in a grid of two people.
            let repeats = cells(day).duplicates().count() > 1;
            let people = [one, other]
                .into_iter()
                .max_by_key(|&it| (is_person(it), value != Some(it), cells(it).unique().count()))?;
            keys = vec![people];
            value = repeats.then_some(one + other - people);
        }
        let mut value = value?;

        // Further columns of people are numbered, unlike a surname.
        let stem = |column: usize| heading(column).trim_end_matches(char::is_numeric).trim();
        let first = keys.iter().copied().min_by_key(|&it| !PERSON.make_up(heading(it)))?;
        keys.retain(|&column| stem(column) == stem(first));
        if keys.len() == 1
            && cells(value).any(|it| expected.headings.has(it))
            && !cells(first).any(|it| expected.headings.has(it))
        {
            std::mem::swap(&mut keys[0], &mut value);
        }
        Some(Self { header, days, keys, value })
    }

    /// All from the first to the last, in order. A row without a day has that of the row above.
    fn days(&self, table: &Table) -> Result<Vec<ListedDay>, FileError> {
        let mut days: Vec<Day> = Vec::new();
        let mut rows: Vec<Vec<usize>> = Vec::new();
        let spot = |row: usize| Spot { row, column: self.days[0] };
        for row in (self.header + 1..table.height()).filter(|&row| !table.is_blank(row)) {
            let texts = self.days.iter().map(|&it| table.text(row, it)).filter(|it| !it.is_empty());
            let cells = texts.clone().filter_map(|text| DayCell::read(0, text)).collect_vec();
            let is_header = table.rows[row] == table.rows[self.header];
            let is_total = table.filled(row).next().is_some_and(|(_, text)| TOTAL.start(text));
            let is_remark = table.filled(row).count() == 1
                && table.filled(row).all(|(column, text)| is_prose(text) || column == self.days[0]);
            match (texts.clone().next(), rows.last_mut()) {
                (Some(text), _) if !cells.is_empty() => {
                    days.push(Day { cells, text });
                    rows.push(vec![row]);
                }
                _ if is_header || is_total || is_remark => {}
                (None, Some(above)) => above.push(row),
                (text, _) => {
                    return Err(table
                        .error(spot(row), format!("`{}` is not a day", text.unwrap_or_default())));
                }
            }
        }

        let wrong = |WrongDay { index, cause }| table.error(spot(rows[index][0]), cause);
        if let Some(dates) = dates::written(&days).map_err(wrong)? {
            return by_date(&dates, &rows).map_err(wrong);
        }
        let weekday = |(index, day): (usize, &Day)| {
            let cause = format!("`{}` needs its month and year", day.text);
            day.hint().weekday.filter(|_| day.hint().day.is_none()).ok_or(WrongDay { index, cause })
        };
        let weekdays: Vec<usize> =
            days.iter().enumerate().map(weekday).try_collect().map_err(wrong)?;
        let listed = |&weekday: &usize| {
            let own = weekdays.iter().zip(&rows).filter(|(it, _)| **it == weekday);
            ListedDay {
                text: short(weekday).to_owned(),
                rows: own.flat_map(|(_, rows)| rows.clone()).collect(),
            }
        };
        let from_first = |weekday: &&usize| (**weekday + WEEK - weekdays[0]) % WEEK;
        Ok(weekdays.iter().unique().sorted_by_key(from_first).map(listed).collect())
    }

    fn roster(&self, table: &Arc<Table>, days: &[ListedDay], expected: &Expected) -> Roster {
        let cells = || {
            days.iter()
                .flat_map(|day| &day.rows)
                .flat_map(|&row| self.keys.iter().map(move |&it| table.shown(row, it)))
        };
        // If everyone is written as `Smith, Jo`, the comma is a part of the name.
        let has_surnames =
            cells().filter(|it| !it.is_empty()).all(|it| it.matches(',').count() == 1)
                && cells().unique().count() * 2 <= cells().count()
                && expected.has_numbers.is_none();
        let is_one_name =
            |text: &str| !text.is_empty() && (has_surnames || expected.headings.has(text));

        let mut mentions = Vec::new();
        for (across, day) in days.iter().enumerate() {
            for (&row, &column) in day.rows.iter().cartesian_product(&self.keys) {
                let value = table.shown(row, self.value);
                let spot = Spot { row, column };
                let names = split(table.shown(row, column), is_one_name);
                mentions.extend(names.into_iter().map(|name| Mention {
                    across,
                    name,
                    value,
                    spot,
                }));
            }
        }

        let corner = Spot { row: self.header, column: self.keys[0] };
        let heading = |day: &ListedDay| {
            let row = day.rows.first().copied().unwrap_or(self.header);
            Heading { text: day.text.clone(), spot: Spot { row, column: self.days[0] } }
        };
        let list = List {
            days: self.days.clone(),
            keys: self.keys.clone(),
            value: self.value,
            other_columns: self.others(table),
            rows: days.iter().map(|day| day.rows.clone()).collect(),
        };
        let across = days.iter().map(heading).collect();
        let empty = Roster::grid(table, corner, across, Vec::new(), Form::List(list));
        Roster { has_days: true, ..empty }.with_mentions(mentions)
    }

    fn others(&self, table: &Table) -> Vec<Aside> {
        let is_own = |column: &usize| {
            self.days.contains(column) || self.keys.contains(column) || *column == self.value
        };
        let aside = |(index, heading): (usize, &str)| {
            let is_total = !FIXED.are_in(heading) && is_amount(table.text(self.header + 1, index));
            Aside { index, heading: heading.to_owned(), is_total }
        };
        table.filled(self.header).filter(|(column, _)| !is_own(column)).map(aside).collect()
    }
}

fn by_date(dates: &[Date], rows: &[Vec<usize>]) -> Result<Vec<ListedDay>, WrongDay> {
    let mut by_date: BTreeMap<Date, Vec<usize>> = BTreeMap::new();
    for (date, rows) in dates.iter().zip(rows) {
        by_date.entry(*date).or_default().extend(rows);
    }
    let Some((&first, &last)) = dates.iter().minmax().into_option() else { return Ok(Vec::new()) };
    if (last - first).get_days() > MAX_DAYS {
        let cause =
            format!("the dates run from {first} to {last}, past the limit of {MAX_DAYS} days");
        return Err(WrongDay { index: dates.iter().position_max().unwrap_or(0), cause });
    }
    let all = first.series(jiff::Span::new().days(1)).take_while(|date| *date <= last);
    let day = |date: Date| ListedDay {
        text: date.to_string(),
        rows: by_date.remove(&date).unwrap_or_default(),
    };
    Ok(all.map(day).collect())
}

/// The days of each roster: as many as the problem has, or else months if there are several.
fn periods<'a>(days: &'a [ListedDay], expected: &Expected) -> Vec<&'a [ListedDay]> {
    let is_period = |length: &usize| {
        *length == days.len() || length.is_multiple_of(WEEK) && days.len().is_multiple_of(*length)
    };
    let date = |day: &ListedDay| calendar::date(&day.text);
    let are_whole_months = days.first().and_then(date).is_some_and(|it| it == it.first_of_month())
        && days.last().and_then(date).is_some_and(|it| it == it.last_of_month());

    let periods = match expected.days.filter(is_period) {
        Some(length) if !are_whole_months || length == days.len() => {
            days.chunks(length).collect_vec()
        }
        _ if are_whole_months || days.len() > LONGEST_ROSTER => {
            let month = |day: &ListedDay| date(day).map(Date::first_of_month);
            days.chunk_by(|day, next| month(day) == month(next)).collect()
        }
        _ => vec![days],
    };
    periods.into_iter().filter(|days| days.iter().any(|day| !day.rows.is_empty())).collect()
}
