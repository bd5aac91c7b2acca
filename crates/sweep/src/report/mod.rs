//! What a sweep's rows add up to, as files beside them.

mod chart;
mod page;
mod plots;
mod sheet;
mod summary;

use std::collections::HashMap;

use itertools::Itertools;
use querent_engine::Error;
pub use summary::{Group, Spread, Summary};

use crate::row::{Failure, Outcome, Row};
use crate::{Sweep, failure};

impl Sweep {
    /// Writes `results.jsonl`, `results.csv`, `report.html` and `plots/`, from the rows so far.
    pub fn report(&self) -> Result<Summary, Error> {
        let stored = self.store.rows()?;
        let mut runs = self.plan.runs();
        let by_cell = self.plan.cells.iter().map(|cell| {
            let rows =
                runs.by_ref().take(self.plan.seeds.len()).filter_map(|run| stored.get(&run.key()));
            rows.map(|row| self.judged(Row { cell: cell.labels.clone(), ..row.clone() }))
                .collect_vec()
        });
        let by_cell = by_cell.collect_vec();
        let rows = by_cell.iter().flatten().collect_vec();
        let summary = Summary::new(self, &by_cell);
        self.explain_missing(&stored);
        if rows.is_empty() {
            return Ok(summary);
        }
        let folder = &self.store.folder;
        let lines: String = rows
            .iter()
            .map(|row| serde_json::to_string(row).map(|line| line + "\n"))
            .try_collect()
            .map_err(failure("write to", folder))?;
        self.store.publish("results.jsonl", lines.as_bytes())?;
        self.store.publish(
            "results.csv",
            &sheet::csv(&self.plan.axes, &rows).map_err(failure("write to", folder))?,
        )?;
        let charts = plots::charts(self.spec.plots.as_deref(), &summary, &rows);
        let drawings: Vec<String> = charts
            .iter()
            .map(chart::Chart::svg)
            .try_collect()
            .map_err(failure("draw in", folder))?;
        (drawings.len() + 1..)
            .try_for_each(|old| std::fs::remove_file(folder.join(format!("plots/{old}.svg"))))
            .ok();
        for (drawing, number) in drawings.iter().zip(1..) {
            self.store.publish(&format!("plots/{number}.svg"), drawing.as_bytes())?;
        }
        self.store.publish("report.html", page::page(&summary, &drawings).as_bytes())?;
        Ok(summary)
    }

    /// A learner that gives up has asked few questions, and must not look good for that.
    fn judged(&self, mut row: Row) -> Row {
        let Outcome { failure, error, result, .. } = &mut row.outcome;
        if failure.is_none()
            && !self.spec.count_stopped
            && result["status"] == "stopped"
            && result.contains_key("questions")
        {
            (*failure, *error) = (
                Some(Failure::Unfinished),
                result.get("reason").and_then(|it| it.as_str()).map(String::from),
            );
        }
        row
    }

    /// Names the files that have put rows out of date.
    fn explain_missing(&self, stored: &HashMap<String, Row>) {
        let missing = self
            .plan
            .runs()
            .filter(|run| !stored.contains_key(&run.key()))
            .dedup_by(|a, b| std::ptr::eq(a.cell, b.cell));
        let by_config: HashMap<_, _> =
            stored.values().map(|row| (&*row.config, &row.versions.files)).collect();
        let changes = missing.filter_map(|run| {
            let (then, now) = (
                by_config.get(&*querent_settings::compact(run.source().ok()?.text()))?,
                &run.cell.files,
            );
            then.keys().chain(now.keys()).find(|&name| then.get(name) != now.get(name))
        });
        changes.unique().for_each(|name| {
            tracing::warn!("some rows are out of date, because `{name}` has changed")
        });
    }
}
