//! The runs of a sweep: each cell of the grid, with each seed.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use querent_engine::{Error, Experiment, Plugins, Source};
use querent_settings::{compact, parse, unknown_name};

use crate::inputs::{Input, Inputs};
use crate::spec::{Spec, mistake_at};

const MOST_RUNS: u128 = 1_000_000;
/// The axis that several base configs make.
const CONFIG: &str = "config";

#[derive(Debug)]
pub struct Plan {
    pub axes: Vec<String>,
    pub cells: Vec<Cell>,
    /// `None` is the config's own.
    pub seeds: Vec<Option<u64>>,
}

#[derive(Debug)]
pub struct Cell {
    /// One for each axis.
    pub labels: IndexMap<String, String>,
    pub source: Source,
    /// The hash of each file that it names.
    pub files: BTreeMap<String, String>,
    pub inputs: Vec<Arc<Input>>,
    hash: blake3::Hash,
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub cell: &'a Cell,
    pub seed: Option<u64>,
}

impl Plan {
    pub fn new(spec: &Spec, sweep: &Source, mut inputs: Inputs) -> Result<Self, Error> {
        let (seeded, axes): (Vec<_>, Vec<_>) = spec
            .grid
            .0
            .iter()
            .map(|(name, axis)| (name, axis.steps(name)))
            .partition(|it| it.0 == "seed");
        let sizes = seeded.iter().chain(&axes).map(|it| it.1.len() as u128);
        let runs = sizes.fold(
            spec.base.0.len() as u128 * u128::from(spec.seeds.unwrap_or(1)),
            u128::saturating_mul,
        );
        if runs > MOST_RUNS {
            return Err(mistake_at(
                sweep,
                "base",
                format!("this makes {runs} runs, and a sweep may have {MOST_RUNS}"),
            ));
        } else if let Some((name, twice)) = seeded.iter().chain(&axes).find_map(|(name, steps)| {
            Some((name, steps.iter().map(|it| &it.0).duplicates().next()?))
        }) {
            return Err(mistake_at(sweep, name, format!("this axis has `{twice}` twice")));
        }
        let seeds = match (seeded.first(), spec.seeds) {
            (Some((_, steps)), _) => {
                steps.iter().map(|(label, _)| parse(label).map(Some)).try_collect().map_err(
                    |_| mistake_at(sweep, "\"seed\"", "a seed is a whole number, from 0"),
                )?
            }
            (None, Some(count)) => (1..=count).map(Some).collect(),
            (None, None) => vec![None],
        };

        let has_bases = spec.base.0.len() > 1 || axes.is_empty();
        let are_stems_distinct = spec.base.0.iter().map(|path| path.file_stem()).all_unique();
        let mut cells = Vec::new();
        for path in &spec.base.0 {
            let name = path.file_stem().filter(|_| are_stems_distinct).unwrap_or(path.as_os_str());
            let base = Source::read(&crate::absolute(&sweep.beside(path))?)
                .map_err(|error| mistake_at(sweep, &path.to_string_lossy(), error.to_string()))?;
            for steps in axes.iter().map(|(_, steps)| steps).multi_cartesian_product() {
                let labels =
                    axes.iter().zip(&steps).map(|(axis, step)| (axis.0.clone(), step.0.clone()));
                let labels = has_bases
                    .then(|| (CONFIG.to_owned(), name.to_string_lossy().into_owned()))
                    .into_iter()
                    .chain(labels)
                    .collect();
                let fields = spec
                    .set
                    .pairs()
                    .into_iter()
                    .chain(steps.iter().flat_map(|step| step.1.clone()))
                    .collect_vec();
                if seeds != [None] && fields.iter().any(|it| it.0 == "seed") {
                    return Err(mistake_at(
                        sweep,
                        "\"seed\"",
                        "the sweep's seeds would override this one",
                    ));
                }
                let source = resolved(&base, &fields, inputs.plugins).map_err(|error| {
                    let field = fields.iter().rfind(|(field, value)| {
                        error.to_string().contains(&format!("`{field}={value}`"))
                    });
                    field.map_or(error.clone(), |(field, _)| {
                        mistake_at(sweep, &format!("{field:?}"), error.to_string())
                    })
                })?;
                cells.push(Cell::new(labels, source, &mut inputs)?);
            }
        }
        let axes = cells[0].labels.keys().cloned().collect_vec();
        match spec
            .plots
            .iter()
            .flatten()
            .filter_map(|plot| plot.by.as_ref())
            .find(|by| !axes.contains(by))
        {
            Some(by) => Err(mistake_at(sweep, &format!("{by:?}"), unknown_name("axis", by, &axes))),
            None => Ok(Self { axes, cells, seeds }),
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        iproduct!(&self.cells, &self.seeds).map(|(cell, &seed)| Run { cell, seed })
    }
}

fn resolved(base: &Source, fields: &[(&str, &str)], plugins: &Plugins) -> Result<Source, Error> {
    let mut source = base.clone();
    fields.iter().try_for_each(|(field, value)| source.set(field, value))?;
    Experiment::check_unattended(&source, plugins).map(|()| source)
}

impl Cell {
    fn new(
        labels: IndexMap<String, String>,
        source: Source,
        inputs: &mut Inputs,
    ) -> Result<Self, Error> {
        let inputs = inputs.of(&source)?;
        let files: BTreeMap<_, _> =
            inputs.iter().map(|(name, input)| (name.clone(), input.hash.clone())).collect();
        let hash =
            blake3::hash(serde_json::json!([compact(source.text()), files]).to_string().as_bytes());
        Ok(Self { labels, source, files, inputs: inputs.into_values().collect(), hash })
    }
}

impl Run<'_> {
    /// Stored rows are found by this, so how it is computed is part of their format.
    pub fn key(&self) -> String {
        let seed = self.seed.map(|seed| format!("-{seed}")).unwrap_or_default();
        format!("{}{seed}", &self.cell.hash.to_hex()[..24])
    }

    pub fn source(&self) -> Result<Source, Error> {
        let mut source = self.cell.source.clone();
        self.seed.iter().try_for_each(|seed| source.set("seed", &seed.to_string()))?;
        Ok(source)
    }
}
