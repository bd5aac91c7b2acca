//! Runs a grid of experiments, each in a process of its own, and reports on them.
//!
//! A run is known by a hash of its config, of the files that it reads, and of its seed. Results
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

mod due;
mod files;
mod inputs;
mod plan;
mod process_group;
mod report;
mod row;
mod run;
mod runner;
mod slot;
mod slurm;
mod spec;
mod store;
mod sweep;
mod worker;

pub use due::{Rerun, Shard};
pub use report::{Group, Spread, Summary};
pub use runner::{Done, Work};
pub use slurm::{Slurm, Submission};
pub use sweep::Sweep;
pub use worker::{WORKER, work};
