//! What a sweep's rows add up to, as files beside them.

mod chart;
mod page;
mod plots;
mod sheet;
mod summary;

use itertools::Itertools;
use querent_engine::Error;
pub use summary::{Group, Spread, Summary};

use crate::row::Row;
use crate::{Sweep, failure};

impl Sweep {
    /// Writes `results.jsonl`, `results.csv`, `report.html` and `plots/`, from the rows so far.
    pub fn report(&self) -> Result<Summary, Error> {
        let stored = self.store.rows()?;
        let mut runs = self.plan.runs();
        let by_cell = self.plan.cells.iter().map(|cell| {
            let rows =
                runs.by_ref().take(self.plan.seeds.len()).filter_map(|run| stored.get(&run.key()));
            rows.map(|row| Row { cell: cell.labels.clone(), ..row.clone() }).collect_vec()
        });
        let by_cell = by_cell.collect_vec();
        let rows = by_cell.iter().flatten().collect_vec();
        let summary = Summary::new(self, &by_cell);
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
        std::fs::remove_dir_all(folder.join("plots")).ok();
        for (drawing, number) in drawings.iter().zip(1..) {
            self.store.publish(&format!("plots/{number}.svg"), drawing.as_bytes())?;
        }
        self.store.publish("report.html", page::page(&summary, &drawings).as_bytes())?;
        Ok(summary)
    }
}
