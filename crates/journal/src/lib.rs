//! The answers of a run, in order. A journal holds facts, and not a learner's state.
//!
//! A seed and the answers fix a run, so resuming is running the learner again with the journal as its
//! oracle. Each such *pass* is given every answer once. If the learner asks something new while answers
//! are unused, then the problem, an answer or the learner has changed. The pass is superseded by one
//! in which the learner is given all the answers first.
//!
//! ```
//! use querent_journal::{Journal, Recall};
//! use querent_oracle::{Answer, Exchange, Question};
//!
//! let question = Question::Membership(Default::default());
//! let exchange = Exchange { question: question.clone(), answer: Answer::Yes, grounds: None };
//! let mut journal = Journal::in_memory(vec![exchange]);
//! assert_eq!(journal.recall(&question, false)?, Recall::Answered(Answer::Yes.into()));
//!
//! journal.change(1, Some(Answer::No))?;
//! assert_eq!(journal.recall(&question, false)?, Recall::Superseded);
//! assert!(journal.end_pass(false)?.is_superseded());
//! assert_eq!(journal.recall(&question, false)?, Recall::Answered(Answer::No.into()));
//! # Ok::<(), querent_journal::JournalError>(())
//! ```

mod description;
mod error;
mod file;
mod header;
mod journal;
mod line;
mod oracle;
mod read;
mod replay;
mod subject;

pub use error::JournalError;
pub use journal::{Journal, Pass, Recall};
pub use oracle::Journaled;
pub use read::{began_with_labels, began_with_small_questions, predates_checks};
pub use replay::Entry;
pub use subject::{Premises, Subject};
