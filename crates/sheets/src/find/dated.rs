//! Grids that have days across the top, or down the side.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use querent_settings::FileError;
use querent_vocabulary::calendar::{Date, WEEK};

use super::body::{Area, Body};
use super::expected::Expected;
use super::margins::{Margins, check_no_day_is_lost};
use crate::days::dates::{self, Day, WrongDay};
use crate::days::header::{DayCell, DayRow, SHORTEST_MONTH};
use crate::roster::{Form, Frame, Heading, Roster};
use crate::table::{Spot, Table};
use crate::words::{PERSON, SHIFT};

/// A form for any month has columns up to 31, so this many may be spare.
const SPARE_DAYS: usize = 3;
/// The titles of a grid are within so many rows above it.
const TITLE_ROWS: usize = 6;

/// Named days count before bare numbers, which may also count the people.
pub fn rosters(table: &Arc<Table>, expected: &Expected) -> Result<Vec<Roster>, FileError> {
    let across = Header::all(table);
    if across.iter().any(|header| header.is_named() && header.columns.len() > 2) {
        return under_all(table, &across, expected);
    }
    let turned = Arc::new(table.turned());
    let down = Header::all(&turned);
    let merit =
        |headers: &[Header]| headers.iter().map(|it| (it.is_named(), it.columns.len())).max();
    if merit(&down) > merit(&across) {
        under_all(&turned, &down, expected)
    } else {
        under_all(table, &across, expected)
    }
}

/// Rows of days that are above each other, such as weekdays and dates.
struct Header {
    parts: Vec<DayRow>,
    rows: Range<usize>,
    /// The columns that are days.
    columns: Vec<usize>,
}

impl Header {
    fn all(table: &Table) -> Vec<Self> {
        let mut headers: Vec<Self> = Vec::new();
        for part in (0..table.height()).filter_map(|row| DayRow::find(table, row)) {
            match headers.last_mut() {
                Some(header) if header.takes(&part) => header.add(part),
                _ => {
                    let mut header =
                        Self { parts: Vec::new(), rows: part.row..part.row, columns: Vec::new() };
                    header.add(part);
                    headers.push(header);
                }
            }
        }
        // Under named days, a run of numbers is a row of values.
        if headers.iter().any(Self::is_named) {
            headers.retain(Self::is_named);
        }
        headers.retain(|header| header.is_named() || header.counts_days(table));
        for header in &mut headers {
            header.take_plain_row(table);
        }
        headers
    }

    fn is_named(&self) -> bool {
        self.parts.iter().any(|part| !part.are_numbers)
    }

    fn takes(&self, part: &DayRow) -> bool {
        let has_numbers = self.parts.iter().any(|it| it.cells[0].hint().day.is_some());
        self.rows.end == part.row
            && self.parts[0].goes_with(part)
            && !(part.are_numbers && has_numbers)
    }

    fn add(&mut self, part: DayRow) {
        let columns = part.cells.iter().map(|cell| cell.column);
        self.columns = self.columns.iter().copied().merge(columns).dedup().collect();
        self.rows.end = part.row + 1;
        self.parts.push(part);
    }

    /// Bare numbers are days if they are a month's, or if a title dates them.
    fn counts_days(&self, table: &Table) -> bool {
        let titles = all_titles(table, self.rows.end, &self.columns);
        self.columns.len() >= SHORTEST_MONTH as usize
            || self.columns.len() >= WEEK
                && dates::completed(&self.days(table, &self.columns), &titles).is_some()
    }

    /// A row such as `Name, Lun, Mar` below the dates is more of the header: no day of a week has another's word.
    fn take_plain_row(&mut self, table: &Table) {
        let row = self.rows.end;
        let before = || table.filled(row).take_while(|(column, _)| *column < self.columns[0]);
        let is_corner = |(_, text): (usize, &str)| {
            (PERSON.make_up(text) || SHIFT.make_up(text)) && !text.contains(char::is_numeric)
        };
        let has_corner = (0..self.columns[0]).any(|it| is_corner((it, table.text(row - 1, it))));
        let week = self.columns.iter().take(WEEK).map(|&column| table.text(row, column));
        let is_plain = week.clone().all_unique() || week.clone().all(str::is_empty);
        if !has_corner && before().any(is_corner) && is_plain {
            self.rows.end += 1;
        }
    }

    fn days<'a>(&self, table: &'a Table, columns: &[usize]) -> Vec<Day<'a>> {
        let day = |&column: &usize| {
            let parts =
                || self.parts.iter().filter_map(move |part| Some((part.row, *part.at(column)?)));
            let text = parts().next().map_or("", |(row, _)| table.text(row, column));
            Day { cells: parts().map(|(_, cell)| cell).collect(), text }
        };
        columns.iter().map(day).collect()
    }

    fn margins<'a>(&'a self, table: &'a Table, end: usize, values: &'a [usize]) -> Margins<'a> {
        Margins {
            table,
            header: self.rows.clone(),
            body: self.rows.end..end.max(self.rows.end),
            values,
        }
    }
}

fn under_all(
    table: &Arc<Table>,
    headers: &[Header],
    expected: &Expected,
) -> Result<Vec<Roster>, FileError> {
    let mut rosters = Vec::new();
    let mut top = 0;
    for (index, header) in headers.iter().enumerate() {
        let end = headers
            .get(index + 1)
            .map_or(table.height(), |next| title_start(table, next.rows.start, header.rows.end));
        for columns in side_by_side(table, header, end, expected) {
            let grid = Grid { table, header, rows: top..end, columns };
            rosters.extend(grid.roster(expected)?);
        }
        top = end;
    }
    Ok(rosters)
}

/// Where the titles above the header at `row` start: lone cells after an empty row, or one that has a figure.
fn title_start(table: &Table, row: usize, earliest: usize) -> usize {
    let is_lone = |row: &usize| table.filled(*row).count() <= 1;
    let lone = (earliest..row).rev().take_while(is_lone).take(TITLE_ROWS).collect_vec();
    let has_figure =
        |row: &&usize| table.filled(**row).any(|(_, text)| text.contains(char::is_numeric));
    let after_gap = lone.iter().rfind(|&&row| table.is_blank(row));
    after_gap.or(lone.first().filter(has_figure)).copied().unwrap_or(row)
}

/// The columns of each grid under one header. Another starts where the headings of the rows come again.
fn side_by_side(
    table: &Table,
    header: &Header,
    end: usize,
    expected: &Expected,
) -> Vec<Range<usize>> {
    let margins = header.margins(table, end, &header.columns);
    let mut starts = vec![0];
    if let Some(side) = margins.side(0..header.columns[0], expected) {
        for (&day, &next) in header.columns.iter().tuple_windows() {
            let again = (day + 1..next).find(|&column| margins.is_another_side(column, side));
            starts.extend(again.map(|column| (day + 1).max(column - side.min(column))));
        }
    }
    starts.push(table.width());
    starts.into_iter().tuple_windows().map(|(start, end)| start..end).collect()
}

/// The part of a table that one grid has.
struct Grid<'a> {
    table: &'a Arc<Table>,
    header: &'a Header,
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The headings of a grid's days.
struct Dating {
    across: Vec<Heading>,
    lacking_title: Option<String>,
}

impl Grid<'_> {
    fn roster(&self, expected: &Expected) -> Result<Option<Roster>, FileError> {
        let Self { table, header, .. } = *self;
        let values =
            header.columns.iter().copied().filter(|it| self.columns.contains(it)).collect_vec();
        let margins = header.margins(table, self.rows.end, &values);
        let Some(side) = margins.side(self.columns.clone(), expected) else { return Ok(None) };
        let area = Area {
            table,
            rows: margins.body.clone(),
            side,
            columns: &values,
            width: self.columns.clone(),
        };
        let body = Body::new(&area, expected);
        if body.down.is_empty() {
            return Ok(None);
        }

        let rows = body.down.iter().map(|heading| heading.spot.row).collect_vec();
        let Dating { across, lacking_title } = self.dating(&values, &rows)?;
        let frame = Frame {
            rows: self.rows.clone(),
            columns: self.columns.clone(),
            header: header.rows.clone(),
            other_rows: body.others,
            other_columns: margins.others(self.columns.clone(), side, &rows),
            lacking_title,
        };
        let grid =
            Roster::grid(table, margins.heading(side), across, body.down, Form::Cells(frame));
        let roster = Roster { has_days: true, ..grid };
        check_no_day_is_lost(&roster, expected)?;
        Ok(Some(roster))
    }

    fn dating(&self, columns: &[usize], rows: &[usize]) -> Result<Dating, FileError> {
        let spot = |index: usize| Spot { row: self.header.rows.start, column: columns[index] };
        let wrong = |WrongDay { index, cause }| self.table.error(spot(index), cause);
        let headings = |texts: Vec<String>| {
            texts
                .into_iter()
                .enumerate()
                .map(|(index, text)| Heading { text, spot: spot(index) })
                .collect_vec()
        };
        let days = self.header.days(self.table, columns);
        let is_empty =
            |column: &&usize| rows.iter().all(|&row| self.table.shown(row, **column).is_empty());
        let spare = columns.iter().rev().take(SPARE_DAYS).take_while(is_empty).count();

        let mut dates = dates::written(&days).map_err(wrong)?;
        let mut lacking_title = None;
        if dates.is_none() {
            dates = completed(&days, spare, &self.titles(columns));
        }
        if dates.is_none() {
            dates = completed(&days, spare, &all_titles(self.table, self.header.rows.end, columns));
            lacking_title = dates.as_ref().map(|all| all[0].strftime("From %-d %B %Y").to_string());
        }

        let same_day = |(one, next): (&Day, &Day)| one.hint() == next.hint();
        let twice = match &dates {
            Some(dates) => dates
                .iter()
                .duplicates()
                .next()
                .and_then(|it| dates.iter().rposition(|date| date == it)),
            None => days.iter().tuple_windows().position(same_day),
        };
        if let Some(index) = twice {
            let cause =
                format!("`{}` comes twice; a roster has one cell for each day", days[index].text);
            return Err(wrong(WrongDay { index, cause }));
        }
        let Some(dates) = dates else {
            return Ok(Dating { across: headings(dates::undated(&days)), lacking_title });
        };
        let mut across = headings(dates.iter().map(Date::to_string).collect());
        across.sort_by(|one, other| one.text.cmp(&other.text));
        Ok(Dating { across, lacking_title })
    }

    /// Those in its own part of the table.
    fn titles(&self, days: &[usize]) -> Vec<String> {
        titles(self.table, self.rows.start..self.header.rows.end, self.columns.clone(), days)
    }
}

/// Without as many of the last `spare` days as the month lacks.
fn completed(days: &[Day], spare: usize, titles: &[String]) -> Option<Vec<Date>> {
    let is_past_a_month = |day: &Day| day.hint().day.is_some_and(|day| day > SHORTEST_MONTH);
    let spare = days.iter().rev().take(spare).take_while(|day| is_past_a_month(day)).count();
    (0..=spare).find_map(|cut| dates::completed(&days[..days.len() - cut], titles))
}

/// The texts above the `days` in the file, within some `columns`. The header ends `rows`.
fn titles(table: &Table, rows: Range<usize>, columns: Range<usize>, days: &[usize]) -> Vec<String> {
    let is_title = |row: usize, column: usize| {
        let is_day = days.binary_search(&column).is_ok()
            && DayCell::read(column, table.text(row, column)).is_some()
            && table.filled(row).count() > 2;
        columns.contains(&column) && !is_day
    };
    let above =
        rows.clone().flat_map(|row| table.filled(row).filter(move |it| is_title(row, it.0)));
    let mut titles = above.map(|(_, text)| text.to_owned()).collect_vec();
    if table.is_turned {
        // There the titles are to the left, in columns that hold little else.
        for column in columns.start..days.first().copied().unwrap_or(0).saturating_sub(1) {
            let texts = (rows.end..table.height()).map(|row| table.text(row, column));
            titles.extend(texts.filter(|text| !text.is_empty()).map(String::from));
        }
    }
    titles
}

/// Those at the top of the table, and the names of the tab and the file.
fn all_titles(table: &Table, header_end: usize, days: &[usize]) -> Vec<String> {
    let is_title = |row: &usize| DayRow::find(table, *row).is_none();
    let top = (0..header_end).take_while(is_title).count();
    let mut all = titles(table, 0..top, 0..table.width(), &[]);
    all.extend(titles(
        table,
        header_end.saturating_sub(TITLE_ROWS).max(top)..header_end,
        0..table.width(),
        days,
    ));
    all.extend(table.origin.tab().map(String::from));
    all.extend(table.origin.path().file_stem().map(|stem| stem.to_string_lossy().into_owned()));
    all
}
