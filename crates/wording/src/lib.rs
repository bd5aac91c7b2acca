//! Rules, questions and what breaks a rule in plain words, with the names of the sheet that they are about.
//!
//! A sentence says just what its rule does. Where the array is a roster it speaks of people and their
//! duties, whichever way round the sheet is; otherwise of the array's name and its axes.
//!
//! ```
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let codes = DomainSpec::Labels(["E", "N", "off"].map(String::from).into());
//! let axes = vec!["person".into(), "day".into()];
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration { axes, ..Declaration::new("roster", &[3, 7], codes) })?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "roster[p, d] != 'N' || roster[p, d + 1] != 'E' for p in 0..3, d in 0..6")?;
//!
//! let rules = querent_rules::gather(&vocabulary, network.grounds());
//! assert_eq!(querent_wording::sentence(&vocabulary, &rules[0]), "Nobody works E the day after N");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amounts;
mod breach;
mod english;
mod expression;
mod extent;
mod family;
mod finding;
mod groups;
mod limits;
mod places;
mod relations;
mod roster;
pub mod scene;
mod sentence;
mod shares;
mod sheet;
mod variables;

pub use breach::{Breach, breaches, located_breaches, unmet};
pub use english::{interval, list, plural};
pub use family::quantity;
pub use limits::{LimitsForm, Subset};
pub use sentence::{sentence, sentences};
pub use shares::{share, uneven};
pub use variables::{assignment, variable};
