//! What both halves share: a learner that asks, an oracle behind a journal, and a new pass of the learner
//! whenever an answer is changed.

mod asker;
mod holder;
mod passes;

pub use asker::Asker;
pub use holder::teacher_has_left;
pub use passes::{Conversation, converse};
