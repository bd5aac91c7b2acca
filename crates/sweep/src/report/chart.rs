//! Draws bars or lines as SVG.

use std::error::Error;
use std::ops::Range;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::Spread;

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
/// Longer names are cut.
const LETTERS: usize = 28;

pub struct Chart {
    pub title: String,
    /// Of what is across, and of what is measured.
    pub names: [String; 2],
    /// With these, it has bars, and a point's `x` is an index into them.
    pub categories: Option<Vec<String>>,
    pub series: Vec<(String, Vec<Point>)>,
    pub is_log: bool,
    pub has_marks: bool,
}

pub struct Point {
    pub x: f64,
    pub y: Spread,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Where numbers go along one side.
struct Scale {
    is_log: bool,
    range: Range<f64>,
}

/// A side with its ticks at given places.
struct Ticked(RangedCoordf64, Vec<f64>);

impl Chart {
    pub fn svg(&self) -> Result<String, Box<dyn Error>> {
        let bars = self.categories.as_ref().map(|all| all.len() * (10 * self.series.len() + 14));
        let height =
            bars.map_or(380, |bars| bars.clamp(120, 4000) + 100).max(60 + 22 * self.series.len());
        let mut svg = String::new();
        {
            let whole = SVGBackend::with_string(&mut svg, (860, height as u32)).into_drawing_area();
            whole.fill(&WHITE)?;
            let (plot, legend) =
                whole.titled(&self.title, ("sans-serif", 21))?.split_horizontally(650);
            match &self.categories {
                Some(categories) => self.bars(&plot, categories)?,
                None => self.lines(&plot)?,
            }
            for (((name, _), colour), top) in
                self.coloured().filter(|it| !it.0.0.is_empty()).zip((14..).step_by(22))
            {
                legend.draw(&Rectangle::new([(0, top), (12, top + 12)], colour.filled()))?;
                legend.draw(&Text::new(cut(name), (18, top), FONT))?;
            }
        }
        Ok(svg)
    }

    fn bars(&self, area: &Area, categories: &[String]) -> Result<(), Box<dyn Error>> {
        let (scale, count) = (self.measured(), categories.len());
        let places = (0..count).map(|at| -(at as f64)).collect();
        let margin =
            categories.iter().map(|it| cut(it).chars().count()).max().unwrap_or(0) * 8 + 16;
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(margin as u32)
            .build_cartesian_2d(scale.axis(), Ticked((0.5 - count as f64..0.5).into(), places))?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .bold_line_style(BLACK.mix(0.1))
            .light_line_style(TRANSPARENT)
            .label_style(FONT)
            .x_desc(&self.names[1])
            .x_label_formatter(&|&at| scale.label(at))
            .y_label_formatter(&|at| cut(&categories[-at.round() as usize]))
            .draw()?;
        let thickness = 0.8 / self.series.len() as f64;
        for (number, ((_, points), colour)) in self.coloured().enumerate() {
            for Point { x, y } in points {
                let top = 0.4 - x - thickness * number as f64;
                let corners = [(scale.range.start, top), (scale.place(y.mean), top - thickness)];
                chart.plotting_area().draw(&Rectangle::new(corners, colour.filled()))?;
                let whisker = scale.whisker(y).map(|end| (end, top - thickness / 2.0));
                chart.plotting_area().draw(&PathElement::new(whisker, BLACK))?;
            }
        }
        Ok(())
    }

    fn lines(&self, area: &Area) -> Result<(), Box<dyn Error>> {
        let (across, up) =
            (Scale::new(self.points().map(|point| point.x), self.is_log), self.measured());
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(70)
            .build_cartesian_2d(across.axis(), up.axis())?;
        chart
            .configure_mesh()
            .bold_line_style(BLACK.mix(0.1))
            .light_line_style(TRANSPARENT)
            .label_style(FONT)
            .x_desc(&self.names[0])
            .x_label_formatter(&|&at| across.label(at))
            .y_desc(&self.names[1])
            .y_label_formatter(&|&at| up.label(at))
            .draw()?;
        for ((_, points), colour) in self.coloured() {
            let place = |point: &Point| (across.place(point.x), up.place(point.y.mean));
            chart.draw_series(LineSeries::new(points.iter().map(place), colour.stroke_width(2)))?;
            for point in points.iter().filter(|_| self.has_marks) {
                chart.plotting_area().draw(&Circle::new(place(point), 3, colour.filled()))?;
                let whisker = up.whisker(&point.y).map(|end| (across.place(point.x), end));
                chart.plotting_area().draw(&PathElement::new(whisker, colour))?;
            }
        }
        Ok(())
    }

    fn coloured(&self) -> impl Iterator<Item = (&(String, Vec<Point>), &RGBColor)> {
        self.series.iter().zip(COLOURS.iter().cycle())
    }

    fn points(&self) -> impl Iterator<Item = &Point> + Clone {
        self.series.iter().flat_map(|(_, points)| points)
    }

    fn measured(&self) -> Scale {
        Scale::new(
            self.points().flat_map(|it| [it.y.mean, it.y.mean + it.y.deviation]),
            self.is_log,
        )
    }
}

impl Scale {
    /// From 0, or between powers of ten if that is wanted and all the `values` are above 0.
    fn new(values: impl Iterator<Item = f64>, wants_log: bool) -> Self {
        let (least, most) = values.minmax().into_option().unwrap_or((0.0, 1.0));
        match wants_log && least > 0.0 {
            true => Self { is_log: true, range: least.log10().floor()..most.log10().floor() + 1.0 },
            false => Self {
                is_log: false,
                range: least.min(0.0)..if most > 0.0 { most * 1.04 } else { 1.0 },
            },
        }
    }

    fn place(&self, value: f64) -> f64 {
        if self.is_log { value.log10().max(self.range.start) } else { value.max(self.range.start) }
    }

    fn whisker(&self, Spread { mean, deviation }: &Spread) -> [f64; 2] {
        [mean - deviation, mean + deviation].map(|end| self.place(end))
    }

    fn axis(&self) -> Ticked {
        let ticks = match self.is_log {
            true => (self.range.start as i32..=self.range.end as i32).map(f64::from).collect(),
            false => RangedCoordf64::from(self.range.clone()).key_points(8),
        };
        Ticked(self.range.clone().into(), ticks)
    }

    fn label(&self, place: f64) -> String {
        let value = if self.is_log { 10_f64.powf(place) } else { place };
        format!("{value:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

impl Ranged for Ticked {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        self.0.map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.1.clone()
    }

    fn range(&self) -> Range<f64> {
        self.0.range()
    }
}

fn cut(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.chars().count() > LETTERS {
        name.chars().take(LETTERS - 1).chain(['…']).collect()
    } else {
        name
    }
}
