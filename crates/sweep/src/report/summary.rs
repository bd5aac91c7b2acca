//! Means, spread and failures for each cell of the grid.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use indexmap::IndexMap;
use itertools::Itertools;
use querent_settings::unknown_name;
use serde::{Deserialize, Serialize};

use crate::Sweep;
use crate::row::Row;

/// The default columns, as far as the results have them.
const FIGURES: [&str; 5] =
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
    /// One for each cell of the grid.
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

/// The runs of one cell.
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

/// A figure over some runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation of the sample; 0 for one run.
    pub deviation: f64,
}

impl Summary {
    pub(super) fn new(sweep: &Sweep, by_cell: &[Vec<Row>]) -> Self {
        let rows = || by_cell.iter().flatten();
        let found = FIGURES.into_iter().filter(|name| rows().any(|row| row.figure(name).is_some()));
        let figures =
            sweep.spec.figures.clone().unwrap_or_else(|| found.map(String::from).collect());
        figures.iter().for_each(|name| _ = has_figure(name, &rows().collect_vec()));
        let groups = sweep.plan.cells.iter().zip(by_cell).map(|(cell, rows)| {
            let spread = |name: &String| Some((name.clone(), Spread::of(rows, name)?));
            let mut statuses: BTreeMap<_, _> =
                rows.iter().map(Row::status).counts().into_iter().collect();
            statuses.extend(
                Some(("missing".into(), sweep.plan.seeds.len() - rows.len())).filter(|it| it.1 > 0),
            );
            Group {
                cell: cell.labels.clone(),
                figures: figures.iter().filter_map(spread).collect(),
                statuses,
                failures: rows.iter().filter(|row| row.outcome.failure.is_some()).count(),
            }
        });
        let (groups, mut errors) = (groups.collect_vec(), IndexMap::new());
        rows()
            .filter_map(|row| row.outcome.error.clone())
            .for_each(|error| *errors.entry(error).or_default() += 1);
        Self {
            title: sweep.spec.title.clone().unwrap_or_else(|| {
                sweep.path.file_stem().unwrap_or_default().to_string_lossy().into()
            }),
            folder: sweep.store.folder.clone(),
            axes: sweep.plan.axes.clone(),
            figures,
            runs: sweep.runs(),
            missing: sweep.runs() - rows().count(),
            failures: groups.iter().map(|group| group.failures).sum(),
            groups,
            errors,
            builds: rows()
                .map(|row| (&row.versions.querent, &row.versions.build))
                .unique()
                .map(|(version, build)| format!("{version} ({build})"))
                .collect(),
        }
    }

    /// The header, and a row for each group.
    pub fn table(&self) -> Vec<Vec<String>> {
        let header = [&self.axes[..], &self.figures, &["runs".into()]].concat();
        let row = |group: &Group| {
            let figures = self
                .figures
                .iter()
                .map(|name| group.figures.get(name).map(Spread::to_string).unwrap_or_default());
            let statuses =
                group.statuses.iter().map(|(status, count)| format!("{count} {status}")).join(", ");
            group.cell.values().cloned().chain(figures).chain([statuses]).collect()
        };
        [header].into_iter().chain(self.groups.iter().map(row)).collect()
    }

    /// One sentence on how far the sweep is.
    pub fn tally(&self) -> String {
        let Self { runs, failures, missing, .. } = self;
        format!("{} of {runs} runs are done, and {failures} failed.", runs - missing)
    }
}

/// Warns of a name that no result has.
pub fn has_figure(name: &str, rows: &[&Row]) -> bool {
    let is_there = rows.iter().any(|row| row.figure(name).is_some());
    if let Some(row) = rows.iter().find(|row| !is_there && row.outcome.failure.is_none()) {
        let names = row.columns().into_keys().filter(|name| row.figure(name).is_some());
        tracing::warn!("{}", unknown_name("figure", name, names));
    }
    is_there
}

impl Spread {
    /// Over those of the `rows` that did not fail.
    pub(crate) fn of<'a>(rows: impl IntoIterator<Item = &'a Row>, figure: &str) -> Option<Self> {
        let values = rows
            .into_iter()
            .filter(|row| row.outcome.failure.is_none())
            .filter_map(|row| row.figure(figure))
            .collect_vec();
        let count = (!values.is_empty()).then_some(values.len() as f64)?;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Some(Self { mean, deviation: (squares / (count - 1.0).max(1.0)).sqrt() })
    }
}

/// To three digits, or to whole numbers.
impl fmt::Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { mean, deviation } = *self;
        let is_whole = mean.fract() == 0.0 && deviation == 0.0;
        let decimals =
            if is_whole { 0 } else { (2.0 - mean.abs().log10().floor()).clamp(0.0, 5.0) as usize };
        write!(out, "{mean:.decimals$}")?;
        if deviation > 1e-9 { write!(out, " ± {deviation:.decimals$}") } else { Ok(()) }
    }
}
