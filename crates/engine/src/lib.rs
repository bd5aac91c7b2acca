//! Runs an experiment from its config: builds the problem, loads the plugins, runs the learner and
//! reports. It knows nothing of terminals.
//!
//! ```
//! use querent_engine::{Experiment, Plugins, Source, Status};
//!
//! let config = r#"(
//!     problem: Constraints(variables: [(name: "x", shape: [3], domain: Range(1, 3))]),
//!     learner: "mquacq2",
//!     oracle: (plugin: "network", options: (target: ["all_different(x)"])),
//! )"#;
//! let experiment = Experiment::new(Source::new("example.ron", config))?;
//! let report = experiment.run(&Plugins::bundled(), Default::default(), |_| {})?;
//! assert_eq!(report.status, Status::Converged);
//! assert_eq!(report.model, ["all_different(x)"]);
//! # Ok::<(), querent_engine::Error>(())
//! ```

mod config;
mod experiment;
mod plugins;
mod problem;
mod report;
mod solutions;
mod source;
mod verify;

pub use experiment::Experiment;
pub use plugins::{Found, Origin, Plugins};
pub use querent_acquisition::Progress;
pub use querent_plugin::host::{Description, Role};
pub use report::{Conflict, Example, Overruled, PluginUsed, Report, Status};
pub use source::Source;
pub use verify::Verdict;

/// Why an experiment did not start. What goes wrong later is in its [`Report`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A file is wrong. The message names it, the place and the cause.
    #[error("{0}")]
    BadInput(String),
    /// A plugin broke.
    #[error("{0}")]
    Failed(String),
}
