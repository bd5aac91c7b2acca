//! Bars on their side. Names stand above them, where they have the whole width.

use plotters::prelude::*;

use super::content::Chart;
use super::part::{Area, Drawn, GRID, Part};
use super::scale::{LABELS_HEIGHT, OVERHANG, Scale, Ticked};
use super::style::Style;
use super::text::{self, Paragraph};
use crate::report::spread::Spread;

/// Behind the name of a category.
const BAND: RGBColor = RGBColor(238, 241, 245);
/// Sizes in pixels.
const BAR: i32 = 12;
const BETWEEN_BARS: i32 = 2;
const AROUND_CATEGORY: i32 = 4;
const INSET: i32 = 4;
/// A plot that is taller has its ticks at the top as well, as its foot may be off the screen.
const TALL: i32 = 400;

pub struct Bars {
    pub scale: Scale,
    rows: Vec<Row>,
}

enum Row {
    Space,
    Category(Paragraph),
    Name(Paragraph),
    Bar(Style, Spread),
}

impl Bars {
    pub fn new(chart: &Chart, categories: &[String], width: i32) -> Self {
        let length = width - 2 * OVERHANG;
        let names_each_bar = chart.names_each_bar();

        let mut rows = Vec::new();
        for (number, category) in categories.iter().enumerate() {
            rows.extend([
                Row::Space,
                Row::Category(Paragraph::new(category, width - 2 * INSET)),
                Row::Space,
            ]);
            for series in &chart.series {
                for point in series.points.iter().filter(|point| point.x == number as f64) {
                    if names_each_bar {
                        rows.push(Row::Name(Paragraph::new(&series.name, length)));
                    }
                    rows.push(Row::Bar(series.style, point.y));
                }
            }
            rows.push(Row::Space);
        }
        Self { scale: Scale::across(chart.y_values(), chart.is_log, length), rows }
    }

    fn rows_height(&self) -> i32 {
        self.rows.iter().map(Row::height).sum()
    }

    fn top_labels_height(&self) -> i32 {
        if self.rows_height() > TALL { LABELS_HEIGHT } else { 0 }
    }
}

impl Part for Bars {
    fn height(&self) -> i32 {
        self.top_labels_height() + self.rows_height() + LABELS_HEIGHT
    }

    fn draw(&self, area: &Area) -> Drawn {
        let mut plot = ChartBuilder::on(area)
            .margin_left(OVERHANG)
            .margin_right(OVERHANG)
            .top_x_label_area_size(self.top_labels_height())
            .x_label_area_size(LABELS_HEIGHT)
            .build_cartesian_2d(self.scale.ticked(), Ticked::new(0.0..1.0, Vec::new()))?;
        plot.configure_mesh()
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .label_style(text::font())
            .x_label_formatter(&|&place| self.scale.label(place))
            .draw()?;

        let (origin, _) = area.get_base_pixel();
        let x = |place: f64| plot.backend_coord(&(place, 0.0)).0 - origin;
        let start = x(self.scale.start());
        let mut top = self.top_labels_height();
        for row in &self.rows {
            match row {
                Row::Space => {}
                Row::Category(name) => {
                    // It also hides the lines of the grid, which would strike through the name.
                    let right = area.dim_in_pixel().0 as i32;
                    let band = [(0, top), (right, top + name.height())];
                    area.draw(&Rectangle::new(band, BAND.filled()))?;
                    name.draw_at(area, (INSET, top))?;
                }
                Row::Name(name) => name.draw_at(area, (start + BETWEEN_BARS, top))?,
                Row::Bar(style, spread) => {
                    let corners = [(start, top), (x(self.scale.place(spread.mean)), top + BAR)];
                    area.draw(&Rectangle::new(corners, style.colour().filled()))?;
                    let whisker = self.scale.whisker(*spread).map(|end| (x(end), top + BAR / 2));
                    area.draw(&PathElement::new(whisker, BLACK))?;
                }
            }
            top += row.height();
        }
        Ok(())
    }
}

impl Row {
    fn height(&self) -> i32 {
        match self {
            Self::Space => AROUND_CATEGORY,
            Self::Category(name) | Self::Name(name) => name.height(),
            Self::Bar(..) => BAR + BETWEEN_BARS,
        }
    }
}
