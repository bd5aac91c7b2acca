//! Draws bars or lines as SVG.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::scale::{Scale, Ticked};
use super::spread::Spread;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(190, 180, 40),
    RGBColor(90, 90, 90),
];
const FONT: (&str, u32) = ("sans-serif", 16);
const TITLE_FONT: (&str, u32) = ("sans-serif", 21);
const GRID_OPACITY: f64 = 0.1;
/// Longer names are cut, to fit the legend.
const MAX_LETTERS: usize = 28;
/// How much of a category's height its bars take up together.
const BAR_SHARE: f64 = 0.8;

/// Sizes in pixels, chosen for how they look.
mod pixels {
    pub const WIDTH: u32 = 860;
    /// The rest of the width is the legend's.
    pub const PLOT_WIDTH: u32 = 650;
    pub const MARGIN: u32 = 12;
    pub const BOTTOM_LABELS: u32 = 44;
    pub const LEFT_LABELS: u32 = 70;
    /// The mean width of a letter.
    pub const LETTER: usize = 8;
    pub const BESIDE_CATEGORY: usize = 16;

    pub const LINES_HEIGHT: usize = 380;
    pub const LINE_WIDTH: u32 = 2;
    pub const MARK_RADIUS: u32 = 3;

    pub const BAR: usize = 10;
    pub const BETWEEN_CATEGORIES: usize = 14;
    pub const MIN_BARS_HEIGHT: usize = 120;
    pub const MAX_BARS_HEIGHT: usize = 4000;
    /// The title above them, and the labels below.
    pub const AROUND_BARS: usize = 100;

    pub const LEGEND_TOP: i32 = 14;
    pub const LEGEND_LINE: usize = 22;
    pub const AROUND_LEGEND: usize = 60;
    pub const SWATCH: i32 = 12;
    pub const LEGEND_INDENT: i32 = 18;
}

pub struct Chart {
    pub title: String,
    pub kind: Kind,
    /// What the points are placed by.
    pub x_name: String,
    /// What is measured.
    pub y_name: String,
    pub series: Vec<Series>,
    pub is_log: bool,
}

pub enum Kind {
    /// They lie on their side. A point's `x` is an index into the categories.
    Bars { categories: Vec<String> },
    /// With a dot and a whisker at each point.
    MarkedLines,
    /// Lines alone.
    Curves,
}

/// The points of one colour.
pub struct Series {
    /// For the legend. It is empty if the colours stand for nothing.
    pub name: String,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    pub y: Spread,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Chart {
    pub fn svg(&self) -> Result<String, Box<dyn Error>> {
        let mut svg = String::new();
        let size = (pixels::WIDTH, self.height() as u32);
        self.draw(SVGBackend::with_string(&mut svg, size).into_drawing_area())?;
        Ok(svg)
    }

    fn height(&self) -> usize {
        let of_plot = match &self.kind {
            Kind::Bars { categories } => {
                let of_category = pixels::BAR * self.series.len() + pixels::BETWEEN_CATEGORIES;
                let of_bars = categories.len() * of_category;
                of_bars.clamp(pixels::MIN_BARS_HEIGHT, pixels::MAX_BARS_HEIGHT)
                    + pixels::AROUND_BARS
            }
            Kind::MarkedLines | Kind::Curves => pixels::LINES_HEIGHT,
        };
        let of_legend = pixels::AROUND_LEGEND + pixels::LEGEND_LINE * self.series.len();
        of_plot.max(of_legend)
    }

    /// The SVG is complete once `whole` is dropped.
    fn draw(&self, whole: Area) -> Result<(), Box<dyn Error>> {
        whole.fill(&WHITE)?;
        let below_title = whole.titled(&self.title, TITLE_FONT)?;
        let (plot, legend) = below_title.split_horizontally(pixels::PLOT_WIDTH);

        match &self.kind {
            Kind::Bars { categories } => self.draw_bars(&plot, categories)?,
            Kind::MarkedLines | Kind::Curves => self.draw_lines(&plot)?,
        }
        self.draw_legend(&legend)
    }

    /// Category `n` is at the height `-n`, so that the first is at the top.
    fn draw_bars(&self, area: &Area, categories: &[String]) -> Result<(), Box<dyn Error>> {
        let scale = self.y_scale();
        let heights = (0..categories.len()).map(|category| -(category as f64)).collect();
        let side = Ticked::new(0.5 - categories.len() as f64..0.5, heights);
        let letters = categories.iter().map(|name| cut(name).chars().count()).max().unwrap_or(0);

        let mut chart = ChartBuilder::on(area)
            .margin(pixels::MARGIN)
            .x_label_area_size(pixels::BOTTOM_LABELS)
            .y_label_area_size((letters * pixels::LETTER + pixels::BESIDE_CATEGORY) as u32)
            .build_cartesian_2d(scale.ticked(), side)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .bold_line_style(BLACK.mix(GRID_OPACITY))
            .light_line_style(TRANSPARENT)
            .label_style(FONT)
            .x_desc(&self.y_name)
            .x_label_formatter(&|&place| scale.label(place))
            .y_label_formatter(&|height| cut(&categories[-height.round() as usize]))
            .draw()?;

        let thickness = BAR_SHARE / self.series.len() as f64;
        for (number, (series, colour)) in self.coloured().enumerate() {
            for point in &series.points {
                let top = BAR_SHARE / 2.0 - point.x - thickness * number as f64;
                let corners = [(scale.start(), top), (scale.place(point.y.mean), top - thickness)];
                chart.plotting_area().draw(&Rectangle::new(corners, colour.filled()))?;

                let whisker = scale.whisker(point.y).map(|end| (end, top - thickness / 2.0));
                chart.plotting_area().draw(&PathElement::new(whisker, BLACK))?;
            }
        }
        Ok(())
    }

    fn draw_lines(&self, area: &Area) -> Result<(), Box<dyn Error>> {
        let across = Scale::new(self.points().map(|point| point.x), self.is_log);
        let up = self.y_scale();

        let mut chart = ChartBuilder::on(area)
            .margin(pixels::MARGIN)
            .x_label_area_size(pixels::BOTTOM_LABELS)
            .y_label_area_size(pixels::LEFT_LABELS)
            .build_cartesian_2d(across.ticked(), up.ticked())?;
        chart
            .configure_mesh()
            .bold_line_style(BLACK.mix(GRID_OPACITY))
            .light_line_style(TRANSPARENT)
            .label_style(FONT)
            .x_desc(&self.x_name)
            .x_label_formatter(&|&place| across.label(place))
            .y_desc(&self.y_name)
            .y_label_formatter(&|&place| up.label(place))
            .draw()?;

        let place = |point: &Point| (across.place(point.x), up.place(point.y.mean));
        for (series, colour) in self.coloured() {
            let stroke = colour.stroke_width(pixels::LINE_WIDTH);
            chart.draw_series(LineSeries::new(series.points.iter().map(place), stroke))?;

            if let Kind::MarkedLines = self.kind {
                for point in &series.points {
                    let dot = Circle::new(place(point), pixels::MARK_RADIUS, colour.filled());
                    chart.plotting_area().draw(&dot)?;

                    let whisker = up.whisker(point.y).map(|end| (across.place(point.x), end));
                    chart.plotting_area().draw(&PathElement::new(whisker, colour))?;
                }
            }
        }
        Ok(())
    }

    fn draw_legend(&self, area: &Area) -> Result<(), Box<dyn Error>> {
        let mut top = pixels::LEGEND_TOP;
        for (series, colour) in self.coloured().filter(|(series, _)| !series.name.is_empty()) {
            let corners = [(0, top), (pixels::SWATCH, top + pixels::SWATCH)];
            area.draw(&Rectangle::new(corners, colour.filled()))?;
            area.draw(&Text::new(cut(&series.name), (pixels::LEGEND_INDENT, top), FONT))?;
            top += pixels::LEGEND_LINE as i32;
        }
        Ok(())
    }

    fn coloured(&self) -> impl Iterator<Item = (&Series, &RGBColor)> {
        self.series.iter().zip(COLOURS.iter().cycle())
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// With room for the upper whiskers.
    fn y_scale(&self) -> Scale {
        let values = self.points().flat_map(|Point { y, .. }| [y.mean, y.mean + y.deviation]);
        Scale::new(values, self.is_log)
    }
}

/// On one line, and short enough.
fn cut(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.chars().count() > MAX_LETTERS {
        name.chars().take(MAX_LETTERS - 1).chain(['…']).collect()
    } else {
        name
    }
}
