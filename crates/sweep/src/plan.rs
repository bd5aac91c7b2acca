//! The runs of a sweep: each point of the grid, with each seed. All are checked before the first starts.

use std::path::Path;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use querent_engine::{Error, Experiment, Plugins, Source};
use querent_settings::{parse, unknown_name};

use crate::files::absolute;
use crate::inputs::Inputs;
use crate::run::{GridPoint, Run};
use crate::spec::{Axis, CONFIG, SEED, Setting, Spec, mistake_at, quoted};

/// The plan and all rows are held in memory, so a grid that is far too large is refused at once.
const MAX_RUNS: u128 = 1_000_000;

#[derive(Debug)]
pub struct Plan {
    /// The names of the axes, without that of the seeds.
    pub axes: Vec<String>,
    /// There is at least one.
    pub points: Vec<GridPoint>,
    /// `None` is the config's own.
    pub seeds: Vec<Option<u64>>,
}

impl Plan {
    /// `sweep` is the file that `spec` was read from.
    pub fn new(
        spec: &Spec,
        sweep: &Source,
        plugins: &Plugins,
        inputs: &mut Inputs,
    ) -> Result<Self, Error> {
        let planner = Planner::new(spec, sweep, plugins);
        planner.check_size()?;
        planner.check_labels()?;
        let seeds = planner.seeds()?;

        let mut points = Vec::new();
        for base in &spec.base.0 {
            points.extend(planner.points(base, inputs)?);
        }

        let axes = points[0].labels.keys().cloned().collect_vec();
        planner.check_plots(&axes)?;
        Ok(Self { axes, points, seeds })
    }

    /// In the order of the grid, with the seeds innermost.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        iproduct!(&self.points, &self.seeds).map(|(point, &seed)| Run { point, seed })
    }

    pub fn runs_at<'a>(&'a self, point: &'a GridPoint) -> impl Iterator<Item = Run<'a>> {
        self.seeds.iter().map(move |&seed| Run { point, seed })
    }
}

/// The steps of planning. Each places its mistakes in the sweep's file.
struct Planner<'a> {
    spec: &'a Spec,
    sweep: &'a Source,
    plugins: &'a Plugins,
    seed_axis: Option<Axis<'a>>,
    other_axes: Vec<Axis<'a>>,
}

impl<'a> Planner<'a> {
    fn new(spec: &'a Spec, sweep: &'a Source, plugins: &'a Plugins) -> Self {
        let seed_axis = spec.axes().find(|axis| axis.name == SEED);
        let other_axes = spec.axes().filter(|axis| axis.name != SEED).collect();
        Self { spec, sweep, plugins, seed_axis, other_axes }
    }

    fn all_axes(&self) -> impl Iterator<Item = &Axis<'a>> {
        self.seed_axis.iter().chain(&self.other_axes)
    }

    fn check_size(&self) -> Result<(), Error> {
        let mut runs = self.spec.base.0.len() as u128 * u128::from(self.spec.seeds.unwrap_or(1));
        for axis in self.all_axes() {
            runs = runs.saturating_mul(axis.steps.len() as u128);
        }

        if runs > MAX_RUNS {
            let cause = format!("this makes {runs} runs, and a sweep may have {MAX_RUNS}");
            return Err(mistake_at(self.sweep, "base", cause));
        }
        Ok(())
    }

    fn check_labels(&self) -> Result<(), Error> {
        for axis in self.all_axes() {
            if let Some(twice) = axis.steps.iter().map(|step| &step.label).duplicates().next() {
                let cause = format!("this axis has `{twice}` twice");
                return Err(mistake_at(self.sweep, axis.name, cause));
            }
        }
        Ok(())
    }

    fn check_plots(&self, axes: &[String]) -> Result<(), Error> {
        for plot in self.spec.plots.iter().flatten() {
            if let Some(by) = &plot.by
                && !axes.contains(by)
            {
                return Err(mistake_at(self.sweep, &quoted(by), unknown_name("axis", by, axes)));
            }
        }
        Ok(())
    }

    fn seeds(&self) -> Result<Vec<Option<u64>>, Error> {
        if let Some(axis) = &self.seed_axis {
            let seeds = axis.steps.iter().map(|step| parse::<u64>(&step.label).map(Some));
            let cause = "a seed is a whole number, from 0";
            return seeds.try_collect().map_err(|_| mistake_at(self.sweep, &quoted(SEED), cause));
        }
        Ok(match self.spec.seeds {
            Some(count) => (1..=count).map(Some).collect(),
            None => vec![None],
        })
    }

    /// Those that start from the base config at `path`.
    fn points(&self, path: &Path, inputs: &mut Inputs) -> Result<Vec<GridPoint>, Error> {
        let base = Source::read(&absolute(&self.sweep.beside(path))?)
            .map_err(|error| mistake_at(self.sweep, &path.to_string_lossy(), error.to_string()))?;
        let base_labels = self.base_labels(path);

        let mut points = Vec::new();
        for steps in self.other_axes.iter().map(|axis| &axis.steps).multi_cartesian_product() {
            let mut labels = base_labels.clone();
            let mut settings = self.spec.settings();
            for (axis, step) in self.other_axes.iter().zip(steps) {
                labels.insert(axis.name.to_owned(), step.label.clone());
                settings.extend(&step.settings);
            }

            self.check_seed_is_not_set(&settings)?;
            let config =
                self.config(&base, &settings).map_err(|error| self.blame(error, &settings))?;
            let inputs = inputs.of(&config)?;
            points.push(GridPoint::new(labels, config, inputs));
        }
        Ok(points)
    }

    /// The bases are an axis if there are several, or no other. Short names do, where they differ.
    fn base_labels(&self, path: &Path) -> IndexMap<String, String> {
        let bases = &self.spec.base.0;
        if bases.len() == 1 && !self.other_axes.is_empty() {
            return IndexMap::new();
        }

        let label = match path.file_stem() {
            Some(stem) if bases.iter().map(|base| base.file_stem()).all_unique() => stem,
            _ => path.as_os_str(),
        };
        IndexMap::from([(CONFIG.to_owned(), label.to_string_lossy().into_owned())])
    }

    fn check_seed_is_not_set(&self, settings: &[Setting]) -> Result<(), Error> {
        let has_seeds = self.seed_axis.is_some() || self.spec.seeds.is_some();
        if has_seeds && settings.iter().any(|setting| setting.field == SEED) {
            let cause = "the sweep's seeds would override this one";
            return Err(mistake_at(self.sweep, &quoted(SEED), cause));
        }
        Ok(())
    }

    /// The `base` with the `settings`, if that can run with nobody there.
    fn config(&self, base: &Source, settings: &[Setting]) -> Result<Source, Error> {
        let mut config = base.clone();
        for setting in settings {
            config.set(setting.field, setting.value)?;
        }
        Experiment::check_unattended(&config, self.plugins)?;
        Ok(config)
    }

    /// An error that quotes one of the `settings` is placed where the sweep has that.
    fn blame(&self, error: Error, settings: &[Setting]) -> Error {
        let message = error.to_string();
        let is_quoted = |setting: &&Setting| {
            message.contains(&format!("`{}={}`", setting.field, setting.value))
        };
        match settings.iter().rfind(is_quoted) {
            Some(setting) => mistake_at(self.sweep, &quoted(setting.field), message),
            None => error,
        }
    }
}
