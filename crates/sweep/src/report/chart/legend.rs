//! The names of a chart's series, each after a sample of how it is drawn.

use plotters::prelude::*;

use super::content::{Chart, Kind};
use super::part::{Area, Drawn, Part, Pixel};
use super::style::Style;
use super::text::Paragraph;

/// Sizes in pixels. A sample of a line is long enough to show its dashes.
const LINE_SAMPLE: i32 = 44;
const BAR_SAMPLE: i32 = 12;
const AFTER_SAMPLE: i32 = 6;
const BETWEEN_ENTRIES: i32 = 14;
const BETWEEN_ROWS: i32 = 3;

/// Its entries flow from left to right, like words.
pub struct Legend {
    heading: Paragraph,
    entries: Vec<Entry>,
    has_bars: bool,
    height: i32,
}

struct Entry {
    corner: Pixel,
    style: Style,
    name: Paragraph,
}

impl Legend {
    pub fn new(chart: &Chart, width: i32) -> Self {
        let has_bars = matches!(chart.kind, Kind::Bars { .. });
        let mut legend =
            Self { heading: Paragraph::new("", width), entries: Vec::new(), has_bars, height: 0 };
        let Some(axis) = chart.series_name.as_ref().filter(|_| !chart.names_each_bar()) else {
            return legend;
        };
        legend.heading = Paragraph::new(&format!("{axis}:"), width);
        legend.height = legend.heading.height() + BETWEEN_ROWS;

        let indent = legend.indent();
        let (mut left, mut top) = (legend.heading.width() + BETWEEN_ENTRIES, 0);
        for series in &chart.series {
            let name = Paragraph::new(&series.name, width - indent);
            let entry_width = indent + name.width();
            if left + entry_width > width {
                (left, top) = (0, legend.height);
            }
            let bottom = top + name.height().max(name.line_height()) + BETWEEN_ROWS;
            legend.height = legend.height.max(bottom);
            legend.entries.push(Entry { corner: (left, top), style: series.style, name });
            left += entry_width + BETWEEN_ENTRIES;
        }
        legend
    }

    /// From the start of an entry to its name.
    fn indent(&self) -> i32 {
        AFTER_SAMPLE + if self.has_bars { BAR_SAMPLE } else { LINE_SAMPLE }
    }
}

impl Part for Legend {
    fn height(&self) -> i32 {
        self.height
    }

    fn draw(&self, area: &Area) -> Drawn {
        self.heading.draw(area)?;
        for &Entry { corner: (left, top), style, ref name } in &self.entries {
            let middle = top + name.line_height() / 2;
            if self.has_bars {
                let half = BAR_SAMPLE / 2;
                let corners = [(left, middle - half), (left + BAR_SAMPLE, middle + half)];
                area.draw(&Rectangle::new(corners, style.colour().filled()))?;
            } else {
                style.draw_line(area, vec![(left, middle), (left + LINE_SAMPLE, middle)])?;
                style.draw_marker(area, (left + LINE_SAMPLE / 2, middle))?;
            }
            name.draw_at(area, (left + self.indent(), top))?;
        }
        Ok(())
    }
}
