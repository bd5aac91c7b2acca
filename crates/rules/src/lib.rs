//! A model as rules. A rule is a condition, what it ranges over, and its exceptions. Its ground
//! constraints and its statement derive from it here; its sentence and its exports do elsewhere.
//! Nothing here knows about learning.
//!
//! ```
//! use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary};
//!
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.declare(Declaration::new("x", &[4], DomainSpec::Range(1, 9)))?;
//! let mut network = Network::new(&vocabulary);
//! network.add(&vocabulary, "[x[0] < x[1], x[1] < x[2], x[2] < x[3]]")?;
//!
//! let rules = querent_rules::gather(&vocabulary, network.grounds());
//! assert_eq!(rules[0].statement(&vocabulary), "x[i] < x[i + 1] for i in 0..3");
//! assert_eq!(rules[0].grounds(&vocabulary).len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amount;
mod carry;
mod class;
mod gather;
mod headings;
mod products;
mod rule;
mod slice;
mod statement;
mod wishes;

pub use amount::{Amount, Counted, Parts};
pub use carry::{Carried, Doubt, Likeness, Lost, carry};
pub use gather::{gather, gather_beside};
pub use rule::{Condition, Range, Rule};
pub use slice::{Slice, Span};
pub use statement::plus;
pub use wishes::{Share, Wish, Wishes};
