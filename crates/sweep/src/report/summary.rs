//! Means, spread and failures for each point of the grid.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::spread::{Spread, has_figure, warn_of_unknown_figure};
use crate::row::Row;
use crate::run::GridPoint;
use crate::sweep::Sweep;

/// The default columns, as far as the results have them.
const DEFAULT_FIGURES: [&str; 5] =
    ["questions.total", "cross_validation.accuracy", "held_out.accuracy", "accuracy", "seconds"];

/// What the rows add up to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The sweep's title.
    pub title: String,
    /// Where the results are.
    pub folder: PathBuf,
    /// The names of the grid's axes.
    pub axes: Vec<String>,
    /// The names of the figures.
    pub figures: Vec<String>,
    /// One for each point of the grid.
    pub groups: Vec<Group>,
    /// All the runs.
    pub runs: usize,
    /// Those without a row.
    pub missing: usize,
    /// Those that failed.
    pub failures: usize,
    /// Their messages, and how often each came.
    pub errors: IndexMap<String, usize>,
    /// The versions and builds of the program that made the rows.
    pub builds: Vec<String>,
}

/// The runs of one point of the grid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    /// Its label on each axis.
    pub cell: IndexMap<String, String>,
    /// Over the runs that did not fail.
    pub figures: IndexMap<String, Spread>,
    /// How many runs ended in each way.
    pub statuses: BTreeMap<String, usize>,
    /// How many of them failed.
    pub failures: usize,
}

impl Summary {
    /// `by_point` has the rows of each point of the grid.
    pub(super) fn new(sweep: &Sweep, by_point: &[Vec<Row>]) -> Self {
        let rows = by_point.iter().flatten().collect_vec();
        let figures = figures(sweep, &rows);
        let seeds = sweep.plan.seeds.len();
        let points = sweep.plan.points.iter().zip(by_point);
        let groups = points.map(|(point, rows)| Group::new(point, rows, &figures, seeds)).collect();

        Self {
            title: title(sweep),
            folder: sweep.store.folder.clone(),
            axes: sweep.plan.axes.clone(),
            figures,
            groups,
            runs: sweep.runs(),
            missing: sweep.runs() - rows.len(),
            failures: rows.iter().filter(|row| row.has_failed()).count(),
            errors: errors(&rows),
            builds: builds(&rows),
        }
    }

    /// The header, and a row for each group.
    pub fn table(&self) -> Vec<Vec<String>> {
        let header = [&self.axes[..], &self.figures, &["runs".into()]].concat();

        let mut table = vec![header];
        table.extend(self.groups.iter().map(|group| group.table_row(&self.figures)));
        table
    }

    /// One sentence on how far the sweep is.
    pub fn tally(&self) -> String {
        let Self { runs, failures, missing, .. } = self;
        format!("{} of {runs} runs are done, and {failures} failed.", runs - missing)
    }
}

impl Group {
    fn new(point: &GridPoint, rows: &[Row], figures: &[String], seeds: usize) -> Self {
        let mut statuses = BTreeMap::new();
        for row in rows {
            *statuses.entry(row.status()).or_default() += 1;
        }
        if rows.len() < seeds {
            statuses.insert("missing".into(), seeds - rows.len());
        }

        let spreads =
            figures.iter().filter_map(|name| Some((name.clone(), Spread::of(rows, name)?)));
        Self {
            cell: point.labels.clone(),
            figures: spreads.collect(),
            statuses,
            failures: rows.iter().filter(|row| row.has_failed()).count(),
        }
    }

    fn table_row(&self, figures: &[String]) -> Vec<String> {
        let mut row = self.cell.values().cloned().collect_vec();
        for name in figures {
            row.push(self.figures.get(name).map(Spread::to_string).unwrap_or_default());
        }
        row.push(
            self.statuses.iter().map(|(status, count)| format!("{count} {status}")).join(", "),
        );
        row
    }
}

/// Its own, or else the name of its file.
fn title(sweep: &Sweep) -> String {
    match &sweep.spec.title {
        Some(title) => title.clone(),
        None => sweep.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

fn figures(sweep: &Sweep, rows: &[&Row]) -> Vec<String> {
    let Some(wanted) = &sweep.spec.figures else {
        let found = DEFAULT_FIGURES.into_iter().filter(|name| has_figure(rows, name));
        return found.map(String::from).collect();
    };

    for name in wanted {
        if !has_figure(rows, name) {
            warn_of_unknown_figure(rows, name);
        }
    }
    wanted.clone()
}

fn errors(rows: &[&Row]) -> IndexMap<String, usize> {
    let mut counts = IndexMap::new();
    for error in rows.iter().filter_map(|row| row.outcome.error.clone()) {
        *counts.entry(error).or_default() += 1;
    }
    counts
}

fn builds(rows: &[&Row]) -> Vec<String> {
    let builds =
        rows.iter().map(|row| format!("{} ({})", row.versions.querent, row.versions.build));
    builds.unique().collect()
}
