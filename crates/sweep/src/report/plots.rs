//! Decides what is plotted. Runs are never averaged across an axis: each of its labels gets a chart.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::chart::{Chart, Kind, Point, Series, Style};
use super::spread::{Spread, has_figure, warn_of_unknown_figure};
use super::summary::Summary;
use crate::row::Row;
use crate::spec::Plot;

/// How many pieces a learning curve is drawn in: about one for every ten pixels.
const CURVE_STEPS: u32 = 60;
/// The figures that measure the size of a problem, for constraints and for concepts.
const SIZES: [&str; 2] = ["bias_size", "symbols"];

/// For the `plots` of a sweep, or the default ones. Failed runs are left out.
pub fn charts(plots: Option<&[Plot]>, summary: &Summary, rows: &[&Row]) -> Vec<Chart> {
    let rows = rows.iter().copied().filter(|row| !row.has_failed()).collect_vec();
    let plots = match plots {
        Some(plots) => plots.to_vec(),
        None => defaults(&summary.axes, &rows),
    };

    let mut charts = Vec::new();
    for plot in &plots {
        if let Some(plotter) = Plotter::new(plot, summary, &rows) {
            charts.extend(plotter.charts(&rows));
        }
    }
    charts.retain(|chart| !chart.series.is_empty());
    charts
}

/// The first figure by the first axis, learning curves, and time against size.
fn defaults(axes: &[String], rows: &[&Row]) -> Vec<Plot> {
    let blank = Plot { title: None, x: None, y: None, by: None, log: false };
    let mut plots = vec![
        Plot { x: axes.first().cloned(), by: axes.get(1).cloned(), ..blank.clone() },
        Plot { by: axes.last().cloned(), ..blank },
    ];

    let varies = |size: &&str| !rows.iter().filter_map(|row| row.figure(size)).all_equal();
    if let Some(size) = SIZES.into_iter().find(varies) {
        plots.push(Plot {
            title: None,
            x: Some(size.into()),
            y: Some("seconds".into()),
            by: axes.get(1).cloned(),
            log: true,
        });
    }
    plots
}

/// A plot whose names have been found among the axes and the figures.
struct Plotter<'a> {
    plot: &'a Plot,
    summary: &'a Summary,
    /// The figure that is measured.
    y: &'a String,
    /// The axis whose labels each make a point.
    across: Option<&'a String>,
    /// The labels that get colours. They are those of the whole grid, so that a colour does not depend on which
    /// runs have results.
    coloured: IndexSet<&'a String>,
}

impl<'a> Plotter<'a> {
    /// `None`, with a warning, if the plot names a figure that no row has.
    fn new(plot: &'a Plot, summary: &'a Summary, rows: &[&Row]) -> Option<Self> {
        let y = plot.y.as_ref().or(summary.figures.first())?;
        if !has_figure(rows, y) {
            warn_of_unknown_figure(rows, y);
            return None;
        }

        let across = match &plot.x {
            None => None,
            Some(x) if summary.axes.contains(x) => Some(x),
            // A figure across takes its points from the first axis that has no colours.
            Some(x) if has_figure(rows, x) => {
                summary.axes.iter().find(|&axis| Some(axis) != plot.by.as_ref())
            }
            Some(x) => {
                warn_of_unknown_figure(rows, x);
                return None;
            }
        };
        let labels = summary.groups.iter().filter_map(|group| group.cell.get(plot.by.as_ref()?));
        Some(Self { plot, summary, y, across, coloured: labels.collect() })
    }

    /// One for each combination of the axes that a chart does not show.
    fn charts(&self, rows: &[&Row]) -> Vec<Chart> {
        let shown = [self.across, self.plot.by.as_ref()];
        let others = self.summary.axes.iter().filter(|&axis| !shown.contains(&Some(axis)));
        let others = others.collect_vec();
        // Two combinations may read alike once their labels are joined.
        let mut panels = IndexMap::<_, Vec<_>>::new();
        for &row in rows {
            let labels = others.iter().map(|&axis| &row.cell[axis]).collect_vec();
            panels.entry(labels).or_default().push(row);
        }

        let chart = |(labels, rows): (Vec<&String>, Vec<&Row>)| {
            let title = self.title(&labels.iter().join(", "));
            match &self.plot.x {
                Some(x) => self.means(title, x, &rows),
                None => self.learning_curves(title, &rows),
            }
        };
        panels.into_iter().map(chart).collect()
    }

    fn title(&self, labels: &str) -> String {
        let mut title = match (&self.plot.title, &self.plot.x) {
            (Some(title), _) => title.clone(),
            (None, Some(x)) => format!("{} by {x}", self.y),
            (None, None) => "Learning curves".into(),
        };
        if !labels.is_empty() {
            title += &format!(": {labels}");
        }
        if self.summary.failures > 0 {
            title += " (without failed runs)";
        }
        title
    }

    /// Bars, if `x` is an axis with labels that are not all numbers; otherwise lines.
    fn means(&self, title: String, x: &String, rows: &[&Row]) -> Chart {
        let labels = grouped(rows, self.across).into_keys().collect_vec();
        let is_axis = self.across == Some(x);
        let are_numbers = labels.iter().all(|label| label.parse().is_ok_and(f64::is_finite));
        let has_bars = is_axis && !are_numbers;

        let point = |(label, rows): (String, Vec<&Row>)| {
            let x = if has_bars {
                labels.iter().position(|other| *other == label)? as f64
            } else if is_axis {
                label.parse().ok()?
            } else {
                Spread::of(rows.iter().copied(), x)?.mean
            };
            Some(Point { x, y: Spread::of(rows, self.y)? })
        };
        let series = self.series(rows, |rows| {
            let points = grouped(rows, self.across).into_iter().filter_map(point);
            points.sorted_by(|one, other| one.x.total_cmp(&other.x)).collect()
        });

        Chart {
            title,
            kind: if has_bars { Kind::Bars { categories: labels } } else { Kind::MarkedLines },
            x_name: x.clone(),
            y_name: self.y.clone(),
            series_name: self.plot.by.clone(),
            series,
            is_log: self.plot.log,
        }
    }

    fn learning_curves(&self, title: String, rows: &[&Row]) -> Chart {
        Chart {
            title,
            kind: Kind::Curves,
            x_name: "questions".into(),
            y_name: "share of scopes settled".into(),
            series_name: self.plot.by.clone(),
            series: self.series(rows, mean_curve),
            is_log: false,
        }
    }

    /// One for each colour that has any points.
    fn series(&self, rows: &[&Row], points: impl Fn(&[&Row]) -> Vec<Point>) -> Vec<Series> {
        let series = grouped(rows, self.plot.by.as_ref()).into_iter().map(|(name, rows)| {
            let style = self.coloured.get_index_of(&name).map_or(Style::Plain, Style::Nth);
            Series { name, style, points: points(&rows) }
        });
        let shown = series.filter(|series| !series.points.is_empty());
        shown.sorted_by_key(|series| series.style).collect()
    }
}

/// The mean share of settled scopes, after each number of questions.
fn mean_curve(rows: &[&Row]) -> Vec<Point> {
    let ends = rows.iter().filter_map(|row| row.outcome.curve.last());
    let Some(most_questions) = ends.map(|&(questions, _)| questions).max() else {
        return Vec::new();
    };

    let point = |step: u32| {
        let x = most_questions as f64 * f64::from(step) / f64::from(CURVE_STEPS);
        let sum: f64 = rows.iter().map(|row| interpolated(&row.outcome.curve, x)).sum();
        Point { x, y: Spread { mean: sum / rows.len() as f64, deviation: 0.0 } }
    };
    (0..=CURVE_STEPS).map(point).collect()
}

/// A curve starts at the origin, and stays level after its last point.
fn interpolated(curve: &[(u64, f64)], x: f64) -> f64 {
    let (before, after) = curve.split_at(curve.partition_point(|&(at, _)| at as f64 <= x));
    let &(x0, y0) = before.last().unwrap_or(&(0, 0.0));
    match after.first() {
        Some(&(x1, y1)) => y0 + (y1 - y0) * (x - x0 as f64) / (x1 - x0) as f64,
        None => y0,
    }
}

/// By their labels on `axis`, in the grid's order. With no axis they are one group, which has no name.
fn grouped<'a>(rows: &[&'a Row], axis: Option<&String>) -> IndexMap<String, Vec<&'a Row>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for &row in rows {
        let label = axis.map(|axis| row.cell[axis].clone()).unwrap_or_default();
        groups.entry(label).or_default().push(row);
    }
    groups
}
