//! The dates of some days, from their own cells and from the titles around them.

use itertools::{Itertools, iproduct};
use querent_vocabulary::calendar::{self, Date, WEEK};

use super::header::DayCell;
use super::hint::{Hint, ORDERS, Order, WEEKDAYS, short, weekday_of};
use super::title::Title;
use crate::spelling::numbered;

/// One day of a sheet, and all the cells that head it.
pub struct Day<'a> {
    pub cells: Vec<DayCell>,
    /// The text of the first of them.
    pub text: &'a str,
}

/// A day that cannot be right.
pub struct WrongDay {
    pub index: usize,
    pub cause: String,
}

impl Day<'_> {
    pub fn hint(&self) -> Hint {
        self.cells.iter().fold(Hint::default(), |all, cell| all.or(cell.hint()))
    }

    fn under(&self, order: Order) -> Option<Hint> {
        self.cells.iter().try_fold(Hint::default(), |all, cell| Some(all.or(cell.under(order)?)))
    }
}

/// The dates, if each day has a whole one. Of `3/4` and `4/3`, it is the reading that keeps them closest.
pub fn written(days: &[Day]) -> Result<Option<Vec<Date>>, WrongDay> {
    if days.is_empty() || days.iter().any(|day| day.hint().year.is_none()) {
        return Ok(None);
    }
    let date = |day: &Day, order| day.under(order)?.date();
    let reading = |order| days.iter().map(|day| date(day, order)).collect::<Option<Vec<_>>>();
    let readings = ORDERS.into_iter().filter_map(reading).dedup();
    let clash = |dates: &[Date]| {
        let differs = |(day, &date): (&Day, &Date)| !suits(day.hint(), date);
        days.iter().zip(dates).position(differs)
    };

    match &readings.min_set_by_key(|dates| (span(dates), clash(dates).is_some()))[..] {
        [dates] => match clash(dates) {
            None => Ok(Some(dates.clone())),
            Some(index) => {
                let weekday = WEEKDAYS[weekday_of(dates[index])];
                let cause =
                    format!("{} is a {weekday}, and the sheet says otherwise", dates[index]);
                Err(WrongDay { index, cause })
            }
        },
        [] => {
            let fails = |order| days.iter().position(|day| date(day, order).is_none());
            let index = ORDERS.into_iter().filter_map(fails).max().unwrap_or(0);
            let cause =
                format!("`{}` is no date, or is not written like the others", days[index].text);
            Err(WrongDay { index, cause })
        }
        _ => {
            let cause = format!(
                "it is not clear whether the day or the month is first in `{}`; write it as 2027-03-04",
                days[0].text
            );
            Err(WrongDay { index: 0, cause })
        }
    }
}

/// The dates, if `titles` have what the days lack, and their weekdays agree.
pub fn completed(days: &[Day], titles: &[String]) -> Option<Vec<Date>> {
    let title = Title::read(titles);
    let hints = |order| days.iter().map(|day| day.under(order)).collect::<Option<Vec<_>>>();
    let years = title.years.iter().flat_map(|&year| [year - 1, year]).unique().collect_vec();

    let mut readings = Vec::new();
    for (hints, year, month) in
        iproduct!(ORDERS.into_iter().filter_map(hints).dedup(), years, 1..=12)
    {
        let first = *hints.first()?;
        let first_days = first.day.map_or(1..=31, |day| day..=day);
        let starts = first_days.filter_map(|day| Date::new(year, month, day).ok());
        for dates in starts.filter_map(|start| from(start, &hints)) {
            let agreement = title.agreement(&dates);
            let is_told = first.month.is_some()
                || first.day.is_some() && agreement.months > 0
                || agreement.has_first_day;
            if is_told && agreement.days_in_year > 0 {
                readings.push((agreement, dates));
            }
        }
    }
    let best = readings.into_iter().max_set_by_key(|(agreement, _)| *agreement);
    best.into_iter().map(|(_, dates)| dates).all_equal_value().ok()
}

/// Headings for days without dates. Each starts with its weekday, if that is known.
pub fn undated(days: &[Day]) -> Vec<String> {
    let heading = |day: &Day| match day.hint() {
        Hint { weekday: Some(weekday), day: Some(number), .. } => {
            format!("{} {number}", short(weekday))
        }
        Hint { weekday: Some(weekday), .. } if calendar::weekday(day.text).is_none() => {
            short(weekday).to_owned()
        }
        _ => day.text.to_owned(),
    };
    numbered(days.iter().map(heading).collect_vec().iter().map(String::as_str))
}

/// Each day is the next, within a week, that suits its hint.
fn from(start: Date, hints: &[Hint]) -> Option<Vec<Date>> {
    let mut dates = vec![Some(start).filter(|&start| is_day(hints[0], start))?];
    for &hint in &hints[1..] {
        let later = dates.last()?.series(jiff::Span::new().days(1)).skip(1);
        dates.push(later.take(WEEK).find(|&date| is_day(hint, date))?);
    }
    Some(dates)
}

fn is_day(hint: Hint, date: Date) -> bool {
    suits(hint, date)
        && hint.day.is_none_or(|day| day == date.day())
        && hint.month.is_none_or(|month| month == date.month())
}

fn suits(hint: Hint, date: Date) -> bool {
    hint.weekday.is_none_or(|weekday| weekday == weekday_of(date))
}

fn span(dates: &[Date]) -> i32 {
    dates.iter().minmax().into_option().map_or(0, |(first, last)| (*last - *first).get_days())
}
