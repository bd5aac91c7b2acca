//! Dates and times as points on a line, so that a threshold can be put between two.

use oxsdatatypes::{DateTime, Double};

use super::literal::Value;
use super::meaning::Meaning;
use crate::names::XSD;

/// When a date starts, or when a time is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Since 1970.
    pub seconds: f64,
    /// One with a timezone and one without are in no order, if they are within 14 hours.
    pub has_timezone: bool,
}

impl Value {
    /// If it is an `xsd:date` or an `xsd:dateTime`.
    pub fn moment(&self) -> Option<Moment> {
        let instant = self.instant()?;
        let has_timezone = instant.timezone_offset().is_some();
        let epoch = if has_timezone { "1970-01-01T00:00:00Z" } else { "1970-01-01T00:00:00" };
        let since = instant.checked_sub(epoch.parse::<DateTime>().ok()?)?;
        Some(Moment { seconds: Double::from(since.as_seconds()).into(), has_timezone })
    }

    /// The starts of its year, its month and its day, as values of its kind and in its timezone.
    pub fn starts(&self) -> Vec<Self> {
        let Some(instant) = self.instant() else { return Vec::new() };
        let (kind, _) = self.canonical();
        let time = if kind == "date" { "" } else { "T00:00:00" };
        let zone = instant.timezone_offset().map(|it| it.to_string()).unwrap_or_default();
        let start = |(month, day): (u8, u8)| Self {
            text: format!("{:04}-{month:02}-{day:02}{time}{zone}", instant.year()).into(),
            datatype: format!("{XSD}{kind}").into(),
        };
        [(1, 1), (instant.month(), 1), (instant.month(), instant.day())].map(start).into()
    }

    fn instant(&self) -> Option<DateTime> {
        match self.meaning()? {
            Meaning::DateTime(instant) => Some(instant),
            Meaning::Date(day) => day.try_into().ok(),
            _ => None,
        }
    }
}
