//! What one cell says of a day: all of a date, or only some parts.

use itertools::Itertools;
use querent_vocabulary::calendar::{self, Date, WEEK};

pub const WEEKDAYS: [&str; WEEK] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: &str =
    "january february march april may june july august september october november december";
/// The letters that tell a month or a weekday in short.
const SHORT: usize = 3;
/// A four-digit number outside these is no year.
pub const YEARS: std::ops::Range<i16> = 1900..2200;
/// A year of two digits is in this century.
const CENTURY: i16 = 2000;
/// As in `4th of March`, where `th` is not Thursday.
const AFTER_NUMBERS: [&str; 6] = ["st", "nd", "rd", "th", "TH", "of"];
/// A longer text is no heading of a day.
const MAX_LENGTH: usize = 40;

/// The parts of a day that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hint {
    /// Counted from Monday.
    pub weekday: Option<usize>,
    pub day: Option<i8>,
    pub month: Option<i8>,
    pub year: Option<i16>,
}

/// Which comes first in `3/4/2027`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

pub const ORDERS: [Order; 2] = [Order::DayFirst, Order::MonthFirst];

impl Hint {
    /// Of such as `Mon`, `3`, `Mon 3rd`, `3 Mar`, `3/4/27` or `2027-03-04`. Only after a weekday may
    /// other words follow.
    pub fn read(text: &str, order: Order) -> Option<Self> {
        if text.len() > MAX_LENGTH {
            return None;
        }
        let text = without_time(text);
        let only_weekday = calendar::weekday(text)
            .filter(|_| text.starts_with(char::is_alphabetic))
            .map(|weekday| Self { weekday: Some(weekday), ..Self::default() });

        let mut hint = Self::default();
        let mut numbers = Vec::new();
        for token in tokens(text) {
            if let Ok(number) = token.parse::<i16>() {
                numbers.push(number);
            } else if let Some(month) = month(token) {
                hint.month = Some(month);
            } else if !numbers.is_empty() && AFTER_NUMBERS.contains(&token) {
                continue;
            } else if let Some(weekday) = calendar::weekday(token) {
                hint.weekday = Some(weekday);
            } else {
                return only_weekday;
            }
        }
        if numbers.is_empty() {
            return only_weekday;
        }
        hint.with_numbers(&numbers, order).or(only_weekday)
    }

    /// With what `other` adds.
    pub fn or(self, other: Self) -> Self {
        Self {
            weekday: self.weekday.or(other.weekday),
            day: self.day.or(other.day),
            month: self.month.or(other.month),
            year: self.year.or(other.year),
        }
    }

    pub fn date(self) -> Option<Date> {
        Date::new(self.year?, self.month?, self.day?).ok()
    }

    fn with_numbers(self, numbers: &[i16], order: Order) -> Option<Self> {
        let (day, month, year) = match (numbers, self.month.map(i16::from), order) {
            (&[day], month, _) => (day, month, None),
            (&[year, day], Some(month), _) if YEARS.contains(&year) => {
                (day, Some(month), Some(year))
            }
            (&[day, year], Some(month), _) => (day, Some(month), Some(year)),
            (&[year, month, day], None, _) if YEARS.contains(&year) => {
                (day, Some(month), Some(year))
            }
            (&[day, month], None, Order::DayFirst) | (&[month, day], None, Order::MonthFirst) => {
                (day, Some(month), None)
            }
            (&[day, month, year], None, Order::DayFirst)
            | (&[month, day, year], None, Order::MonthFirst) => (day, Some(month), Some(year)),
            _ => return None,
        };
        let year = year.map(|year| if year < 100 { CENTURY + year } else { year });
        let is_valid = (1..=31).contains(&day)
            && month.is_none_or(|month| (1..=12).contains(&month))
            && year.is_none_or(|year| YEARS.contains(&year));
        is_valid.then(|| Self {
            day: Some(day as i8),
            month: month.map(|it| it as i8),
            year,
            ..self
        })
    }
}

/// From 1, for such as `Sept` or `MARCH`.
pub fn month(word: &str) -> Option<i8> {
    if word.len() < SHORT {
        return None;
    }
    let word = word.to_lowercase();
    MONTHS.split(' ').position(|month| month.starts_with(&word)).map(|index| index as i8 + 1)
}

/// Such as `Mon`.
pub fn short(weekday: usize) -> &'static str {
    &WEEKDAYS[weekday][..SHORT]
}

/// Counted from Monday.
pub fn weekday_of(date: Date) -> usize {
    date.weekday().to_monday_zero_offset() as usize
}

/// The runs of letters and the runs of digits.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(|word| {
        let letters = word.char_indices().map(|(at, c)| (at, c.is_ascii_digit()));
        let starts = letters.dedup_by(|one, next| one.1 == next.1).map(|(at, _)| at);
        starts.chain([word.len()]).tuple_windows().map(move |(start, end)| &word[start..end])
    })
}

/// Programs write a date as `2027-03-04 00:00:00`, or with a `T`.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    before.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches([' ', 'T'])
}
