//! Runs a grid of experiments, each in a process of its own, and reports on them.
//!
//! A run is known by a hash of its config, of the files that this names, and of its seed. Results
//! are only ever appended, each writer to its own file. So there is nothing to lock, and going on
//! after a crash, a change or a cancelled job is the same thing: run what has no row.
//!
//! ```
//! use querent_engine::Plugins;
//! use querent_sweep::Sweep;
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("base.ron"), r#"(
//!     problem: Constraints(variables: [(name: "x", shape: [3], domain: Range(1, 3))]),
//!     oracle: (plugin: "network", options: (target: ["all_different(x)"])),
//! )"#)?;
//! let path = folder.path().join("sweep.ron");
//! std::fs::write(&path, r#"(base: "base.ron", grid: {"learner": ["guided", "quacq"]}, seeds: 5)"#)?;
//! assert_eq!(Sweep::read(&path, None, Plugins::bundled())?.runs(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod inputs;
mod plan;
mod report;
mod row;
mod runner;
mod slot;
mod slurm;
mod spec;
mod store;
mod worker;

use std::path::{Path, PathBuf};

use querent_engine::{Error, Plugins, Source};
pub use report::{Group, Spread, Summary};
pub use runner::{Done, Rerun, Shard, Work};
pub use worker::{WORKER, work};

/// A sweep that has been read and checked.
#[derive(Debug)]
pub struct Sweep {
    path: PathBuf,
    spec: spec::Spec,
    plan: plan::Plan,
    store: store::Store,
    plugins: Plugins,
}

impl Sweep {
    /// The `results` of `a.ron` are in the folder `a.results`, by default.
    pub fn read(path: &Path, results: Option<&Path>, plugins: Plugins) -> Result<Self, Error> {
        let source = Source::read(path)?;
        let spec = spec::Spec::read(&source)?;
        let store =
            store::Store::new(absolute(results.unwrap_or(&path.with_extension("results")))?);
        store.check_is_ours()?;
        let plan = plan::Plan::new(
            &spec,
            &source,
            inputs::Inputs::new(&plugins, &store.folder, &spec.unwatched),
        )?;
        Ok(Self { path: absolute(path)?, spec, plan, store, plugins })
    }

    /// How many runs it has.
    pub fn runs(&self) -> usize {
        self.plan.cells.len() * self.plan.seeds.len()
    }
}

fn absolute(path: &Path) -> Result<PathBuf, Error> {
    std::path::absolute(path).map_err(failure("find", path))
}

fn failure<E: std::fmt::Display>(verb: &str, path: &Path) -> impl Fn(E) -> Error {
    move |error| Error::Failed(format!("cannot {verb} {}: {error}", path.display()))
}
