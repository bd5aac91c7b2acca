//! The cheapest solution of some rules under wishes; or, if there is none, the rules that clash.
//! It knows nothing of learning.
//!
//! SAT takes any model. Where the variables fall into rows that only totals join, as a roster's do,
//! the search is by whole lines instead: each row's best line is a shortest path, and a linear program
//! puts prices on the totals. Either way one core works on a proof, and the others search
//! neighbourhoods of the best solution so far.
//!
//! ```
//! use std::time::Duration;
//!
//! use querent_planning::{Budget, Plan, Planned};
//! use querent_rules::{Wish, Wishes};
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[3], DomainSpec::Range(1, 3)))?;
//! let constraints = |statement| {
//!     let mut network = Network::new(&vocabulary);
//!     network.add(&vocabulary, statement).map(|()| network.enforced().collect::<Vec<_>>())
//! };
//! let rules = constraints("all_different(x)")?;
//! let wished = constraints("x[i] == 1 for i in 0..3")?.into_iter();
//! let wishes = Wishes {
//!     constraints: wished.map(|constraint| Wish { constraint, weight: 5 }).collect(),
//!     ..Wishes::default()
//! };
//!
//! let plan = Plan { vocabulary: &vocabulary, rules: &rules, wishes: &wishes };
//! let Planned::Found(best) = plan.best(None, &Budget::of(Duration::from_secs(60)), &|_| {}) else { panic!() };
//! assert_eq!((best.cost, best.is_optimal()), (10, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod clash;
mod incumbent;
mod levels;
mod lines;
mod plan;
mod portfolio;
mod race;
mod sat;

pub use budget::Budget;
pub use clash::Clash;
pub use incumbent::{Progress, Watch};
pub use plan::{Best, Plan, Planned};
