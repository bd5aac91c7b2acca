//! Decides what is plotted. Runs are never averaged across an axis: each of its labels gets a chart.

use indexmap::IndexMap;
use itertools::Itertools;

use super::chart::{Chart, Point};
use super::summary::has_figure;
use super::{Spread, Summary};
use crate::row::Row;
use crate::spec::Plot;

/// The most charts that one plot makes.
const PANELS: usize = 12;

pub fn charts(plots: Option<&[Plot]>, summary: &Summary, rows: &[&Row]) -> Vec<Chart> {
    let rows = rows.iter().copied().filter(|row| row.outcome.failure.is_none()).collect_vec();
    let plots = plots.map_or_else(|| defaults(summary, &rows), <[_]>::to_vec);
    plots
        .iter()
        .flat_map(|plot| panels(plot, summary, &rows))
        .filter(|chart| !chart.series.is_empty())
        .collect()
}

/// The first figure by the first axis, learning curves, and time against size.
fn defaults(Summary { axes, .. }: &Summary, rows: &[&Row]) -> Vec<Plot> {
    let plot = Plot {
        title: None,
        x: axes.first().cloned(),
        y: None,
        by: axes.get(1).cloned(),
        log: false,
    };
    let curves = Plot { x: None, by: axes.last().cloned(), ..plot.clone() };
    let size = ["bias_size", "symbols"].into_iter().find(|size| {
        rows.iter().filter_map(|row| row.figure(size)).map(f64::to_bits).unique().count() > 1
    });
    let scaling = size.map(|size| Plot {
        x: Some(size.into()),
        y: Some("seconds".into()),
        log: true,
        ..plot.clone()
    });
    [plot, curves].into_iter().chain(scaling).collect()
}

fn panels(
    plot: &Plot,
    Summary { axes, figures, failures, .. }: &Summary,
    rows: &[&Row],
) -> Vec<Chart> {
    let Some(y) = plot.y.as_ref().or(figures.first()).filter(|y| has_figure(y, rows)) else {
        return Vec::new();
    };
    // A figure across takes its points from the first axis that has no colours.
    let across = match &plot.x {
        Some(x) if axes.contains(x) => Some(x),
        Some(x) if has_figure(x, rows) => axes.iter().find(|&axis| Some(axis) != plot.by.as_ref()),
        Some(_) => return Vec::new(),
        None => None,
    };
    let others =
        axes.iter().filter(|&axis| ![across, plot.by.as_ref()].contains(&Some(axis))).collect_vec();
    let chart = |(panel, rows): (String, Vec<&Row>)| {
        let title = plot.title.clone().unwrap_or_else(|| {
            plot.x.as_ref().map_or("Learning curves".into(), |x| format!("{y} by {x}"))
        });
        let title = if panel.is_empty() { title } else { format!("{title}: {panel}") };
        let title = if *failures > 0 { format!("{title} (without failed runs)") } else { title };
        let series = grouped(&rows, plot.by.as_slice());
        match &plot.x {
            Some(x) => means(title, plot, [x, y], across, &rows, series),
            None => curves(title, series),
        }
    };
    let panels = grouped(rows, &others);
    if panels.len() > PANELS {
        tracing::warn!("a plot has {} charts, and only the first {PANELS} are drawn", panels.len());
    }
    panels.into_iter().take(PANELS).map(chart).collect()
}

fn means(
    title: String,
    plot: &Plot,
    [x, y]: [&String; 2],
    across: Option<&String>,
    rows: &[&Row],
    series: IndexMap<String, Vec<&Row>>,
) -> Chart {
    let labels = grouped(rows, across.as_slice()).into_keys().collect_vec();
    let is_axis = across == Some(x);
    let has_bars = is_axis && !labels.iter().all(|label| label.parse().is_ok_and(f64::is_finite));
    let point = |(label, rows): (String, Vec<&Row>)| {
        let x = match (has_bars, is_axis) {
            (true, _) => labels.iter().position(|it| *it == label)? as f64,
            (_, true) => label.parse().ok()?,
            _ => Spread::of(rows.iter().copied(), x)?.mean,
        };
        Some(Point { x, y: Spread::of(rows, y)? })
    };
    let series = series.into_iter().map(|(name, rows)| {
        let points = grouped(&rows, across.as_slice()).into_iter().filter_map(point);
        (name, points.sorted_by(|a, b| a.x.total_cmp(&b.x)).collect_vec())
    });
    let series = series.filter(|(_, points)| !points.is_empty()).collect();
    Chart {
        title,
        names: [x.clone(), y.clone()],
        categories: has_bars.then_some(labels),
        series,
        is_log: plot.log,
        has_marks: true,
    }
}

/// The mean share of settled scopes, after each number of questions.
fn curves(title: String, series: IndexMap<String, Vec<&Row>>) -> Chart {
    const STEPS: u32 = 60;
    let curve = |(name, rows): (String, Vec<&Row>)| {
        let end =
            rows.iter().filter_map(|row| row.outcome.curve.last()).map(|it| it.0).max()? as f64;
        let point = |x: f64| {
            let mean = rows.iter().map(|row| interpolated(&row.outcome.curve, x)).sum::<f64>()
                / rows.len() as f64;
            Point { x, y: Spread { mean, deviation: 0.0 } }
        };
        Some((
            name,
            (0..=STEPS).map(|step| point(end * f64::from(step) / f64::from(STEPS))).collect(),
        ))
    };
    let names = ["questions", "share of scopes settled"].map(String::from);
    Chart {
        title,
        names,
        categories: None,
        series: series.into_iter().filter_map(curve).collect(),
        is_log: false,
        has_marks: false,
    }
}

fn interpolated(curve: &[(u64, f64)], x: f64) -> f64 {
    let after = curve.partition_point(|point| point.0 as f64 <= x);
    let (x0, y0) = after.checked_sub(1).map_or((0, 0.0), |before| curve[before]);
    curve.get(after).map_or(y0, |&(x1, y1)| y0 + (y1 - y0) * (x - x0 as f64) / (x1 - x0) as f64)
}

/// By their labels on `axes`, in the grid's order.
fn grouped<'a>(rows: &[&'a Row], axes: &[impl AsRef<str>]) -> IndexMap<String, Vec<&'a Row>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for &row in rows {
        groups
            .entry(axes.iter().map(|axis| &row.cell[axis.as_ref()]).join(", "))
            .or_default()
            .push(row);
    }
    groups
}
