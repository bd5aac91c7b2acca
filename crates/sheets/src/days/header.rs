//! Whether a row of a table is a run of days.

use itertools::Itertools;
use querent_vocabulary::calendar::{self, WEEK};
use querent_vocabulary::initials::{self, Initial};

use super::hint::{Hint, ORDERS, Order};
use crate::table::Table;
use crate::words::{is_amount, is_corner};

/// Fewer weekdays out of order could as well be codes or names.
const MIN_UNCLEAR_DAYS: usize = 5;
/// The days in the shortest month.
pub const SHORTEST_MONTH: i8 = 28;

/// The cells of one row that are days.
#[derive(Clone)]
pub struct DayRow {
    pub row: usize,
    /// Whether they are bare numbers, which are days only if something else says so.
    pub are_numbers: bool,
    pub cells: Vec<DayCell>,
}

#[derive(Clone, Copy)]
pub struct DayCell {
    pub column: usize,
    /// What it says under each of the [`ORDERS`].
    pub hints: [Option<Hint>; 2],
}

impl DayRow {
    /// Days mostly follow each other, which sets them apart from hours such as `7-3` and names such as `Mo`.
    pub fn find(table: &Table, row: usize) -> Option<Self> {
        let all = table.filled(row).filter_map(|(column, text)| DayCell::read(column, text));
        let (numbers, named): (Vec<_>, Vec<_>) = all.partition(DayCell::is_number);
        let with = |cells, are_numbers| Self { row, are_numbers, cells };

        // In `M T W Th F Sa Su`, only some of the days are named.
        if let Some(cells) = initials(table, row).filter(|cells| cells.len() > named.len()) {
            return Some(with(cells, false));
        }
        if are_dates(&named) || are_weekdays(&named) {
            return Some(with(without_strays(named), false));
        }
        let runs = numbers.chunk_by(|one, next| follows(one.hint(), next.hint()));
        let cells = runs.filter(|run| run.len() > 1).flatten().copied().collect_vec();
        // A few numbers after a name are that person's shifts.
        let mut others = table.filled(row).filter(|(_, text)| !is_amount(text));
        let is_clear = cells.len() >= WEEK || others.all(|(_, text)| is_corner(text));
        let are_all = !cells.is_empty() && cells.len() + 1 >= numbers.len();
        (is_clear && are_all).then(|| with(cells, true))
    }

    /// Whether the two are mostly above each other.
    pub fn goes_with(&self, other: &Self) -> bool {
        let is_shared = |cell: &&DayCell| other.at(cell.column).is_some();
        let shared = self.cells.iter().filter(is_shared).count();
        2 * shared > self.cells.len().max(other.cells.len())
    }

    pub fn at(&self, column: usize) -> Option<&DayCell> {
        let index = self.cells.binary_search_by_key(&column, |cell| cell.column).ok()?;
        Some(&self.cells[index])
    }
}

impl DayCell {
    pub fn read(column: usize, text: &str) -> Option<Self> {
        // Most cells of a roster are codes.
        if !text.contains(|c: char| c.is_ascii_digit()) && calendar::weekday(text).is_none() {
            return None;
        }
        let hints = ORDERS.map(|order| Hint::read(text, order));
        hints.iter().any(Option::is_some).then_some(Self { column, hints })
    }

    pub fn under(&self, order: Order) -> Option<Hint> {
        self.hints[order as usize]
    }

    /// Under either order.
    pub fn hint(&self) -> Hint {
        self.hints[0].or(self.hints[1]).unwrap_or_default()
    }

    pub fn is_number(&self) -> bool {
        self.hint().weekday.is_none() && self.hint().month.is_none()
    }
}

/// A title's date in the corner is none of the days, which are written alike.
fn without_strays(mut cells: Vec<DayCell>) -> Vec<DayCell> {
    let with_weekday = cells.iter().filter(|cell| cell.hint().weekday.is_some()).count();
    if 2 * with_weekday > cells.len() {
        cells.retain(|cell| cell.hint().weekday.is_some());
    }
    cells
}

fn are_weekdays(cells: &[DayCell]) -> bool {
    let days = cells.iter().filter_map(|cell| cell.hint().weekday).dedup().collect_vec();
    let steps =
        days.iter().tuple_windows().filter(|&(one, next)| (one + 1) % WEEK == *next).count();
    steps > 0 && 2 * steps + 1 >= days.len() || days.iter().unique().count() >= MIN_UNCLEAR_DAYS
}

/// Whole dates may be up to a week apart, and in any order.
fn are_dates(cells: &[DayCell]) -> bool {
    ORDERS.into_iter().any(|order| {
        let hints = || cells.iter().filter_map(move |cell| cell.under(order));
        let dates = hints().filter_map(Hint::date).sorted().dedup().collect_vec();
        let gaps = dates.iter().tuple_windows().map(|(one, next)| (*next - *one).get_days());
        let most = if dates.len() > 2 { WEEK as i32 } else { 1 };
        let near = gaps.filter(|&days| days <= most).count();

        let in_months = hints().filter(|hint| hint.month.is_some());
        let steps = in_months.tuple_windows().filter(|&(one, next)| follows(one, next)).count();
        near > 0 && 2 * near >= dates.len() || steps > 0 && 2 * steps >= cells.len()
    })
}

fn follows(one: Hint, next: Hint) -> bool {
    let (Some(day), Some(next_day)) = (one.day, next.day) else { return false };
    day + 1 == next_day && one.month == next.month || day >= SHORTEST_MONTH && next_day == 1
}

/// Such as `M T W T F S S`.
fn initials(table: &Table, row: usize) -> Option<Vec<DayCell>> {
    let read = |(column, text)| Some((column, Initial::read(text)?));
    let (columns, letters): (Vec<usize>, Vec<_>) = table.filled(row).filter_map(read).unzip();
    let cell = |day: initials::Day| DayCell {
        column: columns[day.index],
        hints: [Some(Hint { weekday: Some(day.weekday), day: day.number, ..Hint::default() }); 2],
    };
    Some(initials::days(&letters)?.into_iter().map(cell).collect())
}
