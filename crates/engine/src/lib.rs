//! Runs an experiment from its config: builds the problem, loads the plugins, runs the learner and
//! reports. It knows nothing of terminals.
//!
//! ```
//! use querent_engine::{Experiment, Plugins, Report, Source, Status};
//!
//! let config = r#"(
//!     problem: Constraints(
//!         variables: [(name: "x", shape: [3], domain: Range(1, 3))],
//!         language: ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"],
//!     ),
//!     learner: "mquacq2",
//!     oracle: (plugin: "network", options: (target: ["all_different(x)"])),
//! )"#;
//! let experiment = Experiment::new(Source::new("example.ron", config))?;
//! let report = experiment.run(&Plugins::bundled(), Default::default(), |_| {})?;
//! let Report::Constraints(report) = report else { unreachable!() };
//! assert_eq!(report.status, Status::Converged);
//! assert_eq!(report.model, ["all_different(x)"]);
//! # Ok::<(), querent_engine::Error>(())
//! ```

mod abandon;
mod concepts;
mod conditions;
mod config;
mod constraints;
mod contract;
mod dialogue;
mod experiment;
pub mod export;
mod fitting;
mod init;
mod instances;
mod journal;
mod ontology;
mod person;
mod plugins;
mod session;
mod sheets;
mod source;

use abandon::abandonable;
pub use concepts::{ConceptReport, ConceptVerdict};
pub use conditions::Conditions;
pub use constraints::model::{Explanation, Inspection, Model};
pub use constraints::report::{Conflict, ConstraintsReport, Example, Overruled};
pub use constraints::verify::Verdict;
pub use contract::{Finding, test_plugin};
pub use experiment::{Experiment, Progress, Report};
pub use fitting::{Contender, FitReport, FitTask, Guarantee, Misclassified, Share, Validation};
pub use init::Draft;
pub use instances::{Individual, Instances};
pub use ontology::{Files, Notations, Survey};
pub use person::{Apart, Card, Cell, Grid, Interface, Past, Person, Picture, Reply, Scene, Subset};
pub use plugins::{Found, Origin, Plugins};
pub use querent_export::Format;
pub use querent_fitting::{
    Goal, Language, Measure, Method, Schedule, Select, Status as FitStatus, pac,
};
pub use querent_ontology::Incomplete;
pub use querent_oracle::{
    Answer, Exchange, Grounds, Halt, Kind, Oracle, Quantities, Question, Tally,
};
pub use querent_plugin::host::{Description, Role, SOURCE as SDK_SOURCE, VERSION as INTERFACE};
pub use querent_vocabulary::Interval;
pub use session::{PluginUsed, Status};
pub use source::Source;

/// The seed of a run that is given none.
pub const SEED: u64 = 1;

/// Why an experiment did not start. What goes wrong later is in its [`Report`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A file is wrong. The message names it, the place and the cause.
    #[error("{0}")]
    BadInput(String),
    /// A plugin broke.
    #[error("{0}")]
    Failed(String),
    /// A limit was reached before there was anything to report.
    #[error("{0}")]
    Stopped(String),
}
