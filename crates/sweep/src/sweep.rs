//! Reads a sweep. What can then be done with it is in `runner`, `slurm` and `report`.

use std::path::{Path, PathBuf};

use querent_engine::{Error, Plugins, Source};

use crate::files::absolute;
use crate::inputs::Inputs;
use crate::plan::Plan;
use crate::spec::Spec;
use crate::store::Store;

/// A sweep that has been read and checked.
#[derive(Debug)]
pub struct Sweep {
    pub(crate) path: PathBuf,
    pub(crate) source: Source,
    pub(crate) spec: Spec,
    pub(crate) plan: Plan,
    pub(crate) store: Store,
    pub(crate) plugins: Plugins,
}

impl Sweep {
    /// The `results` of `a.ron` are in the folder `a.results`, by default.
    pub fn read(path: &Path, results: Option<&Path>, plugins: Plugins) -> Result<Self, Error> {
        let source = Source::read(path)?;
        let spec = Spec::read(&source)?;

        let beside = path.with_extension("results");
        let store = Store::open(absolute(results.unwrap_or(&beside))?)?;

        let mut inputs = Inputs::new(&plugins, &store.folder, &spec.unwatched);
        let plan = Plan::new(&spec, &source, &plugins, &mut inputs)?;
        Ok(Self { path: absolute(path)?, source, spec, plan, store, plugins })
    }

    /// How many runs it has.
    pub fn runs(&self) -> usize {
        self.plan.points.len() * self.plan.seeds.len()
    }
}
