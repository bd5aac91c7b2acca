//! What a sweep's rows add up to, as files beside them.

mod chart;
mod page;
mod plots;
mod sheet;
mod spread;
mod summary;

use std::collections::HashMap;

use indexmap::IndexSet;
use itertools::Itertools;
use querent_engine::Error;
use querent_settings::compact;
use serde_json::Value;

use self::page::Drawing;
pub use self::spread::Spread;
pub use self::summary::{Group, Summary};
use crate::files::cannot;
use crate::row::{Failure, Outcome, Row};
use crate::run::GridPoint;
use crate::store::{CSV, JSON_LINES, PAGE, PLOTS};
use crate::sweep::Sweep;

impl Sweep {
    /// Writes `results.jsonl`, `results.csv`, `report.html` and `plots/`, from the rows so far.
    pub fn report(&self) -> Result<Summary, Error> {
        let stored = self.store.rows()?;
        let points = self.plan.points.iter();
        let by_point = points.map(|point| self.rows_at(point, &stored)).collect_vec();
        let summary = Summary::new(self, &by_point);
        for name in self.changed_files(&stored) {
            tracing::warn!("some rows are out of date, because `{name}` has changed");
        }

        let rows = by_point.iter().flatten().collect_vec();
        if !rows.is_empty() {
            self.publish_rows(&rows)?;
            let drawings = self.publish_plots(&summary, &rows)?;
            self.store.publish(PAGE, page::page(&summary, &drawings).as_bytes())?;
        }
        Ok(summary)
    }

    /// As they are reported: with the labels of the present grid, which may not be those that were stored.
    fn rows_at(&self, point: &GridPoint, stored: &HashMap<String, Row>) -> Vec<Row> {
        let mut rows = Vec::new();
        for run in self.plan.runs_at(point) {
            let Some(row) = stored.get(&run.key()) else { continue };
            let mut row = Row { cell: point.labels.clone(), ..row.clone() };
            if !self.spec.count_stopped {
                fail_if_unfinished(&mut row.outcome);
            }
            rows.push(row);
        }
        rows
    }

    /// The names of the files that have put rows out of date: such a row has the config of a missing run.
    fn changed_files<'a>(&'a self, stored: &'a HashMap<String, Row>) -> IndexSet<&'a String> {
        let files_by_config: HashMap<_, _> =
            stored.values().map(|row| (&row.config, &row.versions.files)).collect();

        let mut changed = IndexSet::new();
        for point in &self.plan.points {
            let missing = self.plan.runs_at(point).find(|run| !stored.contains_key(&run.key()));
            if let Some(run) = missing
                && let Ok(config) = run.config()
                && let Some(then) = files_by_config.get(&compact(config.text()))
            {
                let now = &point.files;
                let mut names = then.keys().chain(now.keys());
                changed.extend(names.find(|&name| then.get(name) != now.get(name)));
            }
        }
        changed
    }

    fn publish_rows(&self, rows: &[&Row]) -> Result<(), Error> {
        let folder = &self.store.folder;
        let mut lines = Vec::new();
        for row in rows {
            serde_json::to_writer(&mut lines, row).map_err(cannot("write to", folder))?;
            lines.push(b'\n');
        }
        self.store.publish(JSON_LINES, &lines)?;

        let csv = sheet::csv(&self.plan.axes, rows).map_err(cannot("write to", folder))?;
        self.store.publish(CSV, &csv)
    }

    fn publish_plots(&self, summary: &Summary, rows: &[&Row]) -> Result<Vec<Drawing>, Error> {
        let folder = &self.store.folder;
        let mut drawings = Vec::new();
        for chart in plots::charts(self.spec.plots.as_deref(), summary, rows) {
            drawings.push(Drawing::of(chart).map_err(cannot("draw in", folder))?);
        }

        let name = |number: usize| format!("{PLOTS}/{number}.svg");
        // An earlier report may have had more.
        let mut surplus = drawings.len() + 1;
        while std::fs::remove_file(folder.join(name(surplus))).is_ok() {
            surplus += 1;
        }

        for (drawing, number) in drawings.iter().zip(1..) {
            self.store.publish(&name(number), drawing.wide.as_bytes())?;
        }
        Ok(drawings)
    }
}

/// A learner that gives up has asked few questions, and must not look good for that.
fn fail_if_unfinished(outcome: &mut Outcome) {
    let text = |field: &str| outcome.result.get(field).and_then(Value::as_str);
    let is_dialogue = outcome.result.contains_key("questions");
    if outcome.failure.is_none() && is_dialogue && text("status") == Some("stopped") {
        outcome.error = text("reason").map(String::from);
        outcome.failure = Some(Failure::Unfinished);
    }
}
