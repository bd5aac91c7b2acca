//! Lines between two scales.

use plotters::prelude::*;

use super::content::{Chart, Kind, Point};
use super::part::{Area, Drawn, GRID, Part};
use super::scale::{LABELS_HEIGHT, OVERHANG, Scale};
use super::text;

/// Sizes in pixels.
const PLOT_HEIGHT: i32 = 250;
/// For the upper half of the highest label.
const ABOVE: i32 = 8;
const BESIDE_LABELS: i32 = 12;
/// A curve has a marker at one in so many of its points.
const MARKER_STRIDE: usize = 12;
/// Each curve starts its markers so many points after the one before, so that they do not hide each other.
const MARKER_SHIFT: usize = 5;

pub struct Lines<'a> {
    pub across: Scale,
    pub up: Scale,
    chart: &'a Chart,
    labels_width: i32,
}

impl<'a> Lines<'a> {
    pub fn new(chart: &'a Chart, width: i32) -> Self {
        let up = Scale::up(chart.y_values(), chart.is_log, PLOT_HEIGHT);
        let labels_width = (up.widest_label() + BESIDE_LABELS).max(OVERHANG);
        let xs = chart.points().map(|point| point.x);
        let across = Scale::across(xs, chart.is_log, width - labels_width - OVERHANG);
        Self { across, up, chart, labels_width }
    }
}

impl Part for Lines<'_> {
    fn height(&self) -> i32 {
        ABOVE + PLOT_HEIGHT + LABELS_HEIGHT
    }

    fn draw(&self, area: &Area) -> Drawn {
        let Self { across, up, chart, labels_width } = self;
        let mut plot = ChartBuilder::on(area)
            .margin_top(ABOVE)
            .margin_right(OVERHANG)
            .x_label_area_size(LABELS_HEIGHT)
            .y_label_area_size(*labels_width)
            .build_cartesian_2d(across.ticked(), up.ticked())?;
        plot.configure_mesh()
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .label_style(text::font())
            .x_label_formatter(&|&place| across.label(place))
            .y_label_formatter(&|&place| up.label(place))
            .draw()?;

        let (left, top) = area.get_base_pixel();
        let pixel = |point: &Point, height: f64| {
            let (x, y) = plot.backend_coord(&(across.place(point.x), height));
            (x - left, y - top)
        };
        let mean = |point: &Point| pixel(point, up.place(point.y.mean));
        for series in &chart.series {
            let style = series.style;
            style.draw_line(area, series.points.iter().map(mean).collect())?;

            if let Kind::MarkedLines = chart.kind {
                for point in &series.points {
                    let whisker = up.whisker(point.y).map(|end| pixel(point, end));
                    area.draw(&PathElement::new(whisker, style.colour()))?;
                    style.draw_marker(area, mean(point))?;
                }
            } else {
                let first = 1 + style.number() * MARKER_SHIFT % MARKER_STRIDE;
                for point in series.points.iter().skip(first).step_by(MARKER_STRIDE) {
                    style.draw_marker(area, mean(point))?;
                }
            }
        }
        Ok(())
    }
}
