//! The last dozen questions, which test whether the language was strong enough.
//!
//! Every inference assumes that the language can express the target. If it cannot, a "no" is blamed
//! on an innocent cell, or a rule is never met at all. [`breaches`] of the model expose the first,
//! and its [`solutions`] the second.

mod breaches;
mod solutions;

use querent_vocabulary::Assignment;

use crate::inquiry::Inquiry;
pub use breaches::{forbids_too_much, is_firmly_accepted};

/// Each stage gives questions whose answers the model predicts, once those before are answered.
pub const STAGES: [fn(&mut Inquiry) -> Vec<Assignment>; 3] =
    [breaches::of_inferred_cells, solutions::at_extremes, solutions::suspect_value];
