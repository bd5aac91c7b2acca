//! Days as headings. A heading that is a date is written as `2027-02-04`, and shown as `Thu 4`.

pub use jiff::civil::Date;

/// The days in a week.
pub const WEEK: usize = 7;
pub(crate) const WEEKDAYS: [&str; WEEK] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The date that `heading` is.
pub fn date(heading: &str) -> Option<Date> {
    heading.parse().ok().filter(|date: &Date| date.to_string() == heading)
}

/// The headings of so many days from `first` on.
pub fn headings(first: Date, days: usize) -> Vec<String> {
    first.series(jiff::Span::new().days(1)).take(days).map(|date| date.to_string()).collect()
}

/// The day of the week of a date, or of a heading such as `Tues` or `Mon 3 Mar`, counted from Monday.
pub fn weekday(heading: &str) -> Option<usize> {
    if let Some(date) = date(heading) {
        return Some(date.weekday().to_monday_zero_offset() as usize);
    }
    let word = first_word(heading).to_lowercase();
    WEEKDAYS.iter().position(|day| word.len() > 1 && day.starts_with(&word))
}

/// The letters that `heading` starts with.
pub fn first_word(heading: &str) -> &str {
    heading.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

/// What people call the heading at `index`, if they are dates. It has the month and the year only
/// if the first and the last day differ in them.
pub(crate) fn spoken(headings: &[String], index: usize) -> Option<String> {
    let day = date(headings.get(index)?)?;
    let first = date(headings.first()?)?;
    let last = date(headings.last()?)?;
    let format = if first.first_of_month() == last.first_of_month() {
        "%a %-d"
    } else if (last - first).get_days().abs() < first.days_in_year().into() {
        "%a %-d %b"
    } else {
        "%a %-d %b %Y"
    };
    Some(day.strftime(format).to_string())
}
