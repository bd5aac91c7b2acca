//! Finds assignments. It knows nothing of questions.
//!
//! - [`Task::search`] is a bitset search that takes microseconds on small tasks.
//! - [`Climb`] is a local search that packs valuable cells into one assignment.
//! - [`Repair`] is a local search that changes an assignment until it meets some requirements.
//! - [`Prover`] is SAT, for what the search cannot settle. It is built on [`Formula`], which takes
//!   any clauses.
//!
//! All are limited by effort, never by the clock, so a seed fixes what they do.
//!
//! ```
//! use querent_solver::{Outcome, Random, Task};
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//! use rand::SeedableRng;
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[3], DomainSpec::Range(1, 2)))?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "all_different(x)")?;
//!
//! let task = Task::new(&vocabulary, vocabulary.variables()).under(&network);
//! assert_eq!(task.search(100, None, &mut Random::seed_from_u64(1)), Outcome::Impossible);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod climb;
mod entailment;
mod formula;
mod landscape;
mod portfolio;
mod random;
mod repair;
mod requirement;
mod sat;
mod search;
mod task;

pub use climb::Climb;
pub use entailment::escape;
pub use formula::{Attempt, Formula, Literal, Satisfiability};
pub use landscape::{Landscape, Score};
pub use random::{Random, random_assignment};
pub use repair::Repair;
pub use requirement::{Requirement, Values};
pub use sat::Prover;
pub use task::{Outcome, Task};
