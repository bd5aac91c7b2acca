//! Learns a description-logic concept or a conjunctive query by asking questions. It knows nothing of
//! configs, processes or printing.
//!
//! The source is Funk, Jung and Lutz's tutorial "Concept Learning in Description Logics" (KR 2023).
//! Instances, concepts and queries are all [`Graph`]s. What needs no questions is on [`Background`]:
//! subsumption, cores, frontiers, products and the first hypothesis. What does is on [`Inquiry`]:
//! `minimize`, `extract` and `unfold`. [`learn`] puts them together.
//!
//! ```
//! use querent_dl_learning::*;
//! use querent_ontology::{Graph, KnowledgeBase, Signature, never_stop};
//!
//! let knowledge = KnowledgeBase::parse(
//!     "Prefix(: = <http://example.org/>) Ontology(SubClassOf(:Fish :Animal) SubClassOf(:Dog :Animal))",
//! )?;
//! let signature = Signature::of(&knowledge.names);
//! let background = Background::new(&knowledge, Language::EL, signature, None, &never_stop())?;
//! let fish = Graph::of(&knowledge.names.parse("Fish")?).unwrap();
//! let animal = Graph::of(&knowledge.names.parse("Animal")?).unwrap();
//! assert!(background.entails(&fish, &animal));
//! assert_eq!(background.frontier(&fish), [animal]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod background;
mod checks;
mod closing;
mod doubts;
mod draft;
mod equivalence;
mod extract;
mod first;
mod frontier;
mod generalise;
mod inquiry;
mod language;
mod learner;
mod memory;
mod outcome;
mod outline;
mod plan;
mod population;
mod product;
mod profile;
mod rates;
mod reasoning;
mod redundancy;
mod sampling;
mod settings;
mod shrink;
mod small;
mod terminology;
mod unfold;
mod votes;

pub use background::Background;
pub use inquiry::{Inquiry, Watch};
pub use language::Language;
pub use learner::{Problem, learn};
pub use outcome::{Ending, Learned, Trouble};
pub use plan::Plan;
pub use population::Population;
pub use profile::Profile;
pub use settings::{Guarantee, Learner, Settings};
