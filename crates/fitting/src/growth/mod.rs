//! Grows concepts from what the positive examples have, so the size of the vocabulary does not
//! matter. That finds a rare class among many names, and proves nothing.
//!
//! | Part | Gives |
//! |---|---|
//! | [`features`] | The paths from the positive examples, each to a class or an individual |
//! | [`index`] | The instances of a path, at a cost that follows their number |
//! | [`joins`] | The best conjunctions of features, and the best disjunctions of those |

mod features;
mod index;
mod joins;
mod rounds;

pub use rounds::grow;
