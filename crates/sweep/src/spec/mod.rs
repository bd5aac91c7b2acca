//! A sweep, as it is written.

mod distinct;
mod grid;

use std::ops::RangeInclusive;

use querent_engine::config::Files;
use querent_engine::{Error, Source};
use querent_settings::{Mistake, parse};
use serde::{Deserialize, Serialize};

use self::distinct::Distinct;
pub use self::grid::{Axis, Setting};
use self::grid::{Fields, WrittenAxis};

/// The axis that lists seeds, which is also the field of a config that it sets.
pub const SEED: &str = "seed";
/// The axis that several base configs make.
pub const CONFIG: &str = "config";
/// The time limits that make sense: from a millisecond to some three years.
const SECONDS: RangeInclusive<f64> = 0.001..=1e8;

/// The fields of a sweep's file. `docs/sweeps.md` says what each means.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub title: Option<String>,
    pub base: Files,
    #[serde(default)]
    set: Fields,
    #[serde(default)]
    grid: Distinct<WrittenAxis>,
    pub seeds: Option<u64>,
    #[serde(default)]
    pub limits: Limits,
    /// Strings in the configs that name files, but no inputs.
    #[serde(default)]
    pub unwatched: Vec<String>,
    /// Whether a dialogue that ended early counts towards the means.
    #[serde(default)]
    pub count_stopped: bool,
    /// The columns of the table.
    pub figures: Option<Vec<String>>,
    pub plots: Option<Vec<Plot>>,
    #[serde(default)]
    pub slurm: Cluster,
}

/// For each run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    pub seconds: f64,
    pub megabytes: u64,
}

/// One chart, or one for each combination of the axes that it does not show.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub title: Option<String>,
    /// An axis of the grid, or a figure. Without it, these are learning curves.
    pub x: Option<String>,
    pub y: Option<String>,
    /// The axis that gets colours.
    pub by: Option<String>,
    #[serde(default)]
    pub log: bool,
}

/// The size of a job array, and options for `sbatch`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default, rename = "Slurm")]
pub struct Cluster {
    pub tasks: Option<usize>,
    pub options: Vec<String>,
}

impl Spec {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let spec: Self = parse(source.text()).map_err(|mistake| source.error(mistake))?;
        spec.check(source)?;
        Ok(spec)
    }

    /// The axes of the grid, with that of the seeds if it has one.
    pub fn axes(&self) -> impl Iterator<Item = Axis<'_>> {
        self.grid.iter().map(|(name, written)| Axis::new(name, written))
    }

    /// What is set for every run.
    pub fn settings(&self) -> Vec<Setting<'_>> {
        grid::settings(&self.set)
    }

    fn check(&self, source: &Source) -> Result<(), Error> {
        let refuse = |word: &str, cause: &str| Err(mistake_at(source, word, cause));

        if let Some(empty) = self.axes().find(|axis| axis.steps.is_empty()) {
            return refuse(empty.name, "an axis needs at least one value");
        }
        if self.base.0.is_empty() {
            return refuse("base", "`base` needs at least one config");
        }
        if self.seeds == Some(0) {
            return refuse("seeds", "`seeds` is a count, from 1");
        }
        if self.seeds.is_some() && self.grid.contains_key(SEED) {
            return refuse("seeds", "give `seeds` or an axis \"seed\", not both");
        }
        if let Some(WrittenAxis::Cases(_)) = self.grid.get(SEED) {
            return refuse(&quoted(SEED), "expected a list of seeds");
        }
        if self.base.0.len() > 1 && self.grid.contains_key(CONFIG) {
            let cause = "the bases are the axis \"config\"; give this one another name";
            return refuse(&quoted(CONFIG), cause);
        }
        if !SECONDS.contains(&self.limits.seconds) {
            return refuse("seconds", "expected 0.001 to 1e8 seconds");
        }
        if self.slurm.tasks == Some(0) {
            return refuse("tasks", "`tasks` is a count, from 1");
        }
        Ok(())
    }
}

/// An error where `word` first stands outside a comment.
pub fn mistake_at(source: &Source, word: &str, cause: impl Into<String>) -> Error {
    let text = source.text();
    let is_in_comment = |offset: usize| {
        let line_so_far = text[..offset].rsplit('\n').next().unwrap_or_default();
        line_so_far.contains("//")
    };

    let mut offsets = text.match_indices(word).map(|(offset, _)| offset);
    let offset = offsets.find(|&offset| !is_in_comment(offset)).unwrap_or(0);
    source.error(Mistake::new(offset, cause)).into()
}

/// `name` as a string in a sweep's file, for [`mistake_at`] to look for.
pub fn quoted(name: &str) -> String {
    format!("{name:?}")
}

impl Default for Limits {
    fn default() -> Self {
        Self { seconds: 600.0, megabytes: 4096 }
    }
}
