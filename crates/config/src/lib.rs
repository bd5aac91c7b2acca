//! A problem and its settings, as values. RON is one way to fill them in, and to write them out.
//!
//! The fields are those of the manual's page on configs. A [`ConfigError`] names its field, and also
//! its line if the config was read from a text.
//!
//! ```
//! use querent_config::{Config, Constraints, DomainSpec, Source, Variable};
//!
//! let variables = vec![Variable::new("x", &[3], DomainSpec::Range(1, 3))];
//! let config = Config { error_rate: Some(0.9), ..Config::new(Constraints::new(variables)) };
//! let error = config.error_rate().unwrap_err();
//! assert_eq!(error.field, "error_rate");
//!
//! let source = Source::new("a.ron", config.to_ron()?);
//! assert_eq!(Config::read(&source)?, config);
//! assert!(error.placed_in(&source).to_string().starts_with("a.ron:8:17: `error_rate` is a share"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod concept;
mod config;
mod constraints;
mod document;
mod error;
mod fitting;
mod inputs;
mod language;
mod learners;
mod plugin;
mod respondent;
mod share;
mod table;
mod wish;

pub use concept::{Concept, Suits};
pub use config::{Config, LearnerOptions, Limits, Problem, SEED};
pub use constraints::{Constraints, Data, Variable};
pub use document::{Document, Documents};
pub use error::ConfigError;
pub use fitting::Fitting;
pub use inputs::{Examples, Files, Given, Solutions};
pub use language::ConceptLanguage;
pub use plugin::{Plugin, PluginOptions};
pub use querent_acquisition::{FindC, FindScope};
pub use querent_dl_learning::Profile;
pub use querent_fitting::{Goal, Language, Measure, Method, Schedule, Select};
pub use querent_ontology::Among;
pub use querent_settings::{FileError, Place, Source};
pub use querent_vocabulary::DomainSpec;
pub use respondent::{Interface, Respondent};
pub use share::Share;
pub use table::{Column, Columns, Table};
pub use wish::Wish;
