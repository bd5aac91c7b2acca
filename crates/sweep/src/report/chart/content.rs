//! What a chart shows.

use super::style::Style;
use crate::report::spread::Spread;

pub struct Chart {
    pub title: String,
    pub kind: Kind,
    /// What the points are placed by.
    pub x_name: String,
    /// What is measured.
    pub y_name: String,
    /// What the colours stand for, if anything.
    pub series_name: Option<String>,
    pub series: Vec<Series>,
    pub is_log: bool,
}

pub enum Kind {
    /// They lie on their side. A point's `x` is an index into the categories.
    Bars { categories: Vec<String> },
    /// With a marker and a whisker at each point.
    MarkedLines,
    /// With a marker now and then.
    Curves,
}

/// The points of one colour.
pub struct Series {
    /// For the legend. It is empty if the colours stand for nothing.
    pub name: String,
    pub style: Style,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    pub y: Spread,
}

impl Chart {
    /// A bar has no dashes, so where colours are too many to go by, it gets its name in place of a legend.
    pub(super) fn names_each_bar(&self) -> bool {
        matches!(self.kind, Kind::Bars { .. })
            && !self.series.iter().all(|series| series.style.has_clear_colour())
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// What the scale of the measure has to hold: the means and the upper whiskers.
    pub(super) fn y_values(&self) -> impl Iterator<Item = f64> {
        self.points().flat_map(|Point { y, .. }| [y.mean, y.mean + y.deviation])
    }
}
