//! Questions, answers and whoever gives them.
//!
//! Behaviour around an oracle is a wrapper, and wrappers stack:
//!
//! ```
//! use querent_oracle::{Answer, Counted, Halt, Kind, Limited, Limits, Oracle, Question};
//!
//! struct Agreeable;
//!
//! impl Oracle for Agreeable {
//!     fn accepts(&self) -> Vec<Kind> { vec![Kind::Membership, Kind::Partial] }
//!     fn ask(&mut self, _: &Question) -> Result<Answer, Halt> { Ok(Answer::Yes) }
//! }
//!
//! let mut counted = Counted::new(Agreeable);
//! let mut oracle = Limited::new(&mut counted, Limits { questions: Some(1), ..Limits::default() });
//! let question = Question::Membership(Default::default());
//! oracle.ask(&question)?;
//! assert!(oracle.ask(&question).is_err());
//! assert_eq!(counted.tally().total, 1);
//! # Ok::<(), Halt>(())
//! ```

mod answer;
mod counted;
mod instance;
mod limited;
mod named;
mod oracle;
mod question;
mod revision;

pub use answer::{Answer, Grounds, Response, Wished};
pub use counted::{Counted, Tally};
pub use instance::Instance;
pub use limited::{Limited, Limits};
pub use named::{NamedQuestion, Resolver};
pub use oracle::{Halt, Oracle};
pub use question::{Exchange, Kind, Quantities, Question, Rule, Stated};
pub use revision::Revision;
