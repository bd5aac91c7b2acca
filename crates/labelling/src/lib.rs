//! Learns a class from labels on real things: it chooses whom to ask about, and when to stop. It knows
//! nothing of RON, processes or printing.
//!
//! `draw` samples `features` from the things that belong, so the size of the vocabulary does not matter, and
//! `variants` adds the neighbours of the likely ones. A `hypothesis` joins features with `and` and `or`.
//! For each question, `search` collects those that the `prior` and the `labels` make likely, and `belief`
//! says whom they disagree on. The `learner` asks about that one, and ends with the `closing` checks.

mod belief;
mod closing;
mod columns;
mod draw;
mod features;
mod hypothesis;
mod labels;
mod learner;
mod opening;
mod outcome;
mod prior;
mod search;
mod spelling;
mod student;
mod universe;
mod variants;

pub use labels::Label;
pub use learner::{Settings, Teacher, learn};
pub use outcome::{Ending, Learned, Standing};
pub use querent_fitting::Language;
pub use universe::Universe;
